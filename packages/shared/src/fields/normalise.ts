import { atLeast, canonicalJson, compareText, isObject, type Json, own, parseInstant } from "../values/index.ts";
import { objectsIn } from "./constraints.ts";
import type { Config, Field, FieldTable, FieldType } from "./field.ts";

/**
 * The one form in which configs are compared and stored: only the table's fields, none that is at
 * its default, and lists sorted unless their order has a meaning.
 */
export function normalise(table: FieldTable, config: Config, without?: string): Config {
  const normal: Config = {};
  for (const key in config) {
    const field = key === without ? undefined : own(table, key);
    const value = field && normaliseField(field, config[key] ?? null);
    if (value !== undefined) normal[key] = value;
  }
  return normal;
}

/** Undefined stands for the default. */
export function normaliseField(field: Field, value: Json): Json | undefined {
  if (value === null || value === "" || value === field.default) return undefined;
  // The server reads 0 as "not given", and older ones keep a negative limit as it was sent.
  if ((value === 0 && !field.keepsZero) || (field.unlimited && typeof value === "number" && value < 0))
    return undefined;
  return normaliseValue(field, value);
}

/** How Go writes a time that was never set. */
const ZERO_TIME = "0001-01-01T00:00:00Z";
const EPOCH = "1970-01-01T00:00:00Z";

function normaliseValue(type: FieldType, value: Json): Json | undefined {
  if (type.type === "time") {
    const instant = value === ZERO_TIME ? undefined : parseInstant(String(value));
    return type.clearable && instant === EPOCH ? undefined : instant;
  }
  if (type.type === "object" && isObject(value)) {
    const normal = normalise(type.fields, value);
    return Object.keys(normal).length > 0 ? normal : undefined;
  }
  if (type.type === "list" && Array.isArray(value)) {
    const items = value.map((item) => normaliseValue(type.item, item)).filter((item) => item !== undefined);
    if (items.length < 2 || type.ordered) return items.length > 0 ? items : undefined;
    const unique = new Map(items.map((item) => [sortKey(item), item]));
    return [...unique].sort(([a], [b]) => compareText(a, b)).map(([, item]) => item);
  }
  return value;
}

function sortKey(item: Json): string {
  return isObject(item) ? `${item.name ?? ""} ${canonicalJson(item)}` : String(item);
}

/** A field's value in a normalised config, with its default filled in; null if it is unset. */
export function valueIn(table: FieldTable, config: Config, key: string): Json {
  return config[key] ?? table[key]?.default ?? null;
}

export interface Unsupported {
  path: string;
  since: string;
}

/** What a normalised config uses that a server of `version` lacks, and would drop in silence or refuse. */
export function unsupportedIn(table: FieldTable, config: Config, version: string, prefix = ""): Unsupported[] {
  const found: Unsupported[] = [];
  for (const [key, value] of Object.entries(config)) {
    const field = own(table, key);
    if (!field) continue;
    const path = prefix + key;
    const valueSince = field.type === "enum" ? own(field.valueSince, String(value)) : undefined;
    const nested = field.type === "list" ? field.item : field;
    if (field.since && !atLeast(version, field.since)) found.push({ path, since: field.since });
    else if (valueSince && !atLeast(version, valueSince)) found.push({ path: `${path}: ${value}`, since: valueSince });
    else if (nested.type === "object") {
      for (const item of objectsIn(value)) found.push(...unsupportedIn(nested.fields, item, version, `${path}.`));
    }
  }
  return found;
}
