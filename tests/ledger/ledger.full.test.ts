import { expect, onTestFinished, test } from "vitest";
import { sharedHeadgate } from "../support/headgate.ts";
import { SEEDS_FOR_EVERY_FIELD } from "./chain.ts";
import { ACTIONS, Figures } from "./figures.ts";
import { expectClean, runRound, seedsFrom, startVictim } from "./round.ts";
import { FAULTS } from "./world.ts";

const [FIRST, WIDTH] = [101, 6];
const figures = new Figures();

test("on a cluster", async () => {
  expectClean(await runRound({ seeds: seedsFrom(FIRST, WIDTH), headgate: sharedHeadgate(), figures, cluster: true }));
});

test("with Headgate killed between writes, and NATS stopped between a write and its reply", async () => {
  const victim = await startVictim();
  onTestFinished(victim.stop);
  expectClean(await runRound({ seeds: seedsFrom(FIRST + WIDTH, WIDTH), headgate: victim.headgate, figures, victim }));
  expect(Object.keys(figures.faults).sort(), "the faults that struck").toEqual([...FAULTS].sort());
});

test("on one server, until every field and action has had its turn", async () => {
  const seeds = seedsFrom(FIRST + 2 * WIDTH, SEEDS_FOR_EVERY_FIELD - 2 * WIDTH);
  const results = [];
  while (seeds.length > 0) {
    results.push(...(await runRound({ seeds: seeds.splice(0, 2 * WIDTH), headgate: sharedHeadgate(), figures })));
  }
  console.log(`${figures}`);
  expectClean(results);
  expect(figures.fieldsNot("drawn")).toEqual([]);
  expect(Object.keys(figures.actions).sort()).toEqual([...ACTIONS].sort());
});
