import { setTimeout as sleep } from "node:timers/promises";
import { isDatabaseDown } from "./database.ts";
import type { Condition } from "./lookout.ts";
import type { Platform } from "./platform.ts";

const STANDBY_MS = 500;

interface Schedule {
  pauseMs: number;
  /** The pause lasts until this holds. */
  onlyIf?: Condition;
  failure: string;
  mayHang?: boolean;
}

/**
 * Does `work` now, and again after each pause, until the process stops. An installation on standby skips the work.
 * The process waits for the last round, unless it `mayHang`.
 */
export function repeat(
  { log, lookout, standby, stopping, loops }: Platform,
  { pauseMs, onlyIf, failure, mayHang }: Schedule,
  work: () => Promise<unknown>,
): void {
  const loop = (async () => {
    while (!stopping.aborted) {
      if (!standby.since)
        await work().catch((err) => stopping.aborted || isDatabaseDown(err) || log.warn({ err }, failure));
      if (onlyIf && !standby.since) await lookout.until(onlyIf, pauseMs, stopping);
      else await sleep(standby.since ? STANDBY_MS : pauseMs, undefined, { signal: stopping }).catch(() => {});
    }
  })();
  if (!mayHang) loops.push(loop);
}
