import type { Action, Blocker, FieldChange, Hazard, Place, PlanMode, Tenant, Warning } from "../contract/index.ts";
import type { Config } from "../fields/index.ts";
import { SCHEMAS } from "../kinds/index.ts";
import type { Policies } from "../policies/index.ts";
import type { Definition, Desired, LocalName, ObjectName, Protection, Resolved } from "../resolve/index.ts";
import type { Behaviour } from "./behaviour.ts";
import type { Info, Outage, Server, StreamInfo } from "./observe/observation.ts";
import type { Step } from "./order/step.ts";
import type { ManagedRecord } from "./record.ts";

export interface PlanInput {
  resolved: Resolved;
  records: ReadonlyMap<string, ManagedRecord>;
  /** This installation's and tenant's owner mark. */
  owner: string;
  mode?: PlanMode;
  /** Names of manifests. */
  scope?: readonly string[];
  /** Globs over addresses. */
  only?: readonly string[];
  policies?: Policies;
  /** The tenant without the plan's draft, which tells whether a rule was broken already. */
  savedTenant?: Tenant;
  /** The steps that are being planned again, just before their run. */
  stored?: Step[];
}

/** A definition and the record that belong together. One of the two may be missing. */
export interface Pair {
  address: string;
  /** The desired definition, else the record's. */
  definition: Definition;
  desired?: Desired;
  record?: ManagedRecord;
  /**
   * Why a resource outside the scope takes part, with its definition as last applied:
   * - `joined`: resources in the scope join its definition.
   * - `parent`: it must be made again if what it belongs to is.
   * - `drift`: its drifted fields are put back.
   */
  pulledIn?: "joined" | "parent" | "drift";
  /** The only fields, and `labels.KEY`, whose drift the plan may undo. Left out, all of them. */
  paths?: ReadonlySet<string>;
  /** Where it was, for a restore that leaves the original there. */
  leaves?: Place;
}

/** One JetStream account. Places that lead to the same account share one. */
export interface Account {
  place: Place;
  server: Server;
  streams: ReadonlyMap<string, StreamInfo>;
  /** It has not answered yet, and is taken to be new and empty. */
  assumed?: true;
}

/** An object on a server. */
export interface Found extends ObjectName {
  account: Account;
  info: Info;
  /** Normalised. */
  config: Config;
}

export type ValueOrigin = "definition" | "default" | "derived" | "last-apply" | "ignored" | "live";

export interface Target {
  /** The normalised config that the server should hold afterwards. */
  config: Config;
  /** Fields of `config` that the server works out itself, so that they are neither sent nor verified. */
  derived: string[];
}

/** What the plan has decided about one pair. */
export interface Item extends Pair {
  action: Action | "none" | "unknown";
  behaviour: Behaviour;
  protection: Protection;
  /** Where it is to be. */
  account?: Account;
  /** The object that is updated, imported or deleted. */
  found?: Found;
  /** Another object that has the name which this one is to be created under. */
  occupant?: Found;
  /** What a run has left half made in its place. It counts as absent. */
  unfinished?: Found;
  target?: Target;
  fields: FieldChange[];
  /** Whether its config or metadata is written, or only its record. */
  writes: boolean;
  /** Why it has to wait. */
  deferred?: string;
  /** Its connection is there, but was not to be dialled. */
  withheld?: boolean;
  outage?: { place: Place; cause: Outage };
  /** It was applied before, and is gone. */
  missing?: true;
  /** A stand-in for it that an earlier run has left on the server. */
  standIn?: Found;
  /** What it belongs to, if that is in the plan. */
  parent?: Item;
  /** It is made again with its data, which comes from a snapshot. */
  carried?: "migration" | "restore";
  /** Why it starts again empty, though its definition is as it was. */
  rebuilt?: string;
}

/** A hazard, with what it touches besides the resource itself. */
export interface Risk extends Hazard {
  /** The stream whose messages go. */
  victim?: { account: Account; stream: string };
  /** What belongs to the resource, and loses its position. */
  dependents?: LocalName[];
}

/** What the analyzers find. They only add to it. */
export class Findings {
  readonly blockers: Blocker[] = [];
  readonly warnings: Warning[] = [];
  /** Other addresses whose override lets an item's change through. */
  readonly freedBy = new Map<Item, string[]>();
  readonly risks = new Map<Item, Risk[]>();
  /** Whether a loss can be undone. */
  readonly recoveries = new Map<Risk, Pick<Hazard, "recoverable" | "unrecoverableReason" | "snapshotBytes">>();
  readonly #notes = new Map<unknown, unknown>();

  /** What a kind's analyzers leave for its steps, under a class of its own. */
  notes<T>(type: new () => T): T {
    if (!this.#notes.has(type)) this.#notes.set(type, new type());
    return this.#notes.get(type) as T;
  }

  lossesOf(item: Item): Risk[] {
    return this.risks.get(item)?.filter(({ code }) => code === "data-loss") ?? [];
  }

  block({ address, definition, desired }: Pair, code: Blocker["code"], detail: string, more?: Partial<Blocker>): void {
    const isOutage = code === "unreachable" || code === "unauthorized";
    const pointer = isOutage || more?.document ? undefined : desired?.site?.pointer;
    this.blockers.push({ code, address, document: definition.document, pointer, detail, ...more });
  }

  warn({ address }: Pair, code: string, detail: string): void {
    this.warnings.push({ code, address, detail });
  }

  risk(item: Item, risk: Risk): void {
    this.risks.set(item, [...(this.risks.get(item) ?? []), risk]);
  }
}

/** It belongs to another resource, and goes when that does. */
export const hasParent = ({ definition }: Pair) => SCHEMAS[definition.kind].parent !== undefined;
/** Its object on the server goes. */
export const deletes = (item: Item | undefined) =>
  item?.found !== undefined && (item.action === "delete" || item.action === "replace");
/** A new object is made. */
export const creates = (item: Item | undefined) => item?.action === "create" || item?.action === "replace";
/** Its object is changed in place. */
export const updates = (item: Item | undefined) => item?.writes === true && !creates(item) && !deletes(item);
/** It is replaced by a copy of itself. */
export const migrates = (item: Item | undefined) =>
  item?.action === "replace" &&
  !item.rebuilt &&
  (item.definition.onReplace === "migrate" || (item.carried === "migration" && !hasParent(item)));
export const onlyRelabels = ({ fields }: Item) => fields.every(({ path }) => path.startsWith("labels."));
export const replaceCauses = ({ fields }: Item) =>
  fields.flatMap(({ path, forcesReplace }) => (forcesReplace ? path : []));
