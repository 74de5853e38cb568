import type { FieldChange, Place } from "../../contract/index.ts";
import { type Config, changesInPlace, serverDoes, valueIn } from "../../fields/index.ts";
import { type Definition, type Desired, type Protection, placeKey } from "../../resolve/index.ts";
import { equal, type Json, own } from "../../values/index.ts";
import { type Behaviour, sameValue } from "../behaviour.ts";
import type { Found, Item } from "../item.ts";
import { type ManagedRecord, metadataOf, OWNER_KEY } from "../record.ts";

export const hasMetadata = (version: string) => serverDoes(version, "storesMetadata");

export function fieldChange(
  path: string,
  before: Json | undefined,
  after: Json | undefined,
  more?: Partial<FieldChange>,
): FieldChange {
  return { path, before: before ?? null, after: after ?? null, forcesReplace: false, drift: false, ...more };
}

/** The changes to `keys`, in the field table's order. */
export function configChanges(
  behaviour: Behaviour,
  keys: string[],
  found: Found,
  target: Config,
  record?: ManagedRecord,
): FieldChange[] {
  if (keys.length === 0) return [];
  const { table } = behaviour;
  return Object.entries(table)
    .filter(([key]) => keys.includes(key))
    .map(([key, field]) => {
      const [before, after] = [valueIn(table, found.config, key), valueIn(table, target, key)];
      return fieldChange(key, before, after, {
        forcesReplace: !changesInPlace(field, before, after, found.account.server.version),
        drift: record?.created != null && !sameValue(behaviour, key, found.config[key], record.readBack[key]),
      });
    });
}

/** Something new shows the fields that its definition names. */
export function newFields(behaviour: Behaviour, definition: Definition, target: Config): FieldChange[] {
  const { table, defaults } = behaviour;
  const named = behaviour.named?.(definition) ?? definition.named;
  const shown = Object.keys(table).filter((key) => key in named || key in defaults);
  return [
    ...shown.map((key) => fieldChange(key, null, valueIn(table, target, key))).filter(({ after }) => after !== null),
    ...Object.entries(definition.labels).map(([key, value]) => fieldChange(`labels.${key}`, null, value)),
  ];
}

/** Only keys that Headgate wrote or will write count. On NATS 2.9 they live in the record alone. */
export function labelChanges(labels: Definition["labels"], found: Found, record?: ManagedRecord): FieldChange[] {
  const written = record?.definition.labels ?? {};
  const live = hasMetadata(found.account.server.version) ? metadataOf(found.info.config) : written;
  const changes: FieldChange[] = [];
  for (const key in { ...written, ...labels }) {
    const [before, after] = [own(live, key), own(labels, key)];
    if (before === after) continue;
    changes.push(
      fieldChange(`labels.${key}`, before, after, { drift: record?.marked === true && before !== own(written, key) }),
    );
  }
  return changes;
}

/** Drift that the definition has come to agree with. Only the record changes, so that no repair undoes it later. */
export function acceptedDrift(
  { behaviour: { table }, definition, fields }: Item,
  paths: ReadonlySet<string>,
  found: Found,
  record: ManagedRecord,
): FieldChange[] {
  return [...paths].flatMap((path) => {
    const label = path.startsWith("labels.") ? path.slice("labels.".length) : undefined;
    const [before, after] =
      label === undefined
        ? [valueIn(table, record.readBack, path), valueIn(table, found.config, path)]
        : [own(record.definition.labels, label), own(definition.labels, label)];
    const isSettled = definition.ignore.includes(path) || fields.some((field) => field.path === path);
    return equal(before, after) || isSettled ? [] : fieldChange(path, before, after);
  });
}

export function ownerChange(found: Found, owner: string, record?: ManagedRecord): FieldChange | undefined {
  const mark = metadataOf(found.info.config)[OWNER_KEY];
  if (mark === owner || !hasMetadata(found.account.server.version)) return undefined;
  return fieldChange("owner", mark, owner, { drift: record?.marked === true });
}

export function placeChange(before: Place, after: Place, forcesReplace: boolean): FieldChange[] {
  const show = (place: Place) => (place.servers ? { profile: place.profile, servers: place.servers } : place.profile);
  return placeKey(before) === placeKey(after)
    ? []
    : [fieldChange("connection", show(before), show(after), { forcesReplace })];
}

/** Changes that only the record notices. */
export function recordChanges({ definition }: Desired, protection: Protection, record: ManagedRecord): FieldChange[] {
  const before = record.definition;
  const protect =
    record.protected === protection.lasting
      ? changeIfAny("protect", before.protect?.written, definition.protect?.written)
      : changeIfAny("protect", record.protected, protection.lasting);
  return [...protect, ...RECORDED.flatMap((key) => changeIfAny(key, before[key], definition[key]))];
}

const RECORDED = ["onRemove", "onReplace", "ignore", "document"] as const;

export const changeIfAny = (path: string, before: Json | undefined, after: Json | undefined) =>
  equal(before, after) ? [] : [fieldChange(path, before, after)];
