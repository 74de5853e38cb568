import { afterAll, describe } from "vitest";
import { startCluster, startNats } from "../support/nats.ts";
import { onlineCases } from "./support/online-cases.ts";
import { tenantMoveCases } from "./support/tenant-move-cases.ts";

const [old, older, own, cluster] = await Promise.all([
  startNats({ version: "2.15" }),
  startNats({ version: "2.10" }),
  startNats({ version: "2.15" }),
  startCluster({ version: "2.15", accounts: 16 }),
]);
afterAll(() => Promise.all([old, older, own, cluster].map((nats) => nats.close())));

describe.concurrent("between two servers", () => onlineCases(old, own));
describe.concurrent("from NATS 2.10", () => onlineCases(older, own));
describe.concurrent("into a cluster", () => onlineCases(old, cluster, { num_replicas: 3 }));
describe.concurrent("a whole tenant", () => tenantMoveCases(old, own));
