// A restore holds fields at their snapshot's values, each until the definition next changes it.

import type { Override } from "../contract/index.ts";
import type { Reader } from "../documents/index.ts";
import { escapeTemplate } from "../expressions/index.ts";
import { type Config, type FieldTable, normaliseField, writeValue } from "../fields/index.ts";
import { storedTableOf } from "../kinds/index.ts";
import { canonicalJson, childPointer, equal, isObject, type Json, own, pickKeys } from "../values/index.ts";
import type { Desired, Resolved } from "./desired.ts";

const spell = (table: FieldTable, key: string, value: Json | undefined) =>
  canonicalJson(writeValue(own(table, key), value ?? null));

/** A value for a document, in which no text reads as an expression. */
export function escapeValue(value: unknown): Json {
  if (Array.isArray(value)) return value.map(escapeValue);
  if (!isObject(value)) return typeof value === "string" ? escapeTemplate(value) : (value as Json);
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : [[key, escapeValue(item)]])),
  );
}

/** Lays each `restored` override over the fields whose definition is still what it was. */
export function holdRestoredFields({ desired, documents }: Resolved, reader: Reader): void {
  for (const [address, { restored }] of Object.entries(documents.tenant.overrides)) {
    const each = restored && desired.get(address);
    if (!restored || !each) continue;
    const table = storedTableOf(each.definition.kind);
    const values = reader.config(table, restored.config, `${childPointer("/overrides", address)}/restored/config`);
    const { named } = each.definition;
    each.restoredOver = {};
    for (const [key, defined] of Object.entries(restored.while)) {
      const field = own(table, key);
      if (!field || named[key] === undefined || spell(table, key, named[key]) !== defined) continue;
      each.restoredOver[key] = named[key];
      named[key] = normaliseField(field, values[key] ?? null) ?? null;
      each.overridden?.push(key);
    }
  }
}

/** What holds the fields that a definition names at `saved`'s values. Undefined if it names no others. */
export function restoredOverride(
  desired: Desired,
  saved: Config,
  counts: (key: string) => boolean,
): Override["restored"] {
  const table = storedTableOf(desired.definition.kind);
  const { named, ignore } = desired.definition;
  const differing = Object.entries({ ...named, ...desired.restoredOver }).filter(
    ([key, value]) => counts(key) && !ignore.includes(key) && !equal(value, saved[key] ?? null),
  );
  if (differing.length === 0) return undefined;
  const values = differing.flatMap(([key]) => {
    const value = saved[key] ?? own(table, key)?.default;
    return value === undefined ? [] : [[key, escapeValue(writeValue(own(table, key), value))]];
  });
  return {
    config: Object.fromEntries(values),
    while: Object.fromEntries(differing.map(([key, value]) => [key, spell(table, key, value)])),
  };
}

/** The overrides without the restored fields that have lapsed. Undefined if none has. */
export function withoutLapsed({ desired, documents, errors }: Resolved): Record<string, Override> | undefined {
  const overrides = { ...documents.tenant.overrides };
  for (const [address, { restored, ...rest }] of Object.entries(errors.length > 0 ? {} : overrides)) {
    if (!restored) continue;
    const holding = <T>(values: Record<string, T>) =>
      pickKeys(values, (key) => own(desired.get(address)?.restoredOver, key) !== undefined);
    const left = { config: holding(restored.config), while: holding(restored.while) };
    const override = Object.keys(left.while).length > 0 ? { ...rest, restored: left } : rest;
    if (Object.keys(override).length > 0) overrides[address] = override;
    else delete overrides[address];
  }
  return equal(overrides, documents.tenant.overrides) ? undefined : overrides;
}
