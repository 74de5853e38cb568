// The newest NATS, as a cluster. `npm test` runs the same cases on one server of it.
import { SERIES } from "@headgate/nats-server";
import { CASES } from "./cases/index.ts";
import { runCases } from "./support/runner.ts";

runCases(CASES, process.env.HEADGATE_TEST_NATS || SERIES[0], true);
