import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

interface Waiting<I, O> {
  input: I;
  resolve(output: O): void;
  reject(error: unknown): void;
}

export interface BatchOptions {
  most?: number;
  /** A batch that is not full starts no sooner than this after the last one did. */
  gapMs?: number;
}

/**
 * Joins calls that overlap into one call of `run`, which gives an output for each input. A lone call
 * waits for nothing, and a thousand tenants cost the database a few round trips instead of a thousand.
 */
export function batched<I, O>(
  run: (inputs: I[]) => Promise<O[]>,
  { most = 200, gapMs = 0 }: BatchOptions = {},
): (input: I) => Promise<O> {
  const waiting: Waiting<I, O>[] = [];
  let busy = false;
  let nextAt = 0;

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      const early = nextAt - performance.now();
      if (early > 0 && waiting.length < most) await sleep(early);
      nextAt = performance.now() + gapMs;
      const batch = waiting.splice(0, most);
      try {
        const outputs = await run(batch.map(({ input }) => input));
        for (const [index, { resolve }] of batch.entries()) resolve(outputs[index] as O);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
      // Lets the callers that were just answered line up for the next batch.
      await nextTurn();
    }
    busy = false;
  }

  return (input) =>
    new Promise((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      if (!busy) setImmediate(drain);
      busy = true;
    });
}
