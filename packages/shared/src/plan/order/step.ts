import type { Action } from "../../contract/index.ts";
import type { Config } from "../../fields/index.ts";
import type { Definition, ObjectName } from "../../resolve/index.ts";
import type { RecordIntent } from "../record.ts";

/** A live object as the plan saw it. If it differs when the run gets to it, the plan is stale. */
export interface Seen {
  created: string;
  /** Normalised. */
  config: Config;
  metadata: Record<string, string>;
}

/** The config that an object is given. */
interface Body {
  /** The whole config, as it is sent. */
  body: Config;
  /** Fields that the read-back may have another value for. */
  derived?: string[];
  /** The config to put back if the step cannot be finished after this write. */
  undo?: Config;
  /** It only closes the object to publishers, ahead of its snapshot. */
  stopsIntake?: true;
  /** It lowers the limit for each subject. Nothing may come or go until the server is done. */
  trims?: true;
}

/** What a write can be, and what each carries. Each kind adds its own. */
export interface Operations {
  create: Body;
  update: Body;
  delete: object;
}

interface AnyWrite extends ObjectName {
  /** A run sends all the writes of a phase before any of the next. Those of one step and phase follow each other at once. */
  phase: number;
  /** Its object has come over with its parent's snapshot. */
  onCopy?: true;
  /** It is not to the step's own object, but to its stand-in or its parent. */
  aside?: true;
}

export type Write<Op extends keyof Operations = keyof Operations> = {
  [Each in Op]: AnyWrite & { op: Each } & Operations[Each];
}[Op];

/** All that a run does for one record. It is stored with the plan, so it is plain data. Kinds add notes for their drivers. */
export interface Step {
  address: string;
  action: Action;
  kind: Definition["kind"];
  /** Indexes of the plan's changes that it carries out. */
  changes: number[];
  /** Why it must wait. The run plans it again when that is over. */
  deferred?: string;
  writes: Write[];
  /** Steps whose failure stops this one. */
  needs: number[];
  /** The record afterwards; null drops it. */
  record: RecordIntent | null;
  /** It makes something that Headgate does not manage, so the record at its address is another object's. */
  unmanaged?: true;
  /** The address whose record it takes over. */
  from?: string;
  seen?: Seen;
  /** Of the server that `seen` is on. */
  version?: string;
  /** It discards data, so it is checked once more just before. Holds the plan's count of its own stream's messages. */
  loses?: number;
  /** The streams that the plan counted a loss in. The run looks at them before and after, to tell what really went. */
  victims?: ObjectName[];
  /**
   * `protect` overrides that the step uses up, or takes along `to` a new address. With `staysAt`, it is a `once` whose
   * resource goes on at that address.
   */
  overrides?: { address: string; to?: string; staysAt?: string }[];
  /** Fields that its update hands back to the server. Their new values are unsure, but differ from those in `seen`. */
  resets?: string[];
  /** It changes only these fields, so only they are read back into the record, and other drift stays visible. */
  partial?: string[];
}

/** The writes to the step's own object. */
export const ownWrites = ({ writes }: Pick<Step, "writes">) => writes.filter((write) => !write.aside);
