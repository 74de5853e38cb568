import { createHash } from "node:crypto";

export type Random = ReturnType<typeof randomOf>;

/** The same `keys` give the same draws. Each step has keys of its own, so that one draw more shifts no other step. */
export function randomOf(...keys: (string | number)[]) {
  let drawn = 0;
  const next = () => createHash("md5").update(`${keys} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  const pick = <T>(items: readonly T[]) => items[Math.floor(next() * items.length)];
  return {
    pick,
    chance: (share: number) => next() < share,
    weighted: <T>(items: readonly T[], weight: (item: T) => number) =>
      pick(items.flatMap((item) => Array<T>(weight(item)).fill(item))),
    shuffled: <T>(items: readonly T[]) =>
      items
        .map((item) => ({ item, rank: next() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}
