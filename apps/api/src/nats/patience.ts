import { setTimeout as sleep } from "node:timers/promises";
import { NatsFailure } from "./failure.ts";

/** How long a step keeps trying while its server restarts or elects a leader. */
export const PATIENCE_MS = 12_000;
export const RETRY_MS = 250;
export const PASSING = new Set(["closed", "refused", "timeout", "not-ready", "no-jetstream", "dns"]);

export const mayPass = (error: unknown) => error instanceof NatsFailure && PASSING.has(error.code);

/** Repeats `work`, which must do no harm the second time, while its failure may pass. */
export async function patiently<T>(work: () => Promise<T>): Promise<T> {
  let giveUpAt: number | undefined;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      giveUpAt ??= performance.now() + PATIENCE_MS;
      if (!mayPass(error) || performance.now() > giveUpAt) throw error;
      await sleep(RETRY_MS);
    }
  }
}
