import { formatDuration, formatSize, isInt, isObject, type Json, own, stringifyJson } from "../values/index.ts";
import type { Config, Field, FieldTable, FieldType } from "./field.ts";

/** A config in the API's units, as a person would write it in a manifest. Nothing is rounded. */
export function writeConfig(table: FieldTable, config: Config): Config {
  return Object.fromEntries(Object.entries(config).map(([key, value]) => [key, writeValue(own(table, key), value)]));
}

export function writeValue(type: FieldType | undefined, value: Json): Json {
  if (type?.type === "duration" && isInt(value) && value > 0) return formatDuration(value);
  if (type?.type === "size" && isInt(value) && value > 0) return formatSize(value);
  if (type?.type === "list" && Array.isArray(value)) return value.map((item) => writeValue(type.item, item));
  if (type?.type === "object" && isObject(value)) return writeConfig(type.fields, value);
  return value;
}

/** A value on one line, in human units. */
export function formatValue(field: Field | FieldType | undefined, value: Json): string {
  if (value === null) return "unset";
  if (field && "unlimited" in field && isInt(value) && (field.keepsZero ? value < 0 : value <= 0)) return "unlimited";
  return inline(writeValue(field, value));
}

function inline(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (isObject(value)) return `{${Object.entries(value).map(([key, item]) => ` ${key}: ${inline(item)}`)} }`;
  return typeof value === "string" && /^[^\p{Cc}]+$/u.test(value) ? value : stringifyJson(value);
}

/** What stands for a value that the reader may not see. */
export const HIDDEN = "(hidden)";
