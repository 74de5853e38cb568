import { expect, onTestFinished, test } from "vitest";
import { sharedHeadgate } from "../../support/headgate.ts";
import { startNats } from "../../support/nats.ts";
import { seedsFrom } from "../round.ts";
import { runActions } from "./chain.ts";

test.each([undefined, "2.10"])(
  "random actions under traffic, on a line that breaks, do only what they said (%s)",
  async (version) => {
    const nats = await startNats({ version });
    onTestFinished(() => nats.close());
    const chains = seedsFrom(1, 6).map((seed) => runActions(seed, nats, sharedHeadgate().api));
    await Promise.allSettled(chains);
    const applied = await Promise.all(chains);
    expect(applied.flat()).toEqual(expect.arrayContaining(["purge", "delete-message", "reset"]));
  },
);
