import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { Cohorts } from "../src/fleet/cohorts.ts";
import { batched } from "../src/platform/batched.ts";

test("a batch is full at its weight, and each caller gets its own output", async () => {
  const batches = [];
  const double = batched(
    async (inputs) => {
      batches.push(inputs);
      return inputs.map((input) => input * 2);
    },
    { most: 10, weigh: (input) => input },
  );
  expect(await Promise.all([4, 7, 30, 1, 2].map(double))).toEqual([8, 14, 60, 2, 4]);
  expect(batches).toEqual([[4, 7], [30], [1, 2]]);
});

test("a batch waits out its gap only while a caller is missing", async () => {
  const batches = [];
  const send = batched(
    async (inputs) => {
      batches.push(inputs);
      return inputs;
    },
    { gapMs: 3_600_000, callers: () => 2 },
  );
  await send("first");
  const early = send("early");
  await nextTurn().then(nextTurn).then(nextTurn);
  expect(batches).toEqual([["first"]]);
  await Promise.all([early, send("late")]);
  await Promise.all(["a", "b"].map(send));
  expect(batches).toEqual([["first"], ["early", "late"], ["a", "b"]]);
});

test("a cohort starts once there is room for all of it, and a slow item holds only its own place", async () => {
  const ends = [];
  const cohorts = new Cohorts({ size: 2, mostQuick: 4, slowMs: 60_000, most: 8 });
  const all = cohorts.run([...Array(7).keys()], () => new Promise((end) => ends.push(end)));
  const startedAfter = async (...ended) => {
    for (const index of ended) ends[index]();
    await nextTurn();
    return ends.length;
  };
  expect([await startedAfter(), await startedAfter(1), await startedAfter(2), await startedAfter(3, 4)]).toEqual([
    4, 4, 6, 7,
  ]);
  await startedAfter(0, 5, 6);
  await all;
});

test("slow items let further cohorts start, up to the limit on all", async () => {
  const ends = [];
  const cohorts = new Cohorts({ size: 2, mostQuick: 2, slowMs: 1, most: 6 });
  const all = cohorts.run([...Array(8).keys()], () => new Promise((end) => ends.push(end)));
  expect(ends).toHaveLength(2);
  await expect.poll(() => ends.length).toBe(6);
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect(ends).toHaveLength(6);
  for (const end of ends) end();
  await expect.poll(() => ends.length).toBe(8);
  for (const end of ends) end();
  await all;
});

test("after a failure no cohort starts, and those under way end first", async () => {
  const ended = [];
  const work = async (item) => {
    if (item === 0) throw new Error("The database is away.");
    await nextTurn();
    ended.push(item);
  };
  const cohorts = new Cohorts({ size: 2, mostQuick: 2, slowMs: 60_000, most: 2 });
  await expect(cohorts.run([0, 1, 2, 3], work)).rejects.toThrow("away");
  expect(ended).toEqual([1]);
});

test("a batch that the database's absence fails is not sent again, since it may have been committed", async () => {
  let calls = 0;
  const send = batched(async () => {
    calls++;
    throw new Error("Connection terminated unexpectedly");
  });
  const outcomes = await Promise.allSettled([1, 2, 3].map(send));
  expect([calls, ...outcomes.map(({ status }) => status)]).toEqual([1, "rejected", "rejected", "rejected"]);
});
