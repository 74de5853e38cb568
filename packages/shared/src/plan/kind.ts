// All that the planner knows of a kind.

import type { Change, FieldChange, LiveFigures } from "../contract/index.ts";
import type { Config } from "../fields/index.ts";
import type { StoredKind } from "../kinds/index.ts";
import type { Definition, ObjectName } from "../resolve/index.ts";
import type { Behaviour } from "./behaviour.ts";
import type { Account, Findings, Found, Item, Pair, PlanInput } from "./item.ts";
import type { Accounts } from "./observe/accounts.ts";
import type { Asking, Info, Observation, Outage, Server } from "./observe/observation.ts";
import type { Step, Write } from "./order/step.ts";
import type { ManagedRecord } from "./record.ts";

export type Kinds = Readonly<Record<StoredKind, KindPlanner>>;

/** A plan once its pairs are decided. */
export interface Analysis {
  input: PlanInput;
  kinds: Kinds;
  /** All that the tenant defines or manages, in the plan or not. */
  everything: Pair[];
  items: Item[];
  changed: Item[];
  /** Those that change something on a server, and not only a record. */
  written: Item[];
  observation: Observation;
  accounts: Accounts;
  findings: Findings;
  /** What analyzers work out once, for all of them and every pass. A `WeakMap` would keep a plan until a full collection. */
  notes: Map<object, unknown>;
}

/** Adds to the findings. It is run again, on fresh ones, until all that it asks has been answered. */
export type Analyzer = (analysis: Analysis) => void;

/** A step's writes, and whatever else of it the kind decides. */
export interface Scheduled extends Partial<Omit<Step, "needs">> {
  writes: Write[];
  needs: Item[];
  neededBy?: Item[];
}

/** Kinds may share an analyzer or a `schedule`. It is then run once, and picks out their items together. */
export interface KindPlanner {
  behaviour: Behaviour;
  /** null if the server says that there is none, and undefined until it has answered. */
  lookUp(definition: Definition, observation: Observation): Info | Outage | null | undefined;
  /** The server that has it, for what lies outside JetStream and so needs no listing of streams. */
  serverOf?(definition: Definition, observation: Observation): Server | Outage | undefined;
  /** Whether an object of its name can only be Headgate's own, and so is imported without `adopt`. */
  isOurs?(item: Item, observation: Observation): boolean;
  /** Whether a run has left the object half made, so that it must not pass for the resource. */
  isUnfinished?(info: Info, record: ManagedRecord | undefined): boolean;
  /** It is the place of other resources. It is decided before them, and may then answer what is asked about them. */
  host?(item: Item, observation: Observation): void;
  lookUpStandIn?(name: ObjectName, account: Account, observation: Observation): Found | undefined;
  /** The last part of deciding an item's action. What belongs to the item is decided afterwards. */
  decide?(item: Item, input: PlanInput, observation: Observation): void;
  /** What depends on the actions of other items that have no parent. What belongs to them is decided afterwards. */
  decideTogether?(items: Item[], input: PlanInput, observation: Observation): Asking<void>;
  /** Changes to the parts of a record that only this kind has. */
  recordChanges?(item: Item, record: ManagedRecord): FieldChange[];
  /** Asks what its analyzers are sure to need, which spares them all a pass. */
  askAhead?(changed: Item[], observation: Observation): void;
  /** What the server would refuse. */
  checks: readonly Analyzer[];
  /** What would be lost. */
  hazards: readonly Analyzer[];
  /** What follows from the hazards of every kind, such as a snapshot. */
  consequences?: readonly Analyzer[];
  /** Gives the steps of its own among `due`. */
  schedule(due: Item[], analysis: Analysis): Map<Item, Scheduled>;
  /** The fields whose change on the server makes the plan stale, if not all. */
  watched?(item: Item, config: Config): Config;
  /** How it reads in the plan, if not as the one `change`. */
  present?(item: Item, change: Change, findings: Findings): Change[];
  /** Where in a definition a field of the object is written, if not in `config`. */
  pointerOf?(field: string): string;
  figures(info: Info): LiveFigures;
}

/** One part of every kind, in the kinds' order, with what they share only once. */
export function ofEveryKind<T>(kinds: Kinds, part: (kind: KindPlanner) => T | readonly T[] | undefined): T[] {
  const parts = new Set<T>();
  for (const kind of Object.values(kinds)) {
    const own = part(kind) ?? [];
    for (const each of Array.isArray(own) ? own : [own]) parts.add(each);
  }
  return [...parts];
}
