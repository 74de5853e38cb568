import { afterAll } from "vitest";
import { startOperator } from "../support/operator.ts";
import { lifeCases } from "./life-cases.ts";

const nats = await startOperator();
afterAll(() => nats.close());

await lifeCases(nats);
