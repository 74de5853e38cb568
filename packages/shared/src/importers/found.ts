import type { ImportWarning, Issue } from "../contract/index.ts";
import type { Config } from "../fields/index.ts";
import { isObject, type Json, type JsonObject } from "../values/index.ts";

/** A stream, consumer or entry as its tool would send it to the JetStream API. A bucket is its backing stream. */
export interface Found {
  kind: "stream" | "consumer" | "kv-entry";
  /** Names on the server. */
  name: string;
  stream?: string;
  config: Config;
  /** How a warning refers to it, such as `jetstream_stream.orders`. */
  label: string;
  /** The NATS account that it lives in, as far as the source tells. Empty for the default one. */
  account: string;
  /** What else `from` may name to pick it. */
  within?: string[];
  /** The tool leaves it on the server when its definition goes. */
  keep?: boolean;
  /** The tool creates it, and never updates it. */
  frozen?: boolean;
  /** Shown only if the resource is imported. */
  notes: Note[];
  /** The map in the file that `config` was made from. A config that a server holds has none. */
  source?: JsonObject;
  /** They stop the import, if the resource is part of it. */
  faults?: Fault[];
}

/** What a tool's own object says, apart from where it was found. */
export type Described = Pick<Found, "kind" | "name" | "stream" | "config">;

/** A value in a file that cannot be read. Leaving it out could lift a limit. */
export interface Fault {
  source: JsonObject;
  key: string;
  detail: string;
}

export class Faulty extends Error {
  constructor(readonly faults: Fault[]) {
    super(faults[0]?.detail);
  }
}

export type Note = Omit<ImportWarning, "address">;

export interface Findings {
  found: Found[];
  warnings: ImportWarning[];
}

/** The content cannot be read at all. */
export class Unreadable extends Error {
  constructor(readonly issues: Omit<Issue, "pointer">[]) {
    super(issues[0]?.detail);
  }
}

export function unreadable(detail: string, line?: number): Unreadable {
  return new Unreadable([{ detail, line }]);
}

/** Go writes a setting that was never made as its type's zero. */
export function isUnset(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isObject(value) ? Object.values(value).every(isUnset) : !value;
}

export function textOf(value: Json | undefined): string {
  return value === undefined || typeof value === "object" ? "" : String(value);
}

export function mapOf(value: Json | undefined): Config {
  return isObject(value) ? value : {};
}
