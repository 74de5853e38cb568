import { setImmediate as nextTurn } from "node:timers/promises";
import { isDatabaseDown } from "./database.ts";

interface Waiting<I, O> {
  input: I;
  resolve(output: O): void;
  reject(error: unknown): void;
}

export interface BatchOptions<I> {
  /** A batch is full at this weight. */
  most?: number;
  weigh?(input: I): number;
  /** A batch that is not full starts no sooner than this after the last one did. */
  gapMs?: number;
  /** How many callers there are. Once all of them wait, the gap would gather no more. */
  callers?(): number;
}

/**
 * Joins calls that overlap into one call of `run`, which gives an output for each input. A thousand
 * tenants then cost the database a few round trips instead of a thousand. A call of `run` that throws must
 * have changed nothing: its inputs are tried again in halves, so that only the one at fault fails.
 */
export function batched<I, O>(
  run: (inputs: I[]) => Promise<O[]>,
  { most = 200, weigh = () => 1, gapMs = 0, callers = () => Number.POSITIVE_INFINITY }: BatchOptions<I> = {},
): (input: I) => Promise<O> {
  const waiting: Waiting<I, O>[] = [];
  let busy = false;
  let nextAt = 0;
  let endGap = () => {};
  const allWait = () => waiting.length >= callers();

  /** How many of those that wait make a full batch, if they do. */
  function fullAt(): number | undefined {
    let weight = 0;
    for (const [index, { input }] of waiting.entries()) {
      weight += weigh(input);
      if (weight >= most) return index + 1;
    }
    return undefined;
  }

  async function gap(ms: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      endGap = resolve;
      timer = setTimeout(resolve, ms);
    });
    clearTimeout(timer);
  }

  async function answer(batch: Waiting<I, O>[]): Promise<void> {
    try {
      const outputs = await run(batch.map(({ input }) => input));
      for (const [index, { resolve }] of batch.entries()) resolve(outputs[index] as O);
    } catch (error) {
      // A lost connection is nobody's fault, and the statement may have been committed.
      if (batch.length === 1 || isDatabaseDown(error)) for (const { reject } of batch) reject(error);
      else for (const half of [batch.splice(0, batch.length >> 1), batch]) await answer(half);
    }
  }

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      const early = nextAt - performance.now();
      if (early > 0 && !fullAt() && !allWait()) await gap(early);
      nextAt = performance.now() + gapMs;
      await answer(waiting.splice(0, fullAt() ?? waiting.length));
      // Lets the callers that were just answered line up for the next batch.
      await nextTurn();
    }
    busy = false;
  }

  return (input) =>
    new Promise((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      if (allWait()) endGap();
      if (!busy) setImmediate(drain);
      busy = true;
    });
}
