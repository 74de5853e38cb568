import { CASES } from "./cases/index.ts";
import { runChains } from "./support/chain.ts";
import { runCases } from "./support/runner.ts";

await runCases(CASES, "2.10");
runChains("21-23", "2.10");
