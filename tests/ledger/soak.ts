// npm run ledger: rounds of chains on fresh seeds, for as long as asked.
import { randomInt } from "node:crypto";
import { appendFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { startHeadgate } from "../support/headgate.ts";
import { Figures } from "./figures.ts";
import { runRound, seedsFrom, startVictim } from "./round.ts";

const { values } = parseArgs({
  options: {
    minutes: { type: "string", default: "1" },
    seed: { type: "string", default: String(randomInt(1000, 1_000_000_000)) },
    chains: { type: "string", default: "8" },
    cluster: { type: "boolean", default: false },
    faults: { type: "boolean", default: false },
    recovery: { type: "boolean", default: false },
    out: { type: "string", default: "ledger-findings.log" },
    verbose: { type: "boolean", default: false },
  },
});

function numberOf(name: string, pattern: RegExp) {
  if (!pattern.test(values[name])) throw new Error(`--${name} is "${values[name]}". Give a number, such as 8.`);
  return Number(values[name]);
}

const end = Date.now() + numberOf("minutes", /^\d+(\.\d+)?$/) * 60_000;
const width = numberOf("chains", /^[1-9]\d*$/);
const first = numberOf("seed", /^\d+$/);
const replays = Boolean(process.env.HEADGATE_LEDGER_SEED);
const figures = new Figures();
let [next, found, interrupted] = [first, 0, false];
process.once("SIGINT", () => {
  interrupted = true;
});

const victim = values.faults ? await startVictim() : undefined;
const headgate = victim?.headgate ?? (await startHeadgate());
do {
  const seeds = seedsFrom(next, width);
  next += width;
  for (const { seed, findings, text } of await runRound({
    seeds,
    headgate,
    figures,
    cluster: values.cluster,
    recovery: values.recovery,
    victim,
  })) {
    if (replays || values.verbose) console.log(`${text}\n`);
    if (findings.length === 0) continue;
    found++;
    appendFileSync(values.out, `${text}\n\n`);
    console.log(`Seed ${seed}: ${[...new Set(findings.map(({ kind }) => kind))].join(", ")}`);
  }
  console.log(`Seeds ${seeds[0]} to ${seeds.at(-1)} are done.`);
} while (Date.now() < end && !replays && !interrupted);
await (victim ?? headgate).stop();

console.log(`\n${figures}\n`);
console.log(found > 0 ? `${found} chains found something. Their steps are in ${values.out}.` : "Nothing was found.");
process.exitCode = found > 0 ? 1 : 0;
