import { LRUCache } from "lru-cache";

const MEMORY_MS = 15 * 60_000;
const PAUSE_PER_FAILURE_MS = 100;
const LONGEST_PAUSE_MS = 10_000;

/** Spaces attempts out once too many have failed, further with each one. Counted by this replica. */
export class Throttle {
  readonly #keys = new LRUCache<string, { failures: number; lastTurn: number }>({ max: 100_000, ttl: MEMORY_MS });

  constructor(private readonly free: number) {}

  failures(key: string): number {
    return this.#keys.get(key)?.failures ?? 0;
  }

  /** How long the next attempt has to wait; 0 while it is among the free ones. */
  waitMs(key: string): number {
    const { failures = 0, lastTurn = 0 } = this.#keys.get(key) ?? {};
    if (failures < this.free) return 0;
    return Math.max(0, lastTurn - Date.now()) + Math.min(failures * PAUSE_PER_FAILURE_MS, LONGEST_PAUSE_MS);
  }

  /** An attempt counts as failed until it is forgiven, so that guesses sent at once count too. */
  take(key: string, waitMs: number): void {
    this.#keys.set(key, { failures: this.failures(key) + 1, lastTurn: Date.now() + waitMs });
  }

  forgive(key: string): void {
    const known = this.#keys.get(key);
    if (known) known.failures--;
  }
}
