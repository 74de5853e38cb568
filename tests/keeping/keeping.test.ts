import { afterAll, describe } from "vitest";
import { startNats } from "../support/nats.ts";
import { migrationCases } from "./support/migration-cases.ts";
import { permissionCases, undoCases } from "./support/undo-cases.ts";

const nats = await startNats();
afterAll(() => nats.close());

describe.concurrent("undo", () => undoCases(nats));
describe.concurrent("migration", () => migrationCases(nats));
describe("permissions", () => permissionCases(nats));
