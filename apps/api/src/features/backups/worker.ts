import { setTimeout as sleep } from "node:timers/promises";
import { NatsFailure } from "../../nats/failure.ts";
import { isDatabaseDown } from "../../platform/index.ts";
import { SnapshotFailure } from "../../snapshots/index.ts";
import type { Services } from "../../state/index.ts";
import { backUp, Impossible } from "./back-up.ts";
import { claimJobs, type Job, mayGoOn, type Outcome, releaseJob } from "./jobs.ts";
import { keeping } from "./keep.ts";

const AT_ONCE = 8;
/** One replica takes few at a time, which leaves the rest to the others. */
const TAKEN_TOGETHER = 2;
const WATCH_MS = 500;
const AFTER_A_RUN_MS = 2000;
const LONGEST_RETRY_MS = 5 * 60_000;
const STOP_MS = 3000;

export const retryAfter = (everyMs: number) => Math.min(LONGEST_RETRY_MS, everyMs / 4);

/** Works through the backup jobs that are due. It takes no tenant's lease, so no run waits for it. */
export class BackupWorker {
  readonly #running = new Set<Promise<void>>();
  #claiming: Promise<void> | undefined;
  #woken = false;

  constructor(private readonly services: Services) {}

  /** Takes what there is room for. A job that ends makes room, and so calls this again. */
  wake(): void {
    const { stopping, standby, log } = this.services.platform;
    this.#woken = true;
    if (this.#claiming || stopping.aborted || standby.since) return;
    this.#woken = false;
    this.#claiming = this.#claim()
      .catch((err) => void (isDatabaseDown(err) || log.warn({ err }, "Could not look for backups that are due")))
      .then(() => {
        this.#claiming = undefined;
        if (this.#woken) this.wake();
      });
  }

  /** Lets the jobs be handed back. A store that does not answer must not hold the process. */
  async stop(): Promise<void> {
    await this.#claiming;
    await Promise.race([Promise.all(this.#running), sleep(STOP_MS, undefined, { ref: false })]);
  }

  async #claim(): Promise<void> {
    const { db, log } = this.services.platform;
    const room = Math.min(TAKEN_TOGETHER, AT_ONCE - this.#running.size);
    const jobs = room > 0 ? await claimJobs(db, room) : [];
    if (jobs.length > 0) this.#woken = true;
    for (const job of jobs) {
      const running = this.#work(job)
        .catch((err) => void (isDatabaseDown(err) || log.warn({ err }, "A backup was interrupted")))
        .then(() => {
          this.#running.delete(running);
          this.wake();
        });
      this.#running.add(running);
    }
  }

  async #work(job: Job): Promise<void> {
    const { platform, states, snapshots } = this.services;
    const { db, stopping } = platform;
    const { tenantId, address } = job;
    const giveWay = new AbortController();
    const { signal } = giveWay;
    stopping.addEventListener("abort", () => giveWay.abort(), { signal });
    const dropUnfinished = () =>
      db.snapshot.updateMany({
        where: { tenantId, address, cause: "backup", status: "taking" },
        data: { expiresAt: new Date(0) },
      });
    let timer: NodeJS.Timeout | undefined;
    try {
      const state = await states.load(tenantId);
      const record = state?.records.get(address);
      if (!state || !record) return void (await releaseJob(db, job, {}));
      const watch = async () => (await mayGoOn(db, job, record.definition.stream)) || giveWay.abort();
      await watch();
      signal.throwIfAborted();
      timer = setInterval(() => watch().catch(() => giveWay.abort()), WATCH_MS);
      // What a replica that was killed has left.
      await dropUnfinished();
      const settle = await keeping(snapshots, job, await backUp(this.services, state, record, job, signal));
      await db.$transaction(async (tx) => (await releaseJob(tx, job, { error: null })) && settle(tx));
    } catch (error) {
      if (await releaseJob(db, job, signal.aborted ? { retryMs: AFTER_A_RUN_MS } : this.#outcomeOf(job, error)))
        await dropUnfinished();
    } finally {
      clearInterval(timer);
      giveWay.abort();
    }
  }

  #outcomeOf({ everyMs }: Job, error: unknown): Outcome {
    if (isDatabaseDown(error)) throw error;
    if (error instanceof Impossible) return { error: error.message, impossible: true };
    const isForeseen = error instanceof NatsFailure || error instanceof SnapshotFailure;
    if (!isForeseen) this.services.platform.log.error({ err: error }, "A backup was interrupted");
    const detail = isForeseen ? error.message : "Headgate met an error of its own, which is in its log.";
    return { error: detail, retryMs: retryAfter(everyMs) };
  }
}
