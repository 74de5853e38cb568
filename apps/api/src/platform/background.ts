import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";

/** A read that takes longer is waiting for something else, such as a run's end. */
const QUICK_MS = 100;
/** After giving way for this long, background work goes on for as long, so reads cannot starve it. */
const SLICE_MS = 25;

/** Shares the one thread between work on a whole fleet and the people who read pages meanwhile. */
export class Background {
  /** When each read began, oldest first. */
  readonly #reads = new Set<{ at: number }>();
  readonly #oneAtATime = pLimit(1);
  #ownUntil = 0;

  /** Notes a read that has come in. Call the result once it has been answered. */
  giveWay(): () => void {
    this.#isReading();
    const read = { at: performance.now() };
    this.#reads.add(read);
    return () => void this.#reads.delete(read);
  }

  /** Wait for it before each burst of computing. One caller goes on in each turn of the event loop. */
  turn(): Promise<void> {
    return this.#oneAtATime(async () => {
      await nextTurn();
      if (performance.now() < this.#ownUntil) return;
      for (const until = performance.now() + SLICE_MS; this.#isReading(); await sleep(1)) {
        if (performance.now() < until) continue;
        this.#ownUntil = performance.now() + SLICE_MS;
        return;
      }
    });
  }

  #isReading(): boolean {
    for (const read of this.#reads) {
      if (performance.now() - read.at < QUICK_MS) return true;
      this.#reads.delete(read);
    }
    return false;
  }
}
