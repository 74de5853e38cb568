import type { Action, Blocker, FieldChange, Hazard, Place, PlanMode, Warning } from "../contract/index.ts";
import type { Config } from "../fields/index.ts";
import type { Definition, Desired, Protection, Resolved } from "../resolve/index.ts";
import type { Info, Outage, Server, StreamInfo } from "./live.ts";
import type { ManagedRecord } from "./record.ts";
import type { Narrowing } from "./steps/step.ts";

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
   * - `sources`: `source` resources in the scope join it.
   * - `parent`: it is a consumer, and must be made again if its stream is.
   * - `drift`: its drifted fields are put back.
   */
  guest?: "sources" | "parent" | "drift";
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
export interface Found {
  account: Account;
  place: Place;
  stream: string;
  consumer?: string;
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
  protection: Protection;
  /** Where it is to be. */
  account?: Account;
  /** The object that is updated, imported or deleted. */
  found?: Found;
  /** Another object that has the name which this one is to be created under. */
  occupant?: Found;
  target?: Target;
  fields: FieldChange[];
  /** Whether its config or metadata is written, or only its record. */
  writes: boolean;
  /** Why it has to wait. */
  deferred?: string;
  outage?: { place: Place; cause: Outage };
  /** It was applied before, and is gone. */
  missing?: true;
  /** A stand-in for this consumer that an earlier run has left on the server. */
  standIn?: Found;
  /** A consumer's stream, if that is in the plan. */
  parent?: Item;
}

/** A hazard with the stream whose messages go, if that is not the resource itself. */
export interface Risk extends Hazard {
  victim?: { account: Account; stream: string; narrowing?: Narrowing };
  /** The consumers of its stream whose positions go, if that is not the resource itself. */
  consumers?: string[];
  /** It comes from the new config, so it holds even if the messages are carried over. */
  lasting?: true;
}

/** How a consumer leaves an interest stream, which drops whatever no consumer needs. */
export interface Handover {
  /** A stand-in holds its messages until it has been made again. */
  standIn: boolean;
  /** Its subjects would be unread for a moment, so the stream takes no publishes meanwhile. */
  closes: boolean;
  /** What it has yet to acknowledge goes with it. */
  dropsBacklog: boolean;
}

/** What the checks find. */
export class Findings {
  readonly blockers: Blocker[] = [];
  readonly warnings: Warning[] = [];
  /** Other addresses whose override lets an item's change through. */
  readonly freedBy = new Map<Item, string[]>();
  readonly risks = new Map<Item, Risk[]>();
  readonly handovers = new Map<Item, Handover>();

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

export const isConsumer = (item: Pair) => item.definition.kind === "consumer";
/** Its object on the server goes. */
export const deletes = (item: Item | undefined) =>
  item?.found !== undefined && (item.action === "delete" || item.action === "replace");
/** A new object is made. */
export const creates = (item: Item | undefined) => item?.action === "create" || item?.action === "replace";
/** Its object is changed in place. */
export const updates = (item: Item | undefined) => item?.writes === true && !creates(item) && !deletes(item);
/** It is replaced by a copy of itself. */
export const migrates = (item: Item | undefined) =>
  item?.action === "replace" && item.definition.onReplace === "migrate";
