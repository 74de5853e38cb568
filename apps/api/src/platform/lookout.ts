import type { Pool } from "pg";

const TICK_MS = 500;
/** After this many ticks with no work for anyone, it looks at every fourth. */
const CALM_AFTER = 20;
const CALM_EVERY = 4;

/** An SQL expression that is true where there is work. One that changes is given as a function. */
export type Condition = string | (() => string);

interface Waiter {
  condition: Condition;
  /** In ticks. */
  every: number;
  wake(): void;
}

/** Asks the database in one statement whether any loop has work, so an idle process does not ask once for each. */
export class Lookout {
  readonly #waiters = new Set<Waiter>();
  readonly #timer = setInterval(() => void this.#look(), TICK_MS);
  #ticks = 0;
  #foundAt = 0;
  #isLooking = false;

  constructor(private readonly pool: Pool) {}

  /** Looks about every `everyMs`, until the condition holds or `signal` aborts. */
  until(condition: Condition, everyMs: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      if (signal.aborted) return resolve();
      const wake = () => {
        this.#waiters.delete(waiter);
        signal.removeEventListener("abort", wake);
        resolve();
      };
      const waiter = { condition, every: Math.ceil(everyMs / TICK_MS), wake };
      this.#waiters.add(waiter);
      signal.addEventListener("abort", wake);
    });
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  async #look(): Promise<void> {
    if (this.#isLooking) return;
    this.#ticks++;
    if (this.#ticks - this.#foundAt > CALM_AFTER && this.#ticks % CALM_EVERY !== 0) return;
    const asking = [...this.#waiters].filter(({ every }) => this.#ticks % every === 0);
    if (asking.length === 0) return;
    const conditions = asking.map(({ condition }) => (typeof condition === "string" ? condition : condition()));
    this.#isLooking = true;
    // After an error each loop tries its work, and so meets and reports whatever is wrong.
    const answer = await this.pool.query({ text: `SELECT ${conditions.join()}`, rowMode: "array" }).catch(() => {});
    this.#isLooking = false;
    const found = asking.filter((_, index) => !answer || answer.rows[0]?.[index]);
    if (found.length > 0) this.#foundAt = this.#ticks;
    for (const { wake } of found) wake();
  }
}
