import { type Draft, type Override, type Place, RESTORED_MANIFEST } from "../../../contract/index.ts";
import { escapeTemplate } from "../../../expressions/index.ts";
import { type Config, writeConfig } from "../../../fields/index.ts";
import { normalOf } from "../../../plan/index.ts";
import {
  type Definition,
  type Desired,
  escapeValue,
  isNamesake,
  keptProtection,
  placeKey,
  type Resolved,
  restoredOverride,
} from "../../../resolve/index.ts";
import { equal, type Json, type JsonObject, mergePatchBetween, own } from "../../../values/index.ts";
import { addressOf, parseAddress, streamAddressOf } from "../../address.ts";
import { BACKING_FIELD, BUCKET_PREFIX, BUCKET_SHAPE, isBucket } from "../../bucket/fields.ts";
import { consumerBehaviour, isUsersConsumer } from "../../consumer/behaviour.ts";
import { FIELD_TABLES } from "../../registry.ts";
import { streamFields } from "../fields.ts";
import { isRestoredField, restorableConfig, type SnapshotContents } from "./contents.ts";

export interface RestoreDraft {
  /** Where the snapshot's stream is defined today, or will be. */
  address: string;
  draft: Draft | undefined;
}

/** The documents that make the next plan after a restore empty. Undefined if the address is now another stream's. */
export function draftRestore(
  resolved: Resolved,
  savedAs: string,
  contents: SnapshotContents,
  connection: string | undefined,
): RestoreDraft | undefined {
  const isSame = ({ definition }: Desired) =>
    isNamesake(definition, { stream: contents.stream }) && placeKey(definition.place) === placeKey(contents.place);
  const defined = (contents.definition && resolved.desired.get(savedAs)) ?? [...resolved.desired.values()].find(isSame);
  if (!defined && resolved.desired.has(savedAs)) return undefined;
  const address = defined?.definition.address ?? savedAs;
  const parts = parseAddress(address) ?? { kind: "stream", name: contents.stream };
  const serverName = contents.stream.slice(isBucket(parts.kind) ? BUCKET_PREFIX[parts.kind].length : 0);
  const resources = new Map<string, JsonObject>();
  const overrides = new Map<string, Override>();
  const { tenant, manifests } = resolved.documents;
  const override = (at: string, changes: Override) =>
    overrides.set(at, { ...(overrides.get(at) ?? own(tenant.overrides, at)), ...changes });
  const putBack = (desired: Desired, saved: Config, counts: (key: string) => boolean) => {
    const restored = restoredOverride(desired, saved, counts);
    const at = desired.definition.address;
    if (!equal(restored, own(tenant.overrides, at)?.restored)) override(at, { restored });
  };

  const saved = restorableConfig(contents);
  if (defined) {
    const { named, stream, place } = defined.definition;
    putBack(defined, saved, (key) => isRestoredField(key, saved, named));
    if (connection && placeKey(place) !== connection) override(address, { connection });
    // A bucket's name is in its subjects, and a tar's files are signed with the stream's.
    if (stream !== contents.stream && (contents.archive === "files" || isBucket(parts.kind)))
      override(address, { config: { ...own(tenant.overrides, address)?.config, name: escapeTemplate(serverName) } });
  } else {
    const place = connection ? { profile: connection } : contents.place;
    const heading = { ...parts, connection: connectionOf(place, tenant.defaultConnection) };
    resources.set(address, resourceOf(heading, serverName, saved, contents.definition, resolved));
  }

  const stream = streamAddressOf(parts).slice("stream/".length);
  const consumersToday = new Map(
    [...resolved.desired.values()]
      .filter(({ definition }) => definition.address.startsWith(`consumer/${stream}.`))
      .map((desired) => [desired.definition.consumer, desired]),
  );
  for (const { name, config, definition } of contents.consumers) {
    const [today, normal] = [consumersToday.get(name), normalOf(consumerBehaviour, config)];
    const heading = { kind: "consumer" as const, stream, name: parseAddress(definition?.address ?? "")?.name ?? name };
    if (today) putBack(today, normal, (key) => key !== "name");
    else if (definition && isUsersConsumer(config) && !resolved.desired.has(addressOf(heading)))
      resources.set(addressOf(heading), resourceOf(heading, name, normal, definition, resolved));
  }

  for (const { member: name = "", named, ignore, ...rest } of contents.entries ?? []) {
    const heading = { kind: "kv-entry" as const, bucket: stream.slice(BUCKET_PREFIX.kv.length), name };
    if (resolved.desired.has(addressOf(heading))) continue;
    const config: Config = named.valueBase64
      ? { valueBase64: named.valueBase64 }
      : "value" in named
        ? { value: named.value ?? "" }
        : {};
    const resource = resourceOf(heading, name, config, { ...rest, named, ignore }, resolved);
    resources.set(addressOf(heading), { ...resource, adopt: true, ...(ignore.length > 0 && { ignore: ["value"] }) });
  }

  const draft: Draft = {};
  if (resources.size > 0) {
    const manifest = manifests.get(RESTORED_MANIFEST)?.body ?? { description: DESCRIPTION };
    const others = (manifest.resources ?? []).filter((each) => !resources.has(addressOf(each as never)));
    draft.manifests = { [RESTORED_MANIFEST]: { ...manifest, resources: [...others, ...resources.values()] } };
  }
  if (overrides.size > 0) {
    const patches = [...overrides].map(([at, after]) => [
      at,
      mergePatchBetween(own(tenant.overrides, at) as Json, after as Json),
    ]);
    draft.tenant = { overrides: Object.fromEntries(patches) };
  }
  return { address, draft: draft.manifests || draft.tenant ? draft : undefined };
}

