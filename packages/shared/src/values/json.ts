/** A whole number: a `number` while that is exact, a `bigint` beyond 2^53. */
export type Int = number | bigint;
export type Json = null | boolean | string | Int | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export function toInt(value: bigint): Int {
  const approximate = Number(value);
  return Number.isSafeInteger(approximate) ? approximate : value;
}

export function isInt(value: unknown): value is Int {
  return typeof value === "bigint" || Number.isSafeInteger(value);
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Looks a user's key up without finding `constructor` and its kin. */
export function own<T>(table: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return table && Object.hasOwn(table, key) ? table[key] : undefined;
}

/** Several times faster than going through `Object.entries`. */
export function pickKeys<T>(table: Readonly<Record<string, T>>, keep: (key: string) => boolean): Record<string, T> {
  const picked: Record<string, T> = {};
  for (const key of Object.keys(table)) {
    if (!keep(key)) continue;
    // Assigning to `__proto__` would lose it.
    if (key === "__proto__") Object.defineProperty(picked, key, { value: table[key], enumerable: true });
    else picked[key] = table[key] as T;
  }
  return picked;
}

export function mapValues<T, U>(table: Readonly<Record<string, T>>, make: (value: T, key: string) => U) {
  return Object.fromEntries(Object.entries(table).map(([key, value]) => [key, make(value, key)]));
}

/** A copy with `make`'s value for whatever is neither a list nor a map. */
export function mapLeaves(value: Json, make: (leaf: Json, pointer: string) => Json, pointer = ""): Json {
  const within = (item: Json, key: PropertyKey) => mapLeaves(item, make, childPointer(pointer, key));
  if (Array.isArray(value)) return value.map(within);
  return isObject(value) ? mapValues(value, within) : make(value, pointer);
}

// With the digits written out and the exact test last, V8 skips through a text three times as fast.
const MAYBE_LONG_INTEGER = new RegExp(String.raw`${"\\d".repeat(16)}(?<=(?:^|[:,[\s-])(?:\d{17}|9\d{15}))`);
const LONG_INTEGER = String.raw`-?\d{16,40}(?![\d.eE])`;
const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
/** Whatever else there is goes by in long stretches, since each match costs a call. */
const LONG_INTEGER_OR_OTHERS = new RegExp(
  String.raw`(${LONG_INTEGER})|(?:[^"\d-]+|${STRING}|(?!${LONG_INTEGER})-?\d[\d.eE+-]*){1,200}`,
  "g",
);

/**
 * `JSON.parse` that keeps 64-bit integers exact. Long integers are quoted and the text is read a
 * second time, which is several times faster than a parser written in JavaScript.
 */
export function parseJson<T = Json>(text: string): T {
  const rounded = JSON.parse(text);
  if (!MAYBE_LONG_INTEGER.test(text)) return rounded;
  const quoted = text.replace(LONG_INTEGER_OR_OTHERS, (others, integer) => (integer ? `"${integer}"` : others));
  return restoreIntegers(rounded, JSON.parse(quoted)) as T;
}

function restoreIntegers(rounded: unknown, quoted: unknown): unknown {
  if (typeof rounded === "number") return typeof quoted === "string" ? toInt(BigInt(quoted)) : rounded;
  if (typeof rounded !== "object" || rounded === null) return rounded;
  const target = rounded as Record<string, unknown>;
  for (const key in target) {
    const value = target[key];
    if (typeof value === "object" || (typeof value === "number" && !Number.isSafeInteger(value)))
      target[key] = restoreIntegers(value, (quoted as Record<string, unknown>)[key]);
  }
  return target;
}

/** `JSON.stringify` that writes a `bigint` as a plain number. */
export function stringifyJson(value: unknown, indent = 0): string {
  try {
    return JSON.stringify(value, null, indent);
  } catch {
    // Only a bigint makes plain data throw.
    return withIntegers(value, indent);
  }
}

/** Writes a mark in each one's place, and the digits over that. If the data holds the mark too, it draws another. */
function withIntegers(value: unknown, indent: number): string {
  const [mark, integers] = [String(Math.random()), [] as bigint[]];
  const marked = (_key: string, item: unknown) => (typeof item === "bigint" && integers.push(item) ? mark : item);
  const pieces = JSON.stringify(value, marked, indent).split(`"${mark}"`);
  if (pieces.length > integers.length + 1) return withIntegers(value, indent);
  return pieces.map((piece, at) => `${piece}${integers[at] ?? ""}`).join("");
}

/** One text for equal values, whatever the order of their keys. */
export function canonicalJson(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  return `{${keys.sort().map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`)}}`;
}

/** Deep equality, where a missing key and `undefined` are the same. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => equal(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  for (const key in a) if (a[key] !== b[key] && !equal(a[key], own(b, key))) return false;
  for (const key in b) if (b[key] !== undefined && !Object.hasOwn(a, key)) return false;
  return true;
}

/** RFC 7386. */
export function mergePatch(target: Json | undefined, patch: Json): Json {
  if (!isObject(patch)) return patch;
  const merged = new Map(isObject(target) ? Object.entries(target) : []);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, mergePatch(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

/** RFC 6901: the pointer to a child of `parent`. */
export function childPointer(parent: string, key: PropertyKey): string {
  if (typeof key === "number") return `${parent}/${key}`;
  return `${parent}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

export function pointerKeys(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** The JSON merge patch that turns `before` into `after`. */
export function mergePatchBetween(before: Json | undefined, after: Json): Json {
  if (!isObject(before) || !isObject(after)) return after;
  const changed = Object.keys({ ...before, ...after }).filter((key) => !equal(own(before, key), own(after, key)));
  return Object.fromEntries(changed.map((key) => [key, mergePatchBetween(own(before, key), own(after, key) ?? null)]));
}
