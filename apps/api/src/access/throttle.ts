import { LRUCache } from "lru-cache";
import type { Events } from "../platform/index.ts";
import { digestOf, shareCounts } from "./shared-count.ts";

const MEMORY_MS = 15 * 60_000;
const PAUSE_PER_FAILURE_MS = 100;
const LONGEST_PAUSE_MS = 10_000;

/** Spaces attempts out once too many have failed, further with each one, over all replicas. */
export class Throttle {
  readonly #keys = new LRUCache<string, { failures: number; lastTurn: number }>({ max: 100_000, ttl: MEMORY_MS });
  readonly #share: ReturnType<typeof shareCounts>;

  constructor(
    events: Events,
    name: string,
    private readonly free: number,
  ) {
    this.#share = shareCounts(events, name, 0, (digest, count) => {
      if (count < 0) this.#forgive(digest, -count);
      for (let left = count; left > 0; left--) this.#take(digest, this.#waitMs(digest));
    });
  }

  failures(key: string): number {
    return this.#keys.get(digestOf(key))?.failures ?? 0;
  }

  /** How long the next attempt has to wait; 0 while it is among the free ones. */
  waitMs(key: string): number {
    return this.#waitMs(digestOf(key));
  }

  /** An attempt counts as failed until it is forgiven, so that guesses sent at once count too. */
  take(key: string, waitMs: number): void {
    const digest = digestOf(key);
    this.#take(digest, waitMs);
    this.#share(digest, 1);
  }

  forgive(key: string): void {
    const digest = digestOf(key);
    this.#forgive(digest, 1);
    this.#share(digest, -1);
  }

  #waitMs(digest: string): number {
    const { failures = 0, lastTurn = 0 } = this.#keys.get(digest) ?? {};
    if (failures < this.free) return 0;
    return Math.max(0, lastTurn - Date.now()) + Math.min(failures * PAUSE_PER_FAILURE_MS, LONGEST_PAUSE_MS);
  }

  #take(digest: string, waitMs: number): void {
    this.#keys.set(digest, { failures: (this.#keys.get(digest)?.failures ?? 0) + 1, lastTurn: Date.now() + waitMs });
  }

  #forgive(digest: string, count: number): void {
    const known = this.#keys.get(digest);
    if (known) known.failures = Math.max(0, known.failures - count);
  }
}
