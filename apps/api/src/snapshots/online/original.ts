import { type Int, isParked, type Original, type Step, type StreamInfo } from "@headgate/shared";
import { DRIVERS } from "../../nats/drivers/index.ts";
import { patiently } from "../../nats/patience.ts";
import { hasPublishesAfter } from "../../nats/scan.ts";
import type { SnapshotRun } from "../steps/run.ts";
import { interruptionSoFar, resumeAll } from "./pauses.ts";
import { Side } from "./side.ts";

/** The stream that an online migration copies, with its intake. */
export class OriginalSide extends Side {
  readonly version: string;

  constructor(
    private readonly within: SnapshotRun,
    private readonly index: number,
    private readonly original: Original,
  ) {
    super(within, original);
    this.version = original.version;
  }

  /** Why it is no longer as the plan saw it, or the copy would now lose messages. */
  async changeSincePlan(step: Step): Promise<string | undefined> {
    const { place, stream } = this;
    // The guard of a write that is the first to touch the stream.
    const write = { place, stream, phase: 0, op: "read" as const };
    const untouched = { ...step, writes: [write, ...step.writes] };
    return patiently(async () => DRIVERS.stream.guard?.(this.within.servers, untouched, write));
  }

  close(): Promise<void> {
    return this.#setIntake("close");
  }

  /** Takes back whatever a cut-over has done to it. It goes by what it finds, so it can be repeated. */
  async reopen(): Promise<void> {
    const cutOver = this.within.factsOf(this.index)?.cutOver;
    const live = cutOver && (await this.find());
    if (!cutOver || !live) return;
    if (isParked(live.config)) {
      // Also after a failure, since it may be only the answer that got lost.
      await patiently(() => this.#setIntake("open")).finally(() =>
        this.within.note(this.index, interruptionSoFar(cutOver)),
      );
    }
    await patiently(() => resumeAll(this, cutOver));
    this.within.note(this.index, { cutOver: null });
  }

  /** Whether it may hold messages that the copy, which ends at `last`, does not. */
  async isAhead(live: StreamInfo, last: Int): Promise<boolean> {
    if (this.original.intake && !isParked(live.config)) return true;
    return this.read((session) => hasPublishesAfter(session, live, last));
  }

  async #setIntake(op: "close" | "open"): Promise<void> {
    const { place, stream, version, intake } = this.original;
    if (!intake) return;
    const write = { place, stream, phase: 0, op, intake, version };
    await this.write((session) => DRIVERS.stream.send(session, write, this.within.servers));
  }
}
