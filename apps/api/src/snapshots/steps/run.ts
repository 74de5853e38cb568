import type { Config, Info, Int, ManagedRecord, Step, Transfer } from "@headgate/shared";
import type { Servers } from "../../nats/observer.ts";
import type { Tally } from "../../nats/tally.ts";
import { collectBetween } from "../../platform/garbage.ts";
import type { Snapshots } from "../snapshots.ts";

export interface CutOver {
  at: number;
  /** How long the step's earlier attempts stopped the intake. */
  earlierMs?: number;
  pausedUntil: string;
  /** By name, with the `pause_until` that each had. */
  paused: [string, string | null][];
}

/** What a run's journal keeps of a step that moves data. */
export interface SnapshotFacts {
  /** Its victims, just before the write that discards. */
  tallies?: Tally[];
  transfer?: Transfer | null;
  snapshotId?: string;
  /** The step has left its stream as it was, so its snapshot has nothing to undo. */
  unchanged?: true;
  /** Its stream was in memory, and has gone from its server. */
  lost?: true;
  /** When its stream's intake was stopped, in milliseconds. */
  stoppedAt?: number;
  /** An online migration's last moment: when it began, and the consumers that it paused. */
  cutOver?: CutOver | null;
  /** The last sequence that an online migration's copy has. */
  copiedTo?: Int;
  /** Those that its snapshot had, and the original no longer did. */
  goneConsumers?: string[];
  /** The copy's consumers, which are held until it is about to open, with the `pause_until` that each is to have. */
  heldConsumers?: CutOver["paused"];
  interruptedMs?: number;
  /** null once the messages have been put back. */
  discarded?: number | null;
}

/** What the steps that move data need of their run. Numbers are indexes of steps. */
export interface SnapshotRun {
  id: string;
  tenantId: string;
  author: string;
  /** The apply said `snapshot: false`. */
  erases: boolean;
  inRollout: boolean;
  snapshots: Snapshots;
  servers: Servers;
  records: ReadonlyMap<string, ManagedRecord>;
  /** Call it right before a write. */
  holdLease(): Promise<void>;
  note(index: number, facts: SnapshotFacts): void;
  /** Commits what has been noted. */
  flush(): Promise<void>;
  factsOf(index: number): SnapshotFacts | undefined;
  writesDone(index: number): number;
  /** The run is cancelled, and nothing waits for this step. */
  mayGiveUp(index: number): boolean;
  /** Shows why the step waits, and pauses. False if it is to wait no more. */
  pause(index: number, why: string): Promise<boolean>;
  /** A copy has taken its stream's place, and has not been given `wanted`. */
  recordCopy(step: Step, wanted: Config, info: Info): void;
  /** The original has been restored from its snapshot. */
  recordPutBack(step: Step, info: Info): void;
}

const REPORT_MS = 400;

/** Passes a transfer's progress on, a few times a second. */
export function reporter(note: (facts: SnapshotFacts) => void): (transfer: Transfer) => void {
  let last = { at: 0, activity: "" };
  let moved = 0;
  return (transfer) => {
    collectBetween(moved, transfer.bytes);
    moved = transfer.bytes;
    const at = performance.now();
    if (transfer.activity === last.activity && at - last.at < REPORT_MS) return;
    last = { at, activity: transfer.activity };
    note({ transfer });
  };
}
