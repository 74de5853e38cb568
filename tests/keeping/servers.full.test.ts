import { afterAll, describe } from "vitest";
import { startCluster, startNats } from "../support/nats.ts";
import { migrationCases } from "./support/migration-cases.ts";
import { recoveryCases } from "./support/recovery-cases.ts";
import { trafficCases } from "./support/traffic-cases.ts";
import { trimmingCases } from "./support/trimming-cases.ts";
import { permissionCases, undoCases } from "./support/undo-cases.ts";

const servers = [
  { name: "NATS 2.9", nats: await startNats({ version: "2.9", accounts: 96 }) },
  { name: "NATS 2.10", nats: await startNats({ version: "2.10", accounts: 96 }) },
  { name: "a cluster", nats: await startCluster({ accounts: 96 }), base: { num_replicas: 3 } },
];
afterAll(() => Promise.all(servers.map(({ nats }) => nats.close())));

describe.each(servers)("$name", ({ nats, base }) => {
  describe.concurrent("undo", () => undoCases(nats, base));
  describe.concurrent("migration", () => migrationCases(nats, base));
  describe.concurrent("under traffic", () => trafficCases(nats, base));
  describe.concurrent("recovery", () => recoveryCases(nats, base));
  describe("a lower limit for each subject", () => trimmingCases(nats, base));
  describe("permissions", () => permissionCases(nats, base));
});
