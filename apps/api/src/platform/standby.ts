import { setTimeout as sleep } from "node:timers/promises";
import type { Db } from "./database.ts";

const LOOK_MS = 1000;

/**
 * A copy of an installation has the original's logins, owner marks, runs and snapshots. While the original may be
 * running, the copy must leave NATS, the snapshot store and the webhooks' receivers alone, so its workers wait.
 */
export class Standby {
  readonly #waiting: (() => unknown)[] = [];

  constructor(
    private readonly db: Db,
    private readonly stopping: AbortSignal,
    /** Null unless it stands by. */
    public since: Date | null,
  ) {
    void this.#watch();
  }

  /** Starts `work` now, or once this copy has taken over. */
  afterwards(work: () => unknown): void {
    if (this.since) this.#waiting.push(work);
    else work();
  }

  /** Whether it still stands by. Any replica may have been the one that was told to take over. */
  async holds(): Promise<boolean> {
    if (!this.since) return false;
    if ((await this.db.installation.count({ where: { standbySince: null } })) === 0) return true;
    this.since = null;
    if (!this.stopping.aborted) for (const work of this.#waiting.splice(0)) work();
    return false;
  }

  async #watch(): Promise<void> {
    while (!this.stopping.aborted && (await this.holds().catch(() => true)))
      await sleep(LOOK_MS, undefined, { ref: false });
  }
}
