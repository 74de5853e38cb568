import { expect, test } from "vitest";
import { rolloutProgress } from "../src/fleet/rollout-progress.ts";

/** A rollout of `size` tenants, of which one more has succeeded at each count. */
function rolloutOf(size: number, alone = 0) {
  let counts = 0;
  const tx = { $queryRaw: async () => [{ status: "succeeded", count: ++counts }] };
  const options = JSON.stringify({
    format: 1,
    waves: [Array(size).fill("slug")],
    skipped: {},
    untouched: Array(alone).fill("slug"),
  });
  const row = { id: `of-${size}`, status: "running", wave: 0, author: "{}", createdAt: new Date(), options };
  return async (changes = {}) => (await rolloutProgress(tx, { ...row, ...changes })).progress.done;
}

test("a small rollout's runs are counted at each look", async () => {
  const done = rolloutOf(2000);
  expect([await done(), await done()]).toEqual([1, 2]);
});

test("a large rollout's count is kept, but never past its wave or its end", async () => {
  const done = rolloutOf(200_000);
  expect([await done(), await done()]).toEqual([1, 1]);
  expect([await done({ wave: 1 }), await done({ wave: 1, status: "succeeded" })]).toEqual([2, 3]);
});

test("tenants that it leaves alone make a rollout large too", async () => {
  const done = rolloutOf(10, 200_000);
  expect([await done(), await done()]).toEqual([1, 1]);
});
