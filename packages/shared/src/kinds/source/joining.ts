// A `source` is no object of its own, but an entry in its stream's `sources`.

import type { FieldChange } from "../../contract/index.ts";
import { type Config, normaliseField, objectsIn } from "../../fields/index.ts";
import {
  changeIfAny,
  configChanges,
  differingKeys,
  type Found,
  type Item,
  type ManagedRecord,
} from "../../plan/index.ts";
import type { Definition } from "../../resolve/index.ts";
import { canonicalJson, type Json } from "../../values/index.ts";
import { streamFields } from "../stream/fields.ts";

/** They join the stream's own sources, or those that it was found with. */
export function namedWithSources(definition: Definition, previous?: Definition, baseline?: Config): Config {
  if (!definition.joined && !previous?.joined) return definition.named;
  const listsOwn = definition.named.sources !== undefined || previous?.named.sources !== undefined;
  const base = listsOwn ? objectsIn(definition.named.sources) : withoutJoined(baseline, previous);
  return { ...definition.named, sources: joinSources(base, definition) ?? null };
}

function withoutJoined(config: Config | undefined, previous: Definition | undefined): Config[] {
  const joined = new Set(previous?.joined?.map(({ entry }) => canonicalJson(entry)));
  const own = new Set(objectsIn(previous?.named.sources).map(canonicalJson));
  return objectsIn(config?.sources).filter(
    (entry) => !joined.has(canonicalJson(entry)) || own.has(canonicalJson(entry)),
  );
}

function joinSources(base: Config[], { joined = [] }: Definition): Json | undefined {
  return normaliseField(streamFields.sources, [...base, ...joined.map(({ entry }) => entry)]);
}

/** Which `source` resources a stream has, unless a change to its `sources` tells that already. */
export function sourceRecordChanges({ definition, fields }: Item, record: ManagedRecord): FieldChange[] {
  if ((!definition.joined && !record.definition.joined) || fields.some(({ path }) => path === "sources")) return [];
  const sources = ({ joined = [] }: Definition) =>
    joined.map(({ address, document, protect }) => ({
      address,
      document,
      ...(protect && { protect: protect.written }),
    }));
  return changeIfAny("sourceResources", sources(record.definition), sources(definition));
}

/** A stream outside the scope changes in the scope's own `source` entries, and in nothing else. */
export function changeOnlySources(item: Item, found: Found): void {
  const { behaviour, definition, record } = item;
  const { sources: _, ...config } = found.config;
  const sources = joinSources(withoutJoined(found.config, record?.definition), definition);
  if (sources !== undefined) config.sources = sources;
  item.writes = differingKeys(behaviour, found.config, config).length > 0;
  const around = { ...found.account.server, name: found.stream };
  const after = item.writes ? behaviour.complete(config, around) : found.config;
  item.target = { config: after, derived: [] };
  item.fields = configChanges(behaviour, differingKeys(behaviour, found.config, after), found, after, record);
  if (!item.writes && record) item.fields = sourceRecordChanges(item, record);
  if (item.fields.length > 0) item.action = "update";
}
