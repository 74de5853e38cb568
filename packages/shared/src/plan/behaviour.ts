import { type Config, type Constraint, type FieldTable, normalise, type Rule, rulesOf } from "../fields/index.ts";
import type { Definition } from "../resolve/index.ts";
import { equal, type Json } from "../values/index.ts";

/** What a config's derived values depend on, besides its own fields. */
export interface Surroundings {
  version: string;
  clustered: boolean;
  /** The name on the server. */
  name: string;
  /** The config, after the plan, of what it belongs to. It may be as the server gave it. */
  parent?: Config;
}

/** How the server treats one family of resources. All configs here are normalised. */
export interface Behaviour {
  table: FieldTable;
  constraints: readonly Constraint[];
  /** Its object can hold labels and the owner mark, where the server can. */
  hasMetadata: boolean;
  /** What a new one has where its definition is silent, if that is not what the server would choose. */
  defaults: Config;
  /** Fields that people set by hand while things run. They keep their live value unless a definition names them. */
  leftToPeople: readonly string[];
  /** A raw config without what an action has left in it. */
  asDefined?(raw: Config): Config;
  /** A raw config with what a run set aside in it and never put back, if there is any. `baseline` is the last read back. */
  beforeRun?(raw: Config, baseline?: Config): Config | undefined;
  /** Fills in and overwrites values as the server does. */
  complete(config: Config, around: Surroundings): Config;
  /** Fields that give way, if no definition named them, when they clash with one that is named. */
  yields: readonly string[];
  /** Fields whose value the surroundings no longer allow. */
  outgrown?(config: Config, around: Surroundings): string[];
  /** What a definition names, where others join it. `baseline` is the config that the last apply left. */
  named?(definition: Definition, previous?: Definition, baseline?: Config): Config;
  /** Whether the server keeps a field at its live value, where the table alone cannot say. */
  isFixed?(key: string, live: Config): boolean | undefined;
  /** Fields that the server would change in place, but not without harm, so that they force a replace. */
  unsafeInPlace?(before: Config, after: Config, around: Surroundings): string[];
  /** For values with several spellings. */
  same?(key: string, a: Json | undefined, b: Json | undefined): boolean;
}

/** A config as the server gave it, in the form that is compared. The name is part of its identity instead. */
export function normalOf({ table, asDefined }: Behaviour, raw: Config): Config {
  return normalise(table, asDefined?.(raw) ?? raw, "name");
}

export function sameValue(behaviour: Behaviour, key: string, a: Json | undefined, b: Json | undefined): boolean {
  return equal(a, b) || behaviour.same?.(key, a, b) === true;
}

export function differingKeys(behaviour: Behaviour, a: Config, b: Config): string[] {
  const keys = Object.keys(a).filter((key) => !sameValue(behaviour, key, a[key], b[key]));
  for (const key in b) if (a[key] === undefined && !sameValue(behaviour, key, undefined, b[key])) keys.push(key);
  return keys;
}

/** The rules that the fields which differ call for. */
export function rulesBetween(behaviour: Behaviour, before: Config, after: Config): Rule[] {
  const fields = differingKeys(behaviour, before, after).flatMap((key) => behaviour.table[key] ?? []);
  return [...new Set(fields.flatMap(rulesOf))].sort();
}
