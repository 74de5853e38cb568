import {
  BadValue,
  byteLength,
  childPointer,
  formatDuration,
  type Int,
  isInt,
  isObject,
  type Json,
  MAX_INT64,
  mapLeaves,
  nearest,
  own,
  parseDuration,
  parseInstant,
  parseSize,
  quote,
  SECOND,
  stringifyJson,
  subjectFault,
  toInt,
} from "../values/index.ts";
import type { Config, Field, FieldTable, FieldType } from "./field.ts";
import { serverNameFault } from "./names.ts";

export interface Reading {
  report(pointer: string, detail: string): void;
  /** Takes over a text that holds `${…}`. Undefined stands for a value that is not known. */
  template?(text: string, type: FieldType, pointer: string): Json | undefined;
  /** What a text comes to, as a value of any type. */
  compute?(text: string, pointer: string): Json | undefined;
  /** Takes over a list item that stands for several, `{forEach}` or `{select}`. */
  generator?(item: Config, type: FieldType, pointer: string): Json[];
}

/** Reads what a user wrote into the API's units, and reports every fault. */
export function readConfig(table: FieldTable, written: Json, pointer: string, reading: Reading): Config {
  const config: Config = {};
  if (!isObject(written)) {
    reading.report(pointer, `Expected a map of fields, but found ${describe(written)}.`);
    return config;
  }
  for (const [key, value] of Object.entries(written)) {
    const field = own(table, key);
    const at = childPointer(pointer, key);
    if (!field) reading.report(at, unknownField(key, table));
    else if (value !== null) {
      const read = readValue(field, value, at, reading);
      if (read !== undefined) config[key] = read;
    }
  }
  for (const key in table) {
    if (table[key]?.required && (written[key] ?? "") === "") reading.report(pointer, `"${key}" is required here.`);
  }
  return config;
}

function unknownField(key: string, table: FieldTable): string {
  if (key === "metadata") return 'Unknown key "metadata". Write it as "labels", beside "config".';
  const names = new Map(
    Object.entries(table).flatMap(([name, field]) => [name, ...(field.aliases ?? [])].map((alias) => [alias, name])),
  );
  return `Unknown key ${quote(key)}. Did you mean "${names.get(nearest(key, names.keys()) ?? "")}"?`;
}

export function readValue(type: FieldType, value: Json, pointer: string, reading: Reading): Json | undefined {
  if (reading.template && isTemplate(value)) return reading.template(value, type, pointer);
  if (type.type === "object") return readConfig(type.fields, value, pointer, reading);
  try {
    if (type.type === "string" && type.format === "data") return readData(value, pointer, reading);
    if (type.type !== "list") return readScalar(type, value);
    if (!Array.isArray(value)) throw new BadValue(`Expected a list, but found ${describe(value)}. Put it in [ ].`);
    return value.flatMap((item, index) => readItem(type.item, item, childPointer(pointer, index), reading));
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    reading.report(pointer, error.message);
    return undefined;
  }
}

/** The values that one item of a list stands for. */
export function readItem(type: FieldType, item: Json, pointer: string, reading: Reading): Json[] {
  if (reading.generator && isObject(item) && ("forEach" in item || "select" in item)) {
    return reading.generator(item, type, pointer);
  }
  const value = readValue(type, item, pointer, reading);
  return value === undefined ? [] : [value];
}

export function isTemplate(value: unknown): value is `${string}$${string}` {
  return typeof value === "string" && value.includes("${");
}

function readScalar(type: Exclude<FieldType, { type: "list" | "object" }>, value: Json): Json {
  switch (type.type) {
    case "string":
      return readText(type, value);
    case "boolean":
      if (typeof value === "boolean") return value;
      throw new BadValue(`Expected true or false, but found ${describe(value)}.`);
    case "enum":
      if (typeof value === "string" && type.values.includes(value)) return value;
      throw new BadValue(`Expected one of ${type.values.join(", ")}, but found ${describe(value)}.`);
    case "time":
      if (type.clearable && value === "") return value;
      return parseInstant(typeof value === "string" ? value : stringifyJson(value));
    case "duration":
      return readDuration(type, value);
    case "integer":
    case "size":
      return readAmount(type, value);
  }
}

