import { expect, onTestFinished, test } from "vitest";
import { newTenant } from "../../accounts/support.ts";
import { sharedHeadgate } from "../../support/headgate.ts";
import { startOperator } from "../../support/operator.ts";
import { AccountChain, SEEDS_FOR_EVERY_FIELD } from "./chain.ts";

const FIRST = Number(process.env.HEADGATE_LEDGER_SEED ?? 1);

test("no change to an account cuts a client off, loses a message or revives a credential unannounced", async () => {
  const [{ api }, nats] = [sharedHeadgate(), await startOperator()];
  onTestFinished(nats.close);
  const operator = await nats.register(api);
  const chains = [];
  for (let seed = FIRST; seed < FIRST + SEEDS_FOR_EVERY_FIELD; seed++)
    chains.push(new AccountChain(seed, api, nats, await newTenant(api, nats, operator)));
  await Promise.all(chains.map((chain) => chain.run()));

  const found = chains.filter(({ findings }) => findings.length > 0);
  expect(found.map(({ seed, findings, story }) => [`Seed ${seed}`, ...findings, ...story].join("\n"))).toEqual([]);
  const total = (name) => chains.reduce((sum, { figures }) => sum + figures[name], 0);
  const figures = Object.fromEntries(Object.keys(chains[0].figures).map((name) => [name, total(name)]));
  console.log(figures);
  expect(Object.values(figures)).not.toContain(0);
});
