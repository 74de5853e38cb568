// What the readers of single resources share.

import type { Place } from "../contract/index.ts";
import type { Reader } from "../documents/index.ts";
import { type Config, type FieldTable, normaliseField } from "../fields/index.ts";
import type { Resolved } from "./desired.ts";
import type { Faults } from "./faults.ts";
import type { Outline } from "./outline.ts";
import { protectRule, type Verdict } from "./protection.ts";
import type { StreamSelector } from "./select.ts";
import type { SizeLimit } from "./size.ts";

export interface Resolving {
  resolved: Resolved;
  faults: Faults;
  limit: SizeLimit;
  tenantReader: Reader;
  defaultPlace: Place;
  /** Streams and buckets, by their stream's address. */
  streams: Map<string, Outline>;
  selector: StreamSelector;
  /** Documents with an error that may hide a stream, or its labels or connection. */
  doubtful: string[];
}

export function verdict(
  { reader, variables }: Outline,
  written: Outline["written"] | undefined,
  value: boolean | undefined,
): Verdict {
  return { rule: protectRule(written?.protect, reader.scope, variables), value };
}

/** A config in the form that a definition keeps. */
export function named(table: FieldTable, config: Config): Config {
  const result: Config = {};
  for (const key of Object.keys(config).sort()) {
    const field = table[key];
    if (field) result[key] = normaliseField(field, config[key] ?? null) ?? null;
  }
  return result;
}

export function union(...lists: string[][]): string[] {
  return [...new Set(lists.flat())].sort();
}
