// Brings Headgate's own database back from the store and the secret key alone.

import { Readable } from "node:stream";
import { formatCount, listSome } from "@headgate/shared";
import pMap from "p-map";
import { type Flags, readConfig, SecretBox, StartupError } from "../../../platform/index.ts";
import { findKey } from "../../../platform/installation.ts";
import { restoreFrom, type StoredSnapshots } from "../../../platform/maintenance/index.ts";
import {
  decrypt,
  labelled,
  locationOf,
  type NamedStore,
  openNamedStore,
  readLabel,
  SnapshotFailure,
  storeIdOf,
  verify,
} from "../../../snapshots/index.ts";
import { type OwnLabel, parseName } from "./stored.ts";

const LABELS_AT_ONCE = 16;

/** Restores the backup called `name`, else the newest. */
export async function restoreFromStore(flags: Flags & { takeOver?: boolean }, name?: string): Promise<string> {
  const config = readConfig(flags);
  if (!config.snapshotUrl) throw new StartupError("Set HEADGATE_SNAPSHOT_URL to the store that holds the backups.");
  const secretKey = await findKey(config);
  if (!secretKey) throw new StartupError("Set HEADGATE_SECRET_KEY to the key that Headgate ran with.");
  const location = locationOf(config);
  const store = await openNamedStore(location);
  const unread = (error: Error): never => {
    throw error instanceof StartupError
      ? error
      : new StartupError(`Cannot read ${store.name} (${error.message || error.name}).`);
  };

  const listing = await store.list("").catch(unread);
  const chosen = await choose(store, listing, new SecretBox(secretKey), name).catch(unread);
  const key = Buffer.from(chosen.label.key, "base64");
  const dataBox = new SecretBox(Buffer.from(chosen.label.dataKey, "base64"));
  const labels = await pMap(
    labelled(listing).filter((object) => !parseName(object)),
    (object) => readLabel<{ row: object }>(store, object, dataBox),
    { concurrency: LABELS_AT_ONCE },
  ).catch(unread);
  const rows = labels.flatMap((label) => label?.row ?? []);
  const snapshots: StoredSnapshots = { location, storeId: storeIdOf(location), objects: listing, rows };

  const open = () => Readable.from(decrypt(key, store.read(chosen.name), chosen.label), { objectMode: false });
  const told = await restoreFrom(flags, chosen.name, open, snapshots);
  return `The store holds ${formatCount(rows.length, "snapshot")} of streams. ${told}`;
}

async function choose(store: NamedStore, listing: string[], box: SecretBox, wanted: string | undefined) {
  const timeOf = (name: string) => parseName(name)?.time ?? "";
  const names = labelled(listing)
    .filter(parseName)
    .sort((a, b) => timeOf(b).localeCompare(timeOf(a)));
  if (names.length === 0)
    throw new StartupError(`${store.name} holds no backup of Headgate's own. Check HEADGATE_SNAPSHOT_URL.`);
  if (wanted !== undefined && !names.includes(wanted))
    throw new StartupError(`${store.name} has no ${wanted}. Its newest are ${listSome(names, 10)}.`);

  const labels = await pMap(names, (name) => readLabel<OwnLabel>(store, name, box), { concurrency: LABELS_AT_ONCE });
  const opened = names.filter((_, index) => labels[index]);
  if (opened.length === 0)
    throw new StartupError(
      `The secret key opens none of the backups in ${store.name}. Set HEADGATE_SECRET_KEY to the one that Headgate ran with.`,
    );
  const ownerOf = (name: string) => parseName(name)?.installationId;
  const newestOfEach = [...new Set(opened.map(ownerOf))].map((id) => names.find((name) => ownerOf(name) === id) ?? "");
  if (wanted === undefined && newestOfEach.length > 1)
    throw new StartupError(
      `Several installations keep backups in ${store.name}. Name one: ${listSome(newestOfEach, 10)}.`,
    );

  const name = wanted ?? newestOfEach[0] ?? "";
  const label = labels[names.indexOf(name)];
  const fault = label ? await faultIn(store, listing, name, label) : "does not open with this secret key.";
  if (label && !fault) return { name, label };
  const earlier = opened.find((each) => ownerOf(each) === ownerOf(name) && each < name);
  const offer = earlier
    ? `For the one before it: headgate restore-backup --from-store ${earlier}`
    : "It has none before it.";
  throw new StartupError(`The backup ${name} ${fault} Nothing was restored. ${offer}`);
}

async function faultIn(store: NamedStore, listing: string[], name: string, label: OwnLabel) {
  if (!listing.includes(name)) return `is missing from ${store.name}.`;
  try {
    for await (const _ of verify(Buffer.from(label.key, "base64"), store.read(name), label));
    return undefined;
  } catch (error) {
    if (error instanceof SnapshotFailure) return error.message.replace(/^The snapshot /, "");
    throw error;
  }
}
