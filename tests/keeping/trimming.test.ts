import { afterAll } from "vitest";
import { startNats } from "../support/nats.ts";
import { trimmingCases } from "./support/trimming-cases.ts";

const nats = await startNats({ accounts: 12 });
afterAll(() => nats.close());

trimmingCases(nats);
