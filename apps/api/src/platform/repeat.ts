import { setTimeout as sleep } from "node:timers/promises";
import { isDatabaseDown } from "./database.ts";
import type { Platform } from "./platform.ts";

const STANDBY_MS = 500;

/**
 * Does `work` now, and again after each pause, until the process stops. Settles once the last round has ended.
 * An installation on standby skips the work.
 */
export async function repeat(
  { log, standby, stopping }: Platform,
  { pauseMs, failure }: { pauseMs: number; failure: string },
  work: () => Promise<unknown>,
): Promise<void> {
  while (!stopping.aborted) {
    if (standby.since) {
      await sleep(STANDBY_MS, undefined, { signal: stopping }).catch(() => {});
      continue;
    }
    await work().catch((err) => isDatabaseDown(err) || log.warn({ err }, failure));
    await sleep(pauseMs, undefined, { signal: stopping }).catch(() => {});
  }
}