function readData(written: Json, pointer: string, reading: Reading): string | undefined {
  if (typeof written !== "object" || written === null) return String(written);
  let isKnown = true;
  const compute = (value: Json, at: string): Json => {
    const computed = reading.compute && isTemplate(value) ? reading.compute(value, at) : value;
    isKnown &&= computed !== undefined;
    return computed ?? null;
  };
  const value = mapLeaves(written, compute, pointer);
  return isKnown ? stringifyJson(value) : undefined;
}

function readText(type: Extract<FieldType, { type: "string" }>, value: Json): string {
  if (typeof value !== "string" && !isInt(value)) throw new BadValue(`Expected text, but found ${describe(value)}.`);
  const text = String(value);
  // An empty text is how a field is cleared; a list's items and names have no such meaning.
  if (text === "" && "help" in type && type.format !== "name") return text;
  const fault =
    type.format === "subject" ? subjectFault(text) : type.format === "name" ? serverNameFault(text) : undefined;
  if (fault) throw new BadValue(fault);
  if (type.maxBytes && byteLength(text) > type.maxBytes) {
    throw new BadValue(`The text is longer than ${type.maxBytes} bytes. Shorten it.`);
  }
  return text;
}

/** A whole number, also as text of digits, which is how a shell or a form passes one. */
function wholeNumber(value: Json): Int | undefined {
  if (typeof value === "string") return /^(0|-?[1-9]\d{0,30})$/.test(value) ? toInt(BigInt(value)) : undefined;
  if (typeof value === "bigint") return toInt(value);
  return isInt(value) ? value : undefined;
}

function meansUnlimited(type: FieldType, value: Json): value is "unlimited" {
  return value === "unlimited" && (type as Field).unlimited === true;
}

function readDuration(type: Extract<FieldType, { type: "duration" }>, value: Json): Int {
  if (meansUnlimited(type, value)) return 0;
  const bare = wholeNumber(value);
  if (bare === undefined && typeof value !== "string") {
    throw new BadValue(`Expected a duration such as 90s or 7d, but found ${describe(value)}.`);
  }
  const nanoseconds = bare ?? parseDuration(String(value));
  if (nanoseconds < 0) throw new BadValue("A duration cannot be negative. Use 0 for none.");
  if (nanoseconds > MAX_INT64) throw new BadValue("That is longer than NATS can hold, which is about 292 years.");
  if (bare !== undefined && bare > 0 && bare < SECOND) {
    throw new BadValue(
      `A bare ${bare} would be nanoseconds. Add the unit that you mean, such as ${bare}s or ${bare}ms.`,
    );
  }
  if (type.min && nanoseconds > 0 && nanoseconds < type.min) {
    throw new BadValue(`NATS takes nothing shorter than ${formatDuration(type.min)} here.`);
  }
  return nanoseconds;
}

function readAmount(type: Extract<FieldType, { type: "integer" | "size" }>, value: Json): Int {
  if (meansUnlimited(type, value)) return (type as Field).default as Int;
  const amount =
    wholeNumber(value) ?? (type.type === "size" && typeof value === "string" ? parseSize(value) : undefined);
  if (amount === undefined) {
    const wanted = type.type === "size" ? "a size such as 10GiB" : "a whole number in plain digits";
    throw new BadValue(`Expected ${wanted}, but found ${describe(value)}.`);
  }
  if (amount < (type.min ?? 0)) {
    throw new BadValue(
      `${amount} is too low. The least is ${type.min ?? 0}${type.min === -1 ? ", for unlimited" : ""}.`,
    );
  }
  const most = type.max ?? MAX_INT64;
  if (amount > most) throw new BadValue(`${amount} is too high. The most is ${most}.`);
  return amount;
}

/** A value as an error message names it. */
export function describe(value: unknown): string {
  if (value === null || value === undefined) return "nothing";
  if (Array.isArray(value)) return "a list";
  if (isObject(value)) return "a map";
  return typeof value === "string" ? `the text ${quote(value)}` : String(value);
}
