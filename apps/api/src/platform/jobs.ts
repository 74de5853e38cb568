import type { Pool } from "pg";
import PgBoss from "pg-boss";
import { isDatabaseDown, type Tx } from "./database.ts";
import type { Events } from "./events.ts";
import {
  ANY_JOB_DUE,
  ANY_JOB_SILENT,
  createQueue,
  DUE_JOBS,
  JOB_SILENCE_SECONDS,
  REQUEUE_RUNNING,
} from "./job-tables.ts";
import { type JobHandler, Worker } from "./job-worker.ts";
import type { Log } from "./log.ts";
import type { Lookout } from "./lookout.ts";
import type { Standby } from "./standby.ts";

export interface EnqueueOptions {
  /** The job then exists only if this transaction commits. */
  tx?: Tx;
  delayMs?: number;
  /** How often it is tried again after its handler threw or its process died. */
  retries?: number;
  /** Doubles the wait before each retry, which is otherwise a second. */
  backoff?: boolean;
}

export type { JobControl } from "./job-worker.ts";

export interface WorkOptions {
  concurrency: number;
  /** For jobs that write nothing but the database. */
  evenOnStandby?: boolean;
}

/** Enough for a job that must end whatever happens to the processes. */
export const ENDLESS_RETRIES = 1_000_000;
/** New jobs announce themselves. This finds retries, delayed jobs, and those whose event was lost. */
const POLL_MS = 1000;
const SILENCE_POLL_MS = 4000;
const ARCHIVE_MS = 5 * 60_000;
/** A job is due only once its time has passed, and the clock may not move before the worker looks. */
const AT_ONCE = "-10 milliseconds";

const through = (tx: Tx): PgBoss.Db => ({
  executeSql: async (text, values) => ({ rows: await tx.$queryRawUnsafe(text, ...values) }),
});

/** Work that outlives a request and the process. A job runs at least once. */
export class Jobs {
  private readonly boss: PgBoss;
  private readonly workers: Pick<Worker<unknown>, "stop" | "wakeIn">[] = [];
  private readonly stopping = new AbortController();
  private upkeep: Promise<void>[] = [];

  constructor(
    private readonly pool: Pool,
    private readonly events: Events,
    private readonly lookout: Lookout,
    private readonly standby: Standby,
    private readonly log: Log,
  ) {
    this.boss = new PgBoss({
      db: { executeSql: (text, values) => pool.query(text, values) },
      migrate: false,
      schedule: false,
      // Its own upkeep would write every few seconds, also when there is no job.
      supervise: false,
      archiveCompletedAfterSeconds: 600,
      deleteAfterHours: 1,
    });
    this.boss.on("error", (err) => log.warn({ err }, "Job upkeep failed"));
  }

  /** A process that is `alone` knows that whatever is marked as running was cut short. */
  async start({ alone }: { alone: boolean }): Promise<void> {
    await this.boss.start();
    if (alone) await this.pool.query(REQUEUE_RUNNING);
    this.upkeep = [
      this.whenever(ANY_JOB_DUE, POLL_MS, async () => {
        for (const worker of this.workers) worker.wakeIn(0);
      }),
      this.whenever(ANY_JOB_SILENT, SILENCE_POLL_MS, () => this.boss.expire()),
      this.whenever("true", ARCHIVE_MS, () => this.boss.maintain()),
    ];
  }

  /** Makes the queue if it is new, and runs up to `concurrency` of its jobs at a time. */
  async work<T>(queue: string, { concurrency, evenOnStandby }: WorkOptions, handler: JobHandler<T>): Promise<void> {
    await this.pool.query(createQueue(queue));
    const start = () => {
      const worker = new Worker({ queue, concurrency, handler, boss: this.boss, pool: this.pool, log: this.log });
      this.events.subscribe<number>(`job:${queue}`, (delayMs) => worker.wakeIn(delayMs));
      this.workers.push(worker);
    };
    if (evenOnStandby) start();
    else this.standby.afterwards(start);
  }

  /** `data` is small and holds no 64-bit integer: an id, as a rule. */
  async enqueue(queue: string, data: object, options: EnqueueOptions = {}): Promise<void> {
    const { tx, delayMs = 0, retries = 100, backoff = false } = options;
    const id = await this.boss.send(queue, data, {
      startAfter: delayMs > 0 ? `${Math.ceil(delayMs)} milliseconds` : AT_ONCE,
      expireInSeconds: JOB_SILENCE_SECONDS,
      retryLimit: retries,
      retryDelay: 1,
      retryBackoff: backoff,
      db: tx && through(tx),
    });
    if (!id) throw new Error(`The queue ${queue} does not exist. Call work() before enqueue().`);
    if (tx) await this.events.publishOnCommit(tx, `job:${queue}`, delayMs);
    else this.events.publish(`job:${queue}`, delayMs);
  }

  /** The parts of one piece of work. Each goes ahead of any other work's later parts, so small work waits for no large. */
  async enqueueParts(tx: Tx, queue: string, parts: object[]): Promise<void> {
    const options = { startAfter: AT_ONCE, expireInSeconds: JOB_SILENCE_SECONDS, retryLimit: ENDLESS_RETRIES };
    const jobs = parts.map((data, index) => ({ ...options, name: queue, data, priority: -index, retryDelay: 1 }));
    await this.boss.insert(jobs, { db: through(tx) });
    await this.events.publishOnCommit(tx, `job:${queue}`, 0);
  }

  /** How many jobs of each queue are due, and not taken. */
  async backlog(): Promise<[string, number][]> {
    return (await this.pool.query(DUE_JOBS)).rows.map(({ name, due }) => [name, due]);
  }

  /** Takes no more jobs, signals those that run, and waits for them. Enqueuing still works. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all([...this.upkeep, ...this.workers.map((worker) => worker.stop())]);
    await this.boss.stop({ graceful: false });
  }

  private async whenever(condition: string, everyMs: number, work: () => Promise<void>): Promise<void> {
    const { signal } = this.stopping;
    for (;;) {
      await this.lookout.until(condition, everyMs, signal);
      if (signal.aborted) return;
      await work().catch((err) => isDatabaseDown(err) || this.log.warn({ err }, "Job upkeep failed"));
    }
  }
}
