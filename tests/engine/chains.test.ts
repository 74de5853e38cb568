import { expect, test } from "vitest";
import { runChain } from "./support/chain.ts";
import { useScenes } from "./support/runner.ts";

const open = useScenes();
const LENGTH = 15;

// For a longer search: HEADGATE_TEST_SEEDS=100-500, with HEADGATE_TEST_NATS for another version.
const [first, last] = (process.env.HEADGATE_TEST_SEEDS ?? "1-4").split("-").map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index);

test.concurrent.for(seeds)(
  "random manifests are blocked or converge, and lose nothing unannounced: seed %i",
  async (seed) => {
    expect(await runChain(await open(), seed, LENGTH)).toBeGreaterThan(0);
  },
);
