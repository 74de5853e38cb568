import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { startOperator } from "../support/operator.ts";
import { lifeCases } from "./life-cases.ts";
import { account, newTenant, stream, user } from "./support.ts";

describe.each([
  ["NATS 2.10", { version: "2.10" }],
  ["a cluster", { nodes: 3 }],
])("on %s", async (_, options) => {
  const nats = await startOperator(options);
  afterAll(() => nats.close());
  await lifeCases(nats);
});

test("NATS 2.10.27 is never sent a JWT that would close its streams' own clients", async () => {
  const [{ api }, nats] = [sharedHeadgate(), await startOperator({ version: "2.10" })];
  onTestFinished(nats.close);
  const acme = await newTenant(api, nats, await nats.register(api));
  const resources = [account({ conn: 4 }), user(), stream("A"), stream("B"), stream("C")];
  await acme.deploy(resources);
  const [client, { id }] = [await acme.logIn(), await acme.issue()];
  const { blockers } = await acme.plan([...resources, user({}, "other")]);
  expect(blockers).toMatchObject([{ code: "unsupported", detail: expect.stringContaining("limits.conn to 8") }]);
  await ok(api.delete(`${acme.path}/credentials/${id}`));
  for (const subject of ["a.x", "b.x", "c.x"]) await client.js.publish(subject);
  expect((await acme.plan()).changes).toMatchObject([{ fields: [{ path: "limits.conn", before: 16, drift: true }] }]);
});

test("on NATS 2.9, an account is made, changed and removed", async () => {
  const [{ api }, nats] = [sharedHeadgate(), await startOperator({ version: "2.9" })];
  onTestFinished(nats.close);
  const acme = await newTenant(api, nats, await nats.register(api));
  await acme.deploy([account({ conn: 20 }), user(), stream()]);
  await acme.deploy([account({ conn: 30, disk_storage: "1MiB" }), user({ subs: 9 }), stream()]);
  await (await acme.logIn()).js.publish("orders.new");
  expect(await acme.credentials()).toMatchObject([{ connections: 1 }]);
  await acme.deploy([]);
  expect(await nats.accountKeys()).toEqual([nats.systemKey]);
});
