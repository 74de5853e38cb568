// One thread serves every tenant. Work that grows with a tenant's size is done in pieces, with the others let in between.
import { setTimeout as sleep } from "node:timers/promises";

/** A piece that takes less holds nobody up, so an ordinary tenant never pauses. */
const PIECE_MS = 30;
const LOOK_MS = 4;
const IDLE = 0.3;
export const PORTION_BYTES = 2 * 1024 * 1024;
const PORTION_PAUSE_MS = 200;

/** Another caller's request needs many turns of the event loop, so this waits until that is idle, or for `mostMs`. */
async function letOthersGo(mostMs: number): Promise<void> {
  const until = performance.now() + mostMs;
  // A timer that is set late in a turn can be due at once, before any socket has been read.
  await sleep(1);
  do {
    const before = performance.eventLoopUtilization();
    await sleep(LOOK_MS);
    if (performance.eventLoopUtilization(before).utilization < IDLE) return;
  } while (performance.now() < until);
}

/** Does `work`, and if that took long, gives other callers up to as much time. */
export async function thenPause<T>(work: () => T): Promise<T> {
  const began = performance.now();
  const result = work();
  const took = performance.now() - began;
  if (took >= PIECE_MS) await letOthersGo(took);
  return result;
}

export async function inPieces<T>(steps: Generator<void, T, void>): Promise<T> {
  for (;;) {
    const step = await thenPause(() => {
      const until = performance.now() + PIECE_MS;
      let next = steps.next();
      while (!next.done && performance.now() < until) next = steps.next();
      return next;
    });
    if (step.done) return step.value;
  }
}

type Sized = { key: string; bytes: number };

/** The keys in order, cut wherever their bytes have reached `most`. */
export function portionsOf(sized: Sized[], most: number): string[][] {
  const portions: string[][] = [];
  let held = most;
  for (const { key, bytes } of sized) {
    if (held >= most) {
      portions.push([]);
      held = 0;
    }
    portions.at(-1)?.push(key);
    held += bytes;
  }
  return portions;
}

/** Reads rows a few megabytes at a time, since the embedded database answers nobody else during a statement. */
export async function inPortions<T>(sized: Sized[], read: (keys: string[]) => Promise<T[]>): Promise<T[]> {
  const all: T[] = [];
  for (const [index, keys] of portionsOf(sized, PORTION_BYTES).entries()) {
    if (index > 0) await letOthersGo(PORTION_PAUSE_MS);
    all.push(...(await read(keys)));
  }
  return all;
}
