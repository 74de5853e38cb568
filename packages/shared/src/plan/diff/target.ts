import { type Config, faultsIn } from "../../fields/index.ts";
import type { Definition } from "../../resolve/index.ts";
import { equal, type Json } from "../../values/index.ts";
import type { Behaviour, Surroundings } from "../behaviour.ts";
import type { Target, ValueOrigin } from "../item.ts";

export interface Inputs {
  behaviour: Behaviour;
  around: Surroundings;
  definition: Definition;
  /** The definition last applied. */
  previous?: Definition;
  /** As read back last time, or as found on import. Absent for something new. */
  baseline?: Config;
  /** Absent if the object is to be created, so that nothing about it is fixed. */
  live?: Config;
}

/**
 * Decides each field: what the definition names; the default for what it stopped naming; and for the
 * rest what was read back, or the live value where that is left to others or cannot be changed back.
 * `origins`, if given, is filled with the reason for each value.
 */
export function targetOf(inputs: Inputs, origins?: Map<string, ValueOrigin>): Target {
  const { behaviour, around, definition, previous, baseline, live } = inputs;
  const named = behaviour.named?.(definition, previous, baseline) ?? definition.named;
  const chosen: Config = {};
  const inherited: string[] = [];
  const choose = (key: string, value: Json | undefined, origin: ValueOrigin) => {
    if (value !== undefined && value !== null) chosen[key] = value;
    if (origin === "last-apply") inherited.push(key);
    origins?.set(key, origin);
  };

  for (const key in { ...behaviour.defaults, ...previous?.named, ...baseline, ...live, ...named }) {
    const field = behaviour.table[key];
    const [now, before] = [named[key], previous?.named[key]];
    // A derived field that stays named as 0 means "whatever the server chose".
    const leftToServer = field?.derived && now === null && before === null && field.type !== "boolean";
    const leftToPeople = behaviour.leftToPeople.includes(key) && now === undefined && before === undefined;
    if (live && (leftToPeople || definition.ignore.includes(key))) choose(key, live[key], "ignored");
    else if (now !== undefined && !leftToServer) choose(key, now, "definition");
    else if (live && field?.mutability === "one-way" && live[key]) choose(key, live[key], "live");
    else if ((before !== undefined && !leftToServer) || !baseline) choose(key, behaviour.defaults[key], "default");
    else if (live && isFixed(inputs, key)) choose(key, live[key], "live");
    else choose(key, baseline[key], "last-apply");
  }

  const dropped = baseline ? deriveAgain(inputs, baseline, chosen, inherited) : [];
  const config = behaviour.complete(chosen, around);
  const derived: string[] = [];
  for (const key in config) {
    if (chosen[key] !== undefined) continue;
    origins?.set(key, "derived");
    const field = behaviour.table[key];
    if (field?.derived && field.type !== "boolean" && field.type !== "list") derived.push(key);
  }
  for (const key of dropped) origins?.set(key, "derived");
  return { config, derived };
}

function isFixed({ behaviour, around, baseline, live }: Inputs, key: string): boolean {
  const field = behaviour.table[key];
  const fixed = live && behaviour.isFixed?.(key, live);
  if (fixed !== undefined) return fixed;
  if (field?.mutability !== "replace" || equal(live?.[key], baseline?.[key])) return false;
  const [from, to] = [live?.[key] ?? field.default ?? null, baseline?.[key] ?? field.default ?? null];
  return !field.except?.inPlace(from, to, around.version);
}

/** Drops inherited values that the server had worked out from fields which now change, or that no longer fit. */
function deriveAgain({ behaviour, around }: Inputs, baseline: Config, chosen: Config, inherited: string[]): string[] {
  const dropped: string[] = [];
  if (inherited.length === 0) return dropped;
  const drop = (key: string) => {
    delete chosen[key];
    dropped.push(key);
  };
  if (!equal(chosen, baseline)) {
    const derive = ({ ...config }: Config, key: string) => {
      delete config[key];
      return behaviour.complete(config, around)[key];
    };
    for (const key of inherited) {
      if (equal(derive(baseline, key), baseline[key]) && !equal(derive(chosen, key), baseline[key])) drop(key);
    }
    // A value gives way only to a clash that this change brings, not to one that the server has lived with.
    const old = new Set(faultsIn(behaviour.constraints, baseline).map(({ detail }) => detail));
    const clashes = (config: Config) =>
      faultsIn(behaviour.constraints, config).filter(({ detail }) => !old.has(detail)).length;
    for (const key of inherited.filter((each) => behaviour.yields.includes(each) && chosen[each] !== undefined)) {
      const { [key]: _, ...without } = chosen;
      if (clashes(without) < clashes(chosen)) drop(key);
    }
  }
  for (const key of behaviour.outgrown?.(chosen, around) ?? []) if (inherited.includes(key)) drop(key);
  return dropped;
}
