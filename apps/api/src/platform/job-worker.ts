import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Pool } from "pg";
import type PgBoss from "pg-boss";
import { HEARTBEAT } from "./job-tables.ts";
import type { Log } from "./log.ts";

const HEARTBEAT_MS = 4000;
/** A job that is due later than this is left to the look that `Jobs` takes. */
const LONGEST_TIMER_MS = 5000;
const STOP_MS = 15_000;

export interface JobControl {
  /** Says that the job mostly waits from here on, so that another is taken in its place. */
  makeRoom(): void;
}

/** `signal` aborts when the process stops. Throwing puts the job back. */
export type JobHandler<T> = (data: T, signal: AbortSignal, control: JobControl) => Promise<void>;

interface WorkerOptions<T> {
  queue: string;
  concurrency: number;
  handler: JobHandler<T>;
  boss: PgBoss;
  pool: Pool;
  log: Log;
}

/** pg-boss's own worker waits for its whole batch, and fails a long job for want of a heartbeat. This one does neither. */
export class Worker<T> {
  private readonly running = new Map<Promise<void>, string>();
  /** The running jobs that count against `concurrency`. */
  private readonly placed = new Set<object>();
  private readonly stopping = new AbortController();
  private readonly heartbeat = setInterval(() => this.beat(), HEARTBEAT_MS);
  private fetching?: Promise<void>;
  private woken = false;

  constructor(private readonly options: WorkerOptions<T>) {
    setMaxListeners(0, this.stopping.signal);
    this.wake();
  }

  wakeIn(delayMs: number): void {
    if (delayMs <= 0) this.wake();
    else if (delayMs < LONGEST_TIMER_MS) setTimeout(() => this.wake(), delayMs + 5).unref();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.fetching;
    await Promise.race([Promise.all(this.running.keys()), sleep(STOP_MS, undefined, { ref: false })]);
    clearInterval(this.heartbeat);
  }

  private wake(): void {
    this.woken = true;
    const { boss, queue, concurrency } = this.options;
    const batchSize = concurrency - this.placed.size;
    if (this.fetching || batchSize <= 0 || this.stopping.signal.aborted) return;
    this.woken = false;
    // `fetch` gives an empty list when the database is away.
    this.fetching = boss.fetch<T>(queue, { batchSize }).then((jobs) => {
      for (const job of jobs) {
        this.placed.add(job);
        const makeRoom = () => void (this.placed.delete(job) && this.woken && this.wake());
        const done = this.run(job, { makeRoom }).then(() => {
          this.running.delete(done);
          makeRoom();
        });
        this.running.set(done, job.id);
      }
      this.fetching = undefined;
      if (this.woken || jobs.length === batchSize) this.wake();
    });
  }

  private async run({ id, data }: PgBoss.Job<T>, control: JobControl): Promise<void> {
    const { boss, queue, handler, log } = this.options;
    const { signal } = this.stopping;
    let settled: Promise<unknown>;
    try {
      await handler(data, signal, control);
      settled = boss.complete(queue, id);
    } catch (err) {
      if (!signal.aborted) log.warn({ err, queue, job: id }, "A job failed");
      settled = boss.fail(queue, id);
    }
    await settled.catch((err) => log.warn({ err, queue, job: id }, "Could not record a job's end; it will run again"));
  }

  private beat(): void {
    const { pool, queue, log } = this.options;
    if (this.running.size === 0) return;
    const ids = [...this.running.values()];
    pool.query(HEARTBEAT, [queue, ids]).catch((err) => log.warn({ err, queue }, "Could not mark jobs as running"));
  }
}
