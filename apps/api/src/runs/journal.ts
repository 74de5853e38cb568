import type { ManagedRecord } from "@headgate/shared";
import type { Db, Tx } from "../platform/index.ts";
import { type Entry, Progress } from "./progress.ts";
import { type ClaimedRun, type Commit, type CommitResult, LEASE_MS, type RunStore, type RunUpdate } from "./store.ts";

/** Results are written with the next intents, or after this long, so that people watching see them. */
const FLUSH_MS = 250;
const ROLLOUT_FLUSH_MS = 1000;
const RENEW_MS = LEASE_MS / 4;
/** A write is sent only while this much of the lease is left. */
const SAFETY_MS = LEASE_MS / 3;

export class LeaseLost extends Error {}

/** A worker's side of one run's journal. It gathers entries and records, and writes them under the lease. */
export class Journal {
  readonly progress: Progress;
  readonly inRollout: boolean;
  cancelRequested: boolean;
  #entry: Entry | undefined;
  #records = new Map<string, ManagedRecord | null>();
  #update: RunUpdate | undefined;
  #seq: number;
  #renewedAt = performance.now();
  #writing: Promise<unknown> = Promise.resolve();
  #broken: unknown;
  readonly #timer: NodeJS.Timeout;
  readonly #commit: RunStore["commit"];

  constructor(
    private readonly store: RunStore,
    private readonly claim: ClaimedRun,
  ) {
    this.progress = new Progress(claim.entries);
    this.cancelRequested = claim.run.cancelRequested;
    this.#seq = claim.entries.length;
    this.inRollout = Boolean(claim.run.rolloutId);
    this.#commit = this.inRollout ? store.commitInBulk : store.commit;
    this.#timer = setInterval(() => this.#tick(), this.inRollout ? ROLLOUT_FLUSH_MS : FLUSH_MS);
  }

  note(entry: Entry): void {
    this.progress.add(entry);
    this.#entry ??= {};
    const gathered = this.#entry as Record<string, unknown[]>;
    for (const [part, items] of Object.entries<unknown[]>(entry as Record<string, unknown[]>)) {
      gathered[part] ??= [];
      for (const item of items) gathered[part].push(item);
    }
  }

  record(address: string, record: ManagedRecord | null): void {
    this.#records.set(address, record);
  }

  update(update: RunUpdate): void {
    this.#update = { ...this.#update, ...update };
  }

  /** Writes what has gathered. After any failure the journal is of no more use, and the run resumes from the database. */
  flush(): Promise<CommitResult> {
    return this.#enqueue(() => this.#send(this.#commit));
  }

  /** Like `flush`, without waiting for the rest of a rollout. For the middle of a step, when publishers may be stopped. */
  flushAtOnce(): Promise<CommitResult> {
    return this.#enqueue(() => this.#send(this.store.commit));
  }

  /** The last write of a turn. `update` is added only then, so that no flush which is still queued takes it along. */
  release(update: RunUpdate = {}, audit?: Commit["audit"]): Promise<CommitResult> {
    this.close();
    return this.#enqueue(() => {
      this.update(update);
      return this.#send((commit) => this.#commit({ ...commit, release: true, audit }));
    });
  }

  /** Like `flush`, in one transaction with `work`, which may note more. */
  async flushWith(db: Db, work: (tx: Tx) => Promise<void>): Promise<void> {
    await this.#enqueue(() =>
      db.$transaction(async (tx) => {
        await work(tx);
        await this.#send(async (commit) => (await this.store.commitIn(tx, [commit]))[0]);
      }),
    );
    this.store.announce([this.claim.run.id]);
  }

  /** Call it right before a write to NATS, which knows nothing of fences. A process that was paused stops here. */
  async holdLease(): Promise<void> {
    if (this.#broken) throw this.#broken;
    if (performance.now() - this.#renewedAt > LEASE_MS - SAFETY_MS) await this.flush();
  }

  close(): void {
    clearInterval(this.#timer);
  }

  /** Settles once no write is under way. */
  async idle(): Promise<void> {
    await this.#writing;
  }

  #tick(): void {
    if (this.#entry || performance.now() - this.#renewedAt > RENEW_MS) this.flush().catch(() => undefined);
  }

  #enqueue<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#writing.then(() => (this.#broken ? Promise.reject(this.#broken) : work()));
    this.#writing = result.catch((error) => {
      this.#broken ??= error;
    });
    return result;
  }

  async #send(write: (commit: Commit) => Promise<CommitResult | undefined>): Promise<CommitResult> {
    const [entry, records, update] = [this.#entry, this.#records, this.#update];
    [this.#entry, this.#records, this.#update] = [undefined, new Map(), undefined];
    const sentAt = performance.now();
    const { lease, run } = this.claim;
    const answer = await write({ lease, runId: run.id, seq: entry && this.#seq++, entry, records, update });
    if (!answer?.held) throw new LeaseLost(`Run ${run.id} has passed to another worker.`);
    this.#renewedAt = sentAt;
    this.cancelRequested ||= answer.cancelRequested;
    return answer;
  }
}
