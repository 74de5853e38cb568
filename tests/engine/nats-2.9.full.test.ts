import { CASES } from "./cases/index.ts";
import { runChains } from "./support/chain.ts";
import { runCases } from "./support/runner.ts";

await runCases(CASES, "2.9");
runChains("11-13", "2.9");
