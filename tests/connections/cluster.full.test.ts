import { expect, onTestFinished, test } from "vitest";
import { draftOf } from "../engine/support/scene.ts";
import { ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { startCluster, until } from "../support/nats.ts";

const { api } = sharedHeadgate();

async function tenantOn(profile) {
  const path = `/tenants/${uniqueSlug()}`;
  await ok(api.put(path, {}));
  await ok(api.put(`${path}/connections/default`, profile));
  return { path, check: () => ok(api.post(`${path}/connections/default/check`)) };
}

test("check tells a cluster without a leader from one that is up", async () => {
  const cluster = await startCluster({ start: false });
  onTestFinished(() => cluster.close());
  const { check } = await tenantOn((await cluster.login()).profile);
  await cluster.nodes[2].start();
  await until(async () => (await check()).error?.code === "not-ready", "not-ready");
  await cluster.start();
  expect(await check()).toMatchObject({ ok: true, cluster: "test" });
});

test("a live import names a stream whose server is down", async () => {
  const cluster = await startCluster();
  onTestFinished(() => cluster.close());
  const account = await cluster.account();
  const { path } = await tenantOn(account.profile);
  await account.request("STREAM.CREATE.UP", { name: "UP", placement: { tags: ["node:2"] } });
  await account.request("STREAM.CREATE.DOWN", { name: "DOWN", placement: { tags: ["node:1"] } });
  await cluster.nodes[0].kill();
  const { manifest, warnings } = await until(() => ok(api.post(`${path}/import`, { format: "live" })), "a leader");
  expect(manifest.resources.map(({ name }) => name)).toEqual(["UP"]);
  expect(warnings).toMatchObject([{ code: "skipped", address: "stream/DOWN" }]);
});

test("a consumer whose server is down blocks what would lose it, and nothing else", async () => {
  const cluster = await startCluster();
  onTestFinished(() => cluster.close());
  const account = await cluster.account();
  const { path } = await tenantOn(account.profile);
  const orders = (config = {}) => ({ kind: "stream", name: "ORDERS", config: { num_replicas: 3, ...config } });
  await ok(api.post(`${path}/apply`, draftOf([orders()])));
  const theirs = await account.jsm.consumers.add("ORDERS", {
    durable_name: "theirs",
    ack_policy: "explicit",
    num_replicas: 1,
  });
  await cluster.nodes[Number(theirs.cluster.leader.slice(1)) - 1].kill();
  const silent = async () => (await account.request("CONSUMER.LIST.ORDERS")).missing?.includes("theirs");
  await until(silent, "a listing that lacks the consumer", 60_000);

  const plan = (...resources) => ok(api.post(`${path}/plans`, draftOf(resources)));
  const [deleting, replacing, migrating, adding] = await Promise.all([
    plan(),
    plan(orders({ storage: "memory" })),
    plan({ ...orders({ storage: "memory" }), onReplace: "migrate" }),
    plan(orders({ description: "new" }), { kind: "consumer", stream: "ORDERS", name: "ours" }),
  ]);
  const blocker = { code: "unreachable", address: "stream/ORDERS", detail: expect.stringContaining("theirs") };
  for (const { blockers } of [deleting, replacing, migrating]) expect(blockers).toMatchObject([blocker]);
  expect(adding.blockers).toEqual([]);
}, 120_000);
