interface Pace {
  /** Items that start together, so that their batched calls fall together. */
  size: number;
  /** Items under way at once, not counting slow ones. More would only wait, and hold memory meanwhile. */
  mostQuick: number;
  /** An item that has taken this long is slow. */
  slowMs: number;
  most: number;
}

/** `p-map` starts an item as each one ends, and over whole cohorts would let one slow item hold the places of all. */
export class Cohorts {
  #running = 0;
  #quick = 0;
  readonly #waiting: (() => void)[] = [];

  constructor(private readonly pace: Pace) {}

  /** Calls that overlap share the places. After a failure no cohort starts, and it throws once the others have ended. */
  async run<T>(items: readonly T[], work: (item: T) => Promise<void>, allStarted?: () => void): Promise<void> {
    const { size, mostQuick, most } = this.pace;
    const cohorts: Promise<unknown>[] = [];
    const failures: unknown[] = [];
    const attempt = (item: T) => work(item).catch((error) => void failures.push(error));
    for (let at = 0; at < items.length; at += size) {
      while (this.#running > most - size || this.#quick > mostQuick - size)
        await new Promise<void>((wake) => this.#waiting.push(wake));
      if (failures.length > 0) break;
      cohorts.push(this.#hold(items.slice(at, at + size).map(attempt)));
    }
    allStarted?.();
    await Promise.all(cohorts);
    if (failures.length > 0) throw failures[0];
  }

  async #hold(cohort: Promise<void>[]): Promise<void> {
    let quick = cohort.length;
    this.#running += quick;
    this.#quick += quick;
    const free = (running: number, ofQuick: number) => {
      quick -= ofQuick;
      this.#quick -= ofQuick;
      this.#running -= running;
      for (const wake of this.#waiting.splice(0)) wake();
    };
    const timer = setTimeout(() => free(0, quick), this.pace.slowMs);
    await Promise.all(cohort.map((item) => item.then(() => free(1, Math.min(1, quick)))));
    clearTimeout(timer);
  }
}
