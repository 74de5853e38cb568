import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

/** A read that takes longer is waiting for something else, such as a run's end. */
const QUICK_MS = 100;
/** After giving way for this long, background work goes on for as long, so reads cannot starve it. */
const SLICE_MS = 25;
/** As many callers go on in one turn of the event loop as took this long in the last. */
const BURST_MS = 15;
const MOST_TOGETHER = 16;
/** A read takes several turns, so they are shorter for this long after one. */
const WATCHED_MS = 2000;
const WATCHED_BURST_MS = 4;
/** Time that a turn spent waiting for a core is rested this many times over, so that the next read finds one free. */
const REST = 3;
const LONGEST_REST_MS = 100;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Shares the one thread between work on a whole fleet and the people who read pages meanwhile. */
export class Background {
  /** When each read began, oldest first. */
  readonly #reads = new Set<{ at: number }>();
  readonly #waiting: (() => void)[] = [];
  #isAdmitting = false;
  #together = 1;
  #ownUntil = 0;
  #watchedUntil = 0;

  /** Notes a read that has come in. Call the result once it has been answered. */
  giveWay(): () => void {
    this.#isReading();
    const read = { at: performance.now() };
    this.#reads.add(read);
    return () => {
      this.#reads.delete(read);
      const now = performance.now();
      if (now - read.at < WATCHED_MS) this.#watchedUntil = now + WATCHED_MS;
    };
  }

  /** Wait for it before each burst of computing. */
  turn(): Promise<void> {
    return new Promise((goOn) => {
      this.#waiting.push(goOn);
      if (!this.#isAdmitting) void this.#admit();
    });
  }

  /** Callers that go on together run the same code one after another, and share their packets, which is quicker by far. */
  async #admit(): Promise<void> {
    this.#isAdmitting = true;
    await nextTurn();
    while (this.#waiting.length > 0) {
      await this.#letReadsGo();
      const [began, going] = [performance.now(), this.#waiting.splice(0, this.#together)];
      const isWatched = began < this.#watchedUntil;
      const cpuBefore = isWatched ? cpuMs() : 0;
      for (const goOn of going) goOn();
      await nextTurn();
      const took = performance.now() - began;
      const fitting = Math.floor((going.length * (isWatched ? WATCHED_BURST_MS : BURST_MS)) / took);
      this.#together = Math.max(1, Math.min(MOST_TOGETHER, fitting, 2 * this.#together));
      const starvedMs = isWatched ? took - (cpuMs() - cpuBefore) : 0;
      if (starvedMs > WATCHED_BURST_MS / 2) await sleep(Math.min(LONGEST_REST_MS, REST * starvedMs));
    }
    this.#isAdmitting = false;
  }

  async #letReadsGo(): Promise<void> {
    if (performance.now() < this.#ownUntil) return;
    for (const until = performance.now() + SLICE_MS; this.#isReading(); await sleep(1)) {
      if (performance.now() < until) continue;
      this.#ownUntil = performance.now() + SLICE_MS;
      return;
    }
  }

  #isReading(): boolean {
    for (const read of this.#reads) {
      if (performance.now() - read.at < QUICK_MS) return true;
      this.#reads.delete(read);
    }
    return false;
  }
}
