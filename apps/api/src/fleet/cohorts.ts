interface Pace {
  size: number;
  most: number;
  /** Calls that share this set share `most`. */
  running?: Set<Promise<void>>;
  allStarted?(): void;
}

/**
 * Works on up to `most` items at once, and starts them `size` at a time, so that their batched calls fall together.
 * `p-map` starts an item as each one ends, and over whole cohorts would let one slow item hold the places of all.
 */
export async function inCohorts<T>(
  items: readonly T[],
  { size, most, running = new Set(), allStarted }: Pace,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const own: Promise<void>[] = [];
  const failures: unknown[] = [];

  for (let at = 0; at < items.length; at += size) {
    while (running.size > most - size) await Promise.race(running);
    if (failures.length > 0) break;
    for (const item of items.slice(at, at + size)) {
      const done: Promise<void> = work(item)
        .catch((error) => void failures.push(error))
        .then(() => void running.delete(done));
      running.add(done);
      own.push(done);
    }
  }
  allStarted?.();
  await Promise.all(own);
  if (failures.length > 0) throw failures[0];
}
