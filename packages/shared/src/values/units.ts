import { type Int, toInt } from "./json.ts";

/** A value that a user typed and that cannot be read. The message says what to write instead. */
export class BadValue extends Error {}

export const MAX_INT64 = 2n ** 63n - 1n;
export const SECOND = 1_000_000_000;
const LONGEST_QUANTITY = 64;

const NANOSECONDS = new Map<string, bigint>([
  ["w", 604_800_000_000_000n],
  ["d", 86_400_000_000_000n],
  ["h", 3_600_000_000_000n],
  ["m", 60_000_000_000n],
  ["s", 1_000_000_000n],
  ["ms", 1_000_000n],
  ["us", 1_000n],
  ["µs", 1_000n],
  ["μs", 1_000n],
  ["ns", 1n],
]);

const SIZE_UNITS = ["P", "T", "G", "M", "K"].flatMap((letter, index): [string, bigint][] => [
  [`${letter}iB`, 1024n ** BigInt(5 - index)],
  [`${letter}B`, 1000n ** BigInt(5 - index)],
]);
const BYTES = new Map<string, bigint>([
  ...SIZE_UNITS.map(([unit, bytes]): [string, bigint] => [unit.toLowerCase(), bytes]),
  ...SIZE_UNITS.filter(([unit]) => unit.includes("i")).map(([unit, bytes]): [string, bigint] => [
    unit.slice(0, 2).toLowerCase(),
    bytes,
  ]),
  ["b", 1n],
]);

const DURATION_HINT = "Write it like 90s, 1h30m or 7d; the units are w, d, h, m, s, ms, us and ns.";
const SIZE_HINT = "Write it like 512MiB (powers of 1024) or 10GB (powers of 1000), or as a number of bytes.";

function scale(amount: string, unit: bigint, smallest: string, text: string): bigint {
  const [whole = "", fraction = ""] = amount.split(".");
  const divisor = 10n ** BigInt(fraction.length);
  const scaled = BigInt(whole + fraction) * unit;
  if (scaled % divisor !== 0n) throw new BadValue(`${quote(text)} is not a whole number of ${smallest}.`);
  return scaled / divisor;
}

/** Reads `1h30m` as nanoseconds. */
export function parseDuration(text: string): Int {
  const trimmed = text.trim();
  if (trimmed.length > LONGEST_QUANTITY || !/^(\d+(\.\d+)?\s?[a-zA-Zµμ]+\s?)+$/.test(trimmed)) {
    throw new BadValue(`${quote(text)} is not a duration. ${DURATION_HINT}`);
  }
  let total = 0n;
  for (const [, amount = "", name = ""] of trimmed.matchAll(/([\d.]+)\s?([a-zA-Zµμ]+)/g)) {
    const unit = NANOSECONDS.get(name);
    if (!unit) throw new BadValue(`${quote(text)} has the unknown unit "${name}". ${DURATION_HINT}`);
    total += scale(amount, unit, "nanoseconds", text);
  }
  if (total > MAX_INT64) throw new BadValue(`${quote(text)} is longer than NATS can hold, which is about 292 years.`);
  return toInt(total);
}

/** Reads `10GiB` as bytes. */
export function parseSize(text: string): Int {
  const match = text.length <= LONGEST_QUANTITY && /^(\d+(?:\.\d+)?)\s?([a-zA-Z]+)$/.exec(text.trim());
  if (!match) throw new BadValue(`${quote(text)} is not a size. ${SIZE_HINT}`);
  const [, amount = "", name = ""] = match;
  const unit = BYTES.get(name.toLowerCase());
  if (!unit && /^[kmgtp]$/i.test(name)) {
    const letter = name.toUpperCase();
    throw new BadValue(
      `${quote(text)} is ambiguous. Write ${amount}${letter}iB for powers of 1024, or ${amount}${letter}B for powers of 1000.`,
    );
  }
  if (!unit) throw new BadValue(`${quote(text)} has the unknown unit "${name}". ${SIZE_HINT}`);
  const total = scale(amount, unit, "bytes", text);
  if (total > MAX_INT64) throw new BadValue(`${quote(text)} is larger than NATS can hold, which is 2^63 - 1 bytes.`);
  return toInt(total);
}

/** The shortest exact text, which `parseDuration` reads back. */
export function formatDuration(nanoseconds: Int): string {
  let rest = BigInt(nanoseconds);
  if (rest <= 0n) return rest === 0n ? "0s" : `${rest}ns`;
  let text = "";
  for (const name of ["d", "h", "m", "s", "ms", "us", "ns"]) {
    const unit = NANOSECONDS.get(name) ?? 1n;
    if (rest >= unit) text += `${rest / unit}${name}`;
    rest %= unit;
  }
  return text;
}

/** The shortest exact text, which `parseSize` reads back. */
export function formatSize(bytes: Int): string {
  const total = BigInt(bytes);
  if (total <= 0n) return total === 0n ? "0B" : String(total);
  const exact = SIZE_UNITS.filter(([, unit]) => total % unit === 0n).map(([name, unit]) => `${total / unit}${name}`);
  return exact[0] ?? `${total}B`;
}

/** A rounded size for figures such as a stream's use: `1.4 MiB`. */
export function approximateSize(bytes: Int): string {
  const [name, unit] = SIZE_UNITS.find(([label, size]) => label.includes("i") && bytes >= size) ?? ["B", 1n];
  return `${Number((Number(bytes) / Number(unit)).toFixed(1))} ${name}`;
}

export function formatCount(count: Int, noun?: string): string {
  // Not toLocaleString: loading Intl is a tenth of the command's start.
  const digits = String(count).replace(/(?<!\.\d*)\B(?=(\d{3})+\b)/g, ",");
  return noun ? `${digits} ${noun}${Number(count) === 1 ? "" : "s"}` : digits;
}

const INSTANT = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.(\d{1,9}))?(Z|[+-]\d\d:?\d\d)$/i;

/** Rewrites an RFC 3339 time in UTC without trailing zeros, so that equal instants are equal text. */
export function parseInstant(text: string): string {
  const [, day, time, fraction = "", zone] = INSTANT.exec(text.trim()) ?? [];
  const instant = new Date(`${day}T${time}${zone?.toUpperCase().replace(/(\d\d)(\d\d)/, "$1:$2")}`);
  const real = !Number.isNaN(instant.getTime()) && new Date(`${day}T00:00:00Z`).toISOString().startsWith(`${day}T`);
  // A zone can carry it past the years that RFC 3339 can write.
  const year = instant.getUTCFullYear();
  if (!real || year < 0 || year > 9999)
    throw new BadValue(`${quote(text)} is not a time. Write it like 2027-01-31T12:00:00Z, with its zone.`);
  const digits = fraction.replace(/0+$/, "");
  return `${instant.toISOString().slice(0, -5)}${digits && `.${digits}`}Z`;
}

/** A user's text inside a message: quoted, on one line, and cut if long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 77)}...` : text);
}
