import { CASES } from "./cases/index.ts";
import { runChains } from "./support/chain.ts";
import { runCases } from "./support/runner.ts";

runCases(CASES, "2.15");
runChains("31-32", "2.15");
