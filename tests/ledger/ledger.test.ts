import { expect, test } from "vitest";
import { sharedHeadgate } from "../support/headgate.ts";
import { Figures } from "./figures.ts";
import { expectClean, runRound, seedsFrom } from "./round.ts";

test("random changes under traffic lose no message unannounced", async () => {
  const figures = new Figures();
  const results = await runRound({ seeds: seedsFrom(1, 8), headgate: sharedHeadgate(), figures });
  console.log(`${figures}`);
  expectClean(results);
  expect(figures.changes.applied).toBeGreaterThan(figures.changes.drawn / 3);
  expect(figures.messages.acknowledged).toBeGreaterThan(0);
});
