/**
 * Works on up to `most` items at once, and starts them `size` at a time, so that their batched calls fall together.
 * `p-map` starts an item as each one ends, and over whole cohorts would let one slow item hold the places of all.
 */
export async function inCohorts<T>(
  items: readonly T[],
  { size, most }: { size: number; most: number },
  work: (item: T) => Promise<void>,
): Promise<void> {
  const running = new Set<Promise<void>>();
  const failures: unknown[] = [];

  for (let at = 0; at < items.length && failures.length === 0; at += size) {
    for (const item of items.slice(at, at + size)) {
      const done: Promise<void> = work(item)
        .catch((error) => void failures.push(error))
        .then(() => void running.delete(done));
      running.add(done);
    }
    while (running.size > most - size) await Promise.race(running);
  }
  await Promise.all(running);
  if (failures.length > 0) throw failures[0];
}
