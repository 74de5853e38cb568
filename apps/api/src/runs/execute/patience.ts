import { setTimeout as sleep } from "node:timers/promises";
import { NatsFailure } from "../../nats/failure.ts";
import type { Journal } from "../journal.ts";

/** How long a step keeps trying while its server restarts or elects a leader. */
export const PATIENCE_MS = 12_000;
export const RETRY_MS = 250;
export const PASSING = new Set(["closed", "refused", "timeout", "not-ready", "no-jetstream", "dns"]);

export const mayPass = (error: unknown) => error instanceof NatsFailure && PASSING.has(error.code);

/** Repeats `work`, which must do no harm the second time, while its failure may pass. */
export async function patiently<T>(work: () => Promise<T>, ms = PATIENCE_MS): Promise<T> {
  let giveUpAt: number | undefined;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      giveUpAt ??= performance.now() + ms;
      if (!mayPass(error) || performance.now() > giveUpAt) throw error;
      await sleep(RETRY_MS);
    }
  }
}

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
