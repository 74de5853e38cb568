import type { SnapshotCause } from "../../../contract/index.ts";
import type { Config } from "../../../fields/index.ts";
import type { Write } from "../../../plan/index.ts";
import type { ObjectName } from "../../../resolve/index.ts";
import type { Int } from "../../../values/index.ts";

/** Stops a stream's publishers, or lets them go on. */
interface Intake {
  /** The fields to put back. */
  intake: Config;
  version: string;
}

/** The stream that an online migration copies. */
export interface Original extends ObjectName {
  version: string;
  /** What closing it changes. Left out for one that takes no publishes. */
  intake?: Config;
}

declare module "../../../plan/order/step.ts" {
  interface Operations {
    close: Intake;
    open: Intake;
    /** Only looks, so that the record learns of what has come over with a copy. */
    read: object;
    /** Saves the stream whose messages the step is about to discard or carry over. */
    snapshot: {
      cause: SnapshotCause;
      version: string;
      bytes: number;
      /** The step deletes this stream. `config` is from before its intake stopped; `still` if nothing can arrive now. */
      doomed?: { config: Config; still: boolean };
      /** The stream is closed for the snapshot, and these fields are put back afterwards. */
      intake?: Config;
      /** The plan said that a restore brings every message back. */
      whole?: true;
      /** Only this message is saved. */
      seq?: Int;
    };
    /** Makes a stream from a snapshot. It stays closed to publishers until the next update gives it `body`. */
    restore: {
      body: Config;
      version: string;
      bytes: number;
      /** Left out for the one that the step has just taken. */
      snapshotId?: string;
      /** Only these of its consumers come with it. */
      consumers?: string[];
      /** It goes on to take what this stream stores meanwhile, and closes that once it has caught up. */
      follows?: Original;
    };
  }

  interface Step {
    /** For a restore over a stream: the last sequence that `loses` counted. */
    countedTo?: Int;
    /** The snapshot's last sequence, if the stream is known to have gone on from it. */
    savedTo?: Int;
    /** With `savedTo`: the restore drops at `most` this many `of` the snapshot's messages, which the stream may still hold. */
    omits?: { most: number; of: number };
    /** Nothing was counted because its consumers keep up. What is in flight when its turn comes is waited for. */
    drains?: true;
  }
}

/** A write that is one request to a server. */
export type RequestWrite = Exclude<Write, Write<"snapshot" | "restore">>;

export const isIntakeWrite = (write: Write): write is Write<"close" | "open"> =>
  write.op === "close" || write.op === "open";
