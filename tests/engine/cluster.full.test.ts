import { SERIES } from "@headgate/nats-server";
import { CASES } from "./cases/index.ts";
import { runCases } from "./support/runner.ts";

runCases(CASES, process.env.HEADGATE_TEST_NATS || SERIES[0], true);
