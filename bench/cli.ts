// How long the command takes to start, beside Node itself. The rounds take turns, so that each meets the same load.
import { execFileSync } from "node:child_process";
import { headgateCommand, temporaryFolder } from "../tests/support/headgate.ts";
import { median, milliseconds, ratio } from "./measure.ts";

const ROUNDS = 31;
const command = await headgateCommand();
const cwd = temporaryFolder();
// A variable such as NODE_EXTRA_CA_CERTS would slow the baseline, and flatter the ratios.
const node = async (args: string[]) => execFileSync(process.execPath, args, { cwd, env: {} });
await node([command, "init"]);

const cases = [
  { name: "baseline: node -e 0", args: ["-e", "0"] },
  { name: "headgate --help", args: [command, "--help"] },
  { name: "headgate validate", args: [command, "validate", "streams.yaml"] },
].map((each) => ({ ...each, times: [] as number[] }));
for (let round = 0; round < ROUNDS; round++) {
  for (const { args, times } of cases) times.push(await milliseconds(() => node(args)));
}

const baseline = median(cases[0]?.times ?? []);
console.table(
  cases.map(({ name, times }) => ({
    command: name,
    "median (ms)": Math.round(median(times)),
    "times the baseline": ratio(median(times), baseline),
  })),
);
