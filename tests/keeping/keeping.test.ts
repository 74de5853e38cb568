import { afterAll, describe } from "vitest";
import { startNats } from "../support/nats.ts";
import { migrationCases } from "./support/migration-cases.ts";
import { recoveryCases } from "./support/recovery-cases.ts";
import { trafficCases } from "./support/traffic-cases.ts";
import { permissionCases, undoCases } from "./support/undo-cases.ts";

const nats = await startNats({ accounts: 96 });
afterAll(() => nats.close());

describe.concurrent("undo", () => undoCases(nats));
describe.concurrent("migration", () => migrationCases(nats));
describe.concurrent("under traffic", () => trafficCases(nats));
describe.concurrent("recovery", () => recoveryCases(nats));
describe("permissions", () => permissionCases(nats));
