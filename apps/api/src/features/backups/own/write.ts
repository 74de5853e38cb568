import { randomBytes } from "node:crypto";
import { createReadStream } from "node:fs";
import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { BackupSchedule } from "@headgate/shared";
import { type Platform, SecretBox } from "../../../platform/index.ts";
import { findKey, unlockDataKey } from "../../../platform/installation.ts";
import { encrypt, labelled, labelOf, type NamedStore, verify, writeLabel } from "../../../snapshots/index.ts";
import { keptOf, type OwnLabel, parseName, prefixOf } from "./stored.ts";

/** Writes a backup and reads it back. Its label comes last, so one that has a label is whole. */
export async function writeOwn(platform: Platform, store: NamedStore, name: string): Promise<void> {
  const { config, db } = platform;
  // By way of a file, so that the database does not wait for the store.
  const file = join(config.dataDir, "own-backup.partial");
  const [key, seal] = [randomBytes(32), { size: 0, checksum: "" }];
  try {
    await platform.dumpTo(file);
    await store.write(name, encrypt(key, createReadStream(file), seal), (await stat(file)).size);
  } finally {
    await rm(file, { force: true });
  }
  for await (const _ of verify(key, store.read(name), seal));
  const dataKey = await unlockDataKey((await db.installation.findFirstOrThrow()).dataKey, config);
  const label: OwnLabel = { ...seal, key: key.toString("base64"), dataKey: dataKey.toString("base64") };
  await writeLabel(store, name, new SecretBox((await findKey(config)) as Buffer), label);
}

/** Thins out those up to `newest`, and removes whatever was left unfinished. Periods count from `start`. */
export async function pruneOwn(
  store: NamedStore,
  installationId: string,
  newest: string,
  schedule: BackupSchedule,
  start: Date,
): Promise<void> {
  const listing = await store.list(prefixOf(installationId));
  const earlier = listing.filter((name) => parseName(name) && name <= newest).sort();
  const whole = new Set(labelled(listing));
  const kept = keptOf(
    earlier.filter((name) => whole.has(name)),
    schedule,
    start,
  );
  for (const name of earlier.filter((each) => !kept.includes(each))) {
    await store.remove(labelOf(name), false);
    await store.remove(name, false);
  }
}
