import { type Config, normalise, type Rule, rulesOf } from "../../fields/index.ts";
import type { Definition } from "../../resolve/index.ts";
import { equal, type Json } from "../../values/index.ts";
import type { Behaviour } from "./behaviour.ts";
import { consumerBehaviour } from "./consumer.ts";
import { kvBehaviour, streamBehaviour } from "./stream.ts";

export * from "./behaviour.ts";
export * from "./consumer.ts";
export * from "./stream.ts";

export const BEHAVIOURS: Record<Definition["kind"], Behaviour> = {
  stream: streamBehaviour,
  consumer: consumerBehaviour,
  kv: kvBehaviour,
  "object-store": streamBehaviour,
};

/** A config as the server gave it, in the form that is compared. The name is part of its identity instead. */
export function normalOf({ table }: Behaviour, raw: Config): Config {
  return normalise(table, raw, "name");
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
