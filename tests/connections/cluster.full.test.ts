import { expect, onTestFinished, test } from "vitest";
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
