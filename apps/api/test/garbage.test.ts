import { expect, test } from "vitest";
import { releasing } from "../src/platform/garbage.ts";

test("a large chunk is freed once the next is asked for, unless it shares its memory", async () => {
  const whole = new Uint8Array(200_000).fill(7);
  const chunks = [new Uint8Array(100_000).fill(7), whole.subarray(0, 100_000), new Uint8Array(10).fill(7)];
  const source = async function* () {
    yield* chunks;
  };
  const seen = [];
  for await (const chunk of releasing(source())) seen.push([chunk.length, chunk.at(-1)]);
  expect(seen).toEqual([100_000, 100_000, 10].map((length) => [length, 7]));
  expect([...chunks, whole].map(({ length }) => length)).toEqual([0, 100_000, 10, 200_000]);
});
