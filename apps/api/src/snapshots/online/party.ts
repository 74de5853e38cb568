import { setTimeout as sleep } from "node:timers/promises";

const REST_MS = 20;
const LONGEST_REST_MS = 500;

/**
 * The online migrations from one place to another. They change over at the same moment, so that an application can
 * follow with its one connection. If one fails before that, none does.
 */
export class Party {
  /** The address of the first that failed. */
  failed: string | undefined;
  #size = 0;
  readonly #behind = new Set<number>();
  #release = () => {};
  readonly #released = new Promise<void>((resolve) => {
    this.#release = resolve;
  });
  #goes = false;

  join(index: number): void {
    this.#size++;
    this.#behind.add(index);
  }

  /** Says where a member stands. True from the moment when all have caught up at once. */
  mayChangeOver(index: number, hasCaughtUp: boolean): boolean {
    if (hasCaughtUp) this.#behind.delete(index);
    else this.#behind.add(index);
    this.#goes ||= this.#behind.size === 0 && !this.failed;
    if (this.#goes) this.#release();
    return this.#goes;
  }

  fail(address: string): void {
    if (!this.#goes) this.failed ??= address;
  }

  /** The pause of one that waits for the others. It grows with their number, to spare the server. */
  rest(until?: Promise<unknown>): Promise<unknown> {
    const pause = sleep(Math.min(LONGEST_REST_MS, REST_MS * this.#size));
    return Promise.race([this.#released, pause, until ?? pause]);
  }
}
