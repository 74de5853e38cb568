import { isObject, type Json, quote, SubjectIndex, subjectCovers } from "../values/index.ts";
import type { Config } from "./field.ts";

/** A combination of fields that every server refuses, or would overwrite in silence. */
export interface Constraint {
  /** The first is the field to blame. */
  reads: readonly [string, ...string[]];
  fault(config: Config): string | false | undefined;
  /** The server takes the config, and overwrites that field. */
  overwritten?: true;
}

export interface Fault {
  field: string;
  /** All the fields that have a part in it. */
  reads: readonly string[];
  detail: string;
  overwritten?: true;
}

export const isSet = (value: Json | undefined) =>
  Array.isArray(value) ? value.length > 0 : Boolean(value) && value !== -1;
export const textsIn = (value: Json | undefined) => (Array.isArray(value) ? value.map(String) : []);
export const objectsIn = (value: Json | undefined) => (Array.isArray(value) ? value : [value]).filter(isObject);

export function excludes(field: string, other: string, why = "NATS refuses the two together"): Constraint {
  return {
    reads: [field, other],
    fault: (c) => isSet(c[field]) && isSet(c[other]) && `${field} cannot be set with ${other}: ${why}. Remove one.`,
  };
}

export function needs(field: string, other: string, value?: string): Constraint {
  return {
    reads: [field, other],
    fault: (c) =>
      isSet(c[field]) &&
      (value ? c[other] !== value : !isSet(c[other])) &&
      `${field} needs ${value ? `${other}: ${value}` : other}. Set that too, or remove ${field}.`,
  };
}

export function forces(field: string, other: string, forced: Json): Constraint {
  return {
    reads: [other, field],
    overwritten: true,
    fault: (c) =>
      isSet(c[field]) &&
      c[other] !== undefined &&
      c[other] !== forced &&
      `With ${field}, the server overwrites ${other} with ${forced}. Remove ${other}.`,
  };
}

/** Names the first two subjects that overlap, of those that `counts`. */
export function overlapIn(subjects: string[], counts = (_a: string, _b: string) => true): string | undefined {
  if (subjects.length < 2) return undefined;
  const seen = new SubjectIndex<null>();
  for (const subject of new Set(subjects)) {
    for (const other of seen.overlapping(subject)) {
      if (counts(other.subject, subject))
        return `The subjects ${quote(other.subject)} and ${quote(subject)} overlap. Keep one, or narrow them.`;
    }
    seen.add(subject, null);
  }
  return undefined;
}

/** Whether filters may overlap in part depends on the server, so the plan checks that. */
export const nestingIn = (filters: string[]) =>
  overlapIn(filters, (a, b) => subjectCovers(a, b) || subjectCovers(b, a));

/** The constraints that `config` breaks. One that reads any of the `unknown` fields is not judged. */
export function faultsIn(constraints: readonly Constraint[], config: Config, unknown?: ReadonlySet<string>): Fault[] {
  const faults: Fault[] = [];
  for (const { reads, fault, overwritten } of constraints) {
    if (unknown && reads.some((field) => unknown.has(field))) continue;
    const detail = fault(config);
    if (detail) faults.push({ field: reads[0], reads, detail, overwritten });
  }
  return faults;
}