const DESCRIPTION = "What was restored from snapshots. A definition in any other document takes its place.";

function connectionOf(place: Place, defaultProfile: string): Json | undefined {
  if (place.servers) return { profile: place.profile, servers: place.servers };
  return place.profile === defaultProfile ? undefined : place.profile;
}

/** A resource that names every field in which `config` is not at its default. */
function resourceOf(
  heading: { kind: keyof typeof FIELD_TABLES; name: string; stream?: string; connection?: Json },
  serverName: string,
  config: Config,
  definition: Definition | undefined,
  resolved: Resolved,
): JsonObject {
  const { tenant, settings } = resolved.documents;
  const table = FIELD_TABLES[heading.kind];
  const fields: Config = serverName === heading.name ? {} : { name: serverName };
  const backing: Config = {};
  for (const [key, value] of Object.entries(config)) {
    const field = Object.keys(table).find((each) => (BACKING_FIELD[each] ?? each) === key);
    // The server works these two out from other fields, and a definition may not contradict it.
    if (key === "mirror_direct" || (key === "ack_wait" && config.backoff)) continue;
    if (field) fields[field] = value;
    else if (!BUCKET_SHAPE.includes(key)) backing[key] = value;
  }
  const inherited = { ...settings.defaultLabels, ...tenant.defaultLabels };
  const labels = Object.entries(definition?.labels ?? {}).filter(([key, value]) => own(inherited, key) !== value);
  return escapeValue({
    ...heading,
    // What Headgate did not manage before is not its to delete later.
    onRemove: (definition?.onRemove ?? "keep") === "keep" ? "keep" : undefined,
    onReplace: definition?.onReplace === "migrate" ? "migrate" : undefined,
    protect: (definition && protectsItself(resolved, definition)) || undefined,
    config: writeConfig(table, fields),
    labels: labels.length > 0 ? Object.fromEntries(labels) : undefined,
    backingStream: Object.keys(backing).length > 0 ? { config: writeConfig(streamFields, backing) } : undefined,
  }) as JsonObject;
}

/** By its own `protect`, whatever override let it be deleted. The defaults cover it again by themselves. */
function protectsItself({ documents }: Resolved, definition: Definition): boolean {
  const withoutOverrides = { ...documents, tenant: { ...documents.tenant, overrides: {} } };
  return keptProtection({ documents: withoutOverrides }, definition).protected;
}
