import { setTimeout as sleep } from "node:timers/promises";
import { isDatabaseDown } from "./database.ts";
import type { Platform } from "./platform.ts";

const STANDBY_MS = 500;

/**
 * Does `work` now, and again after each pause, until the process stops. An installation on standby skips the work.
 * The process waits for the last round, unless it `mayHang`.
 */
export function repeat(
  { log, standby, stopping, loops }: Platform,
  { pauseMs, failure, mayHang }: { pauseMs: number; failure: string; mayHang?: boolean },
  work: () => Promise<unknown>,
): void {
  const loop = (async () => {
    while (!stopping.aborted) {
      if (!standby.since)
        await work().catch((err) => stopping.aborted || isDatabaseDown(err) || log.warn({ err }, failure));
      await sleep(standby.since ? STANDBY_MS : pauseMs, undefined, { signal: stopping }).catch(() => {});
    }
  })();
  if (!mayHang) loops.push(loop);
}
