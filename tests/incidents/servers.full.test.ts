import { afterAll, describe } from "vitest";
import { startCluster, startNats } from "../support/nats.ts";
import { actionCases } from "./cases.ts";

const servers = [
  { name: "NATS 2.9", nats: await startNats({ version: "2.9" }) },
  { name: "NATS 2.10", nats: await startNats({ version: "2.10" }) },
  { name: "a cluster", nats: await startCluster(), base: { num_replicas: 3 } },
];
afterAll(() => Promise.all(servers.map(({ nats }) => nats.close())));

describe.concurrent.each(servers)("$name", ({ nats, base }) => actionCases(nats, base));
