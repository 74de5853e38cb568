import pLimit, { type LimitFunction } from "p-limit";

/** A limit that is made when it is first used. Making one is slow, and most of a rollout's runs need none. */
export function lazyLimit(concurrency: number): <T>(work: () => Promise<T>) => Promise<T> {
  let limit: LimitFunction | undefined;
  return (work) => {
    limit ??= pLimit(concurrency);
    return limit(work);
  };
}
