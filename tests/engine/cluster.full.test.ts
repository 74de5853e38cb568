// The newest NATS, as a cluster. `npm test` runs the same cases on one server of it.
import { CASES } from "./cases/index.ts";
import { runCases } from "./support/runner.ts";

await runCases(CASES, undefined, true);
