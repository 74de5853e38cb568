import { runChains } from "./support/chain.ts";

runChains("1-4");
