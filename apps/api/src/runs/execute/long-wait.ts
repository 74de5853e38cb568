import { setTimeout as sleep } from "node:timers/promises";
import type { Journal } from "../journal.ts";

const PAUSE_MS = 1000;

/** A step that has deleted or closed something cannot just fail. It waits for its server, within the run's timeout. */
export class LongWait {
  #giveUpAt: number | undefined;

  constructor(
    private readonly journal: Journal,
    private readonly timeoutMs: number,
    private readonly signal: AbortSignal,
  ) {}

  /** Starts the time, if it has not begun. */
  begin(): void {
    this.#giveUpAt ??= performance.now() + this.timeoutMs;
  }

  /** Shows why the step waits, and pauses. False if it is to wait no more. */
  async pause(index: number, why: string): Promise<boolean> {
    const { journal, signal } = this;
    this.begin();
    if (journal.cancelRequested || performance.now() > (this.#giveUpAt ?? 0)) return false;
    if (!journal.progress.waiting.has(index)) journal.note({ waiting: [[index, why]] });
    // If the process stops, the next one goes on from the journal.
    await sleep(PAUSE_MS, undefined, { signal });
    return true;
  }
}
