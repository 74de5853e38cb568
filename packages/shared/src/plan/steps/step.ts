import type { Action, Place, SnapshotCause } from "../../contract/index.ts";
import type { Config } from "../../fields/index.ts";
import type { Definition } from "../../resolve/index.ts";
import type { Int } from "../../values/index.ts";
import type { RecordIntent } from "../record.ts";

/** One object on a server. */
export interface ObjectName {
  place: Place;
  stream: string;
  consumer?: string;
}

/** A live object as the plan saw it. If it differs when the run gets to it, the plan is stale. */
export interface Seen {
  created: string;
  /** Normalised. */
  config: Config;
  metadata: Record<string, string>;
}

/** A run sends all the writes of a phase before any of the next. Those of one step and phase follow each other at once. */
export type Write = RequestWrite | SnapshotWrite | RestoreWrite;

/**
 * One request to a server. `onCopy` marks that of a consumer which has come over with its stream's snapshot.
 * `aside` marks one that is not to the step's own object: a consumer's stand-in, or its stream's intake.
 */
export type RequestWrite = ObjectName & { phase: number; onCopy?: true; aside?: true } & (
    | { op: "delete" }
    | IntakeWrite
    | { op: "read" }
    | { op: "pause"; until: string | null }
    | {
        op: "create" | "update";
        /** The whole config, as it is sent. */
        body: Config;
        /** Fields that the read-back may have another value for. */
        derived?: string[];
        /** The config to put back if the step cannot be finished after this write. */
        undo?: Config;
        /** It closes a stream to publishers, ahead of its snapshot. */
        stopsIntake?: true;
      }
  );

/** Stops a stream's publishers, or lets them go on. `intake` holds the fields to put back. */
export interface IntakeWrite {
  op: "close" | "open";
  intake: Config;
  version: string;
}

export const isIntakeWrite = (write: Write): write is RequestWrite & IntakeWrite =>
  "intake" in write && "aside" in write;

/** Saves the stream whose messages the step is about to discard or carry over. */
export interface SnapshotWrite extends ObjectName {
  op: "snapshot";
  phase: number;
  cause: SnapshotCause;
  version: string;
  bytes: number;
  /** The step deletes this stream. `config` is from before its intake stopped; `still` if nothing can arrive now. */
  doomed?: { config: Config; still: boolean };
  /** The stream is closed for the snapshot, and these fields are put back afterwards. */
  intake?: Config;
  /** The plan said that a restore brings every message back. */
  whole?: true;
}

/** Makes a stream from a snapshot. It stays closed to publishers until the next update gives it `body`. */
export interface RestoreWrite extends ObjectName {
  op: "restore";
  phase: number;
  body: Config;
  version: string;
  bytes: number;
  /** Left out for the one that the step has just taken. */
  snapshotId?: string;
  /** Only these of its consumers come with it. */
  consumers?: string[];
}

/** The filters that held an interest stream's messages, and those that will. */
export interface Narrowing {
  before: string[];
  kept: string[];
}

/** All that a run does for one record. It is stored with the plan, so it is plain data. */
export interface Step {
  address: string;
  action: Action;
  kind: Definition["kind"];
  /** Indexes of the plan's changes that it carries out: its own, and a bucket's backing stream's. */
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
  /** For a restore over a stream: the last sequence that `loses` counted. */
  countedTo?: Int;
  /** The snapshot's last sequence, if the stream is known to have gone on from it. */
  savedTo?: Int;
  /** A consumer of an interest stream, whose unacknowledged messages go with it. */
  dropsBacklog?: true;
  /** Nothing was counted because its consumers keep up. What is in flight when its turn comes is waited for. */
  drains?: true;
  narrowing?: Narrowing;
  /** `protect` overrides that the step uses up, or takes along `to` a new address. */
  overrides?: { address: string; to?: string }[];
  /** It changes only these fields, so only they are read back into the record, and other drift stays visible. */
  partial?: string[];
}

/**
 * Room is made before it is taken: limits and subjects are freed first, origins precede their copies,
 * streams precede their consumers, and on an interest stream new consumers precede those that go, and the subjects
 * that they read. Stored plans hold these numbers, so a new phase takes a fraction.
 */
export const PHASE = {
  fitConsumers: 0,
  deleteStreams: 1,
  /** Deleting a copy lets its origin's messages go, so that waits for the origin's own snapshot. */
  deleteCopies: 1.5,
  freeStreams: 2,
  /** Plus the stream's depth among its origins. */
  writeStreams: 3,
  finishStreams: 100_000,
  freeConsumers: 100_001,
  narrowConsumers: 100_002,
  writeConsumers: 100_003,
  retireConsumers: 100_004,
  finishConsumers: 100_005,
  /** After every snapshot, so that none holds a stand-in. */
  swapConsumers: 100_005.2,
  reopenStreams: 100_005.6,
  openStreams: 100_005.8,
  /** Steps that change only a record. */
  records: 100_006,
} as const;

/** The writes to the step's own object. */
export const ownWrites = ({ writes }: Pick<Step, "writes">) => writes.filter((write) => !("aside" in write));
