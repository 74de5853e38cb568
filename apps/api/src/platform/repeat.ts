import { setTimeout as sleep } from "node:timers/promises";
import { isDatabaseDown } from "./database.ts";
import type { Platform } from "./platform.ts";

/** Does `work` now, and again after each pause, until the process stops. Settles once the last round has ended. */
export async function repeat(
  { log, stopping }: Platform,
  { pauseMs, failure }: { pauseMs: number; failure: string },
  work: () => Promise<unknown>,
): Promise<void> {
  while (!stopping.aborted) {
    await work().catch((err) => isDatabaseDown(err) || log.warn({ err }, failure));
    await sleep(pauseMs, undefined, { signal: stopping }).catch(() => {});
  }
}
