import { afterAll, expect, test } from "vitest";
import { ok } from "../support/headgate.ts";
import { freePort, startNats, until } from "../support/nats.ts";
import { startOwnHeadgate } from "../support/postgres.ts";
import { newFleet, ordersWith } from "./support.ts";

const [nats, headgate] = await Promise.all([startNats(), startOwnHeadgate({ HEADGATE_DRIFT_INTERVAL: "1s" })]);
const { api } = headgate;
afterAll(() => Promise.all([nats.close(), headgate.kill()]));

const audited = async (slug, action) => (await ok(api.get(`/audit?tenant=${slug}&action=${action}`))).items;
const statusOf = (slug, wanted) =>
  until(async () => (await ok(api.get(`/fleet/status?search=${slug}`))).items.find(wanted), `the status of ${slug}`);

async function resolveDrift(tenant, address, paths, resolution) {
  const plan = await ok(api.post(`${tenant.path}/drift`, { address, paths, resolution }));
  await ok(api.post(`/plans/${plan.id}/apply`, { acknowledge: ["data-loss"] }));
  return plan;
}

test("the schedule finds drift unasked, once, and neither an outage nor an error clears it", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  await fleet.applyAll();
  const [tenant] = fleet.tenants;
  await tenant.byHand({ max_msgs: 5 });
  await until(async () => (await audited(tenant.slug, "drift.found")).length);
  expect(await statusOf(tenant.slug, ({ drifted }) => drifted)).toMatchObject({
    reachability: "reachable",
    drifted: 1,
    pending: 0,
    lastRun: { status: "succeeded" },
  });

  const connection = `${tenant.path}/connections/default`;
  await ok(api.put(connection, { ...tenant.profile, servers: [`nats://127.0.0.1:${await freePort()}`] }));
  expect((await statusOf(tenant.slug, ({ reachability }) => reachability === "unreachable")).drifted).toBe(1);
  expect(await audited(tenant.slug, "drift.cleared")).toEqual([]);

  await ok(api.put(`/blueprints/${fleet.name}`, ordersWith({ description: "${vars.unset}" })));
  const hidden = await statusOf(tenant.slug, ({ outdated }) => !outdated);
  expect(hidden).toMatchObject({ reachability: "unreachable", drifted: 1 });
  await ok(api.put(connection, tenant.profile));
  expect((await statusOf(tenant.slug, ({ reachability }) => reachability === "reachable")).drifted).toBe(1);

  await ok(api.put(`/blueprints/${fleet.name}`, ordersWith()));
  await ok(api.post(`${tenant.path}/apply`));
  await until(async () => (await audited(tenant.slug, "drift.cleared")).length);
  expect(await audited(tenant.slug, "drift.found")).toHaveLength(1);
});

test("each drifted field can be put back, taken over or ignored, and the manifest keeps its comments", async () => {
  const [tenant] = (await newFleet(headgate, nats, 1, { resources: [] })).tenants;
  const manifest = `${tenant.path}/manifests/main`;
  const yaml = "resources:\n  # Keep me.\n  - kind: stream\n    name: ORDERS\n    config:\n      max_age: 1h\n";
  await ok(api.put(manifest, yaml));
  await ok(api.post(`${tenant.path}/apply`));
  await tenant.byHand({ max_age: 7_200_000_000_000, max_msgs: 50, description: "${not.an.expression}", no_ack: true });

  await resolveDrift(tenant, "stream/ORDERS", ["no_ack"], "revert");
  await resolveDrift(tenant, "stream/ORDERS", ["max_age", "description"], "accept");
  expect((await tenant.plan()).changes[0].fields).toMatchObject([{ path: "max_msgs", drift: true }]);
  await resolveDrift(tenant, "stream/ORDERS", ["max_msgs"], "ignore");

  expect((await tenant.plan()).status).toBe("empty");
  const config = await tenant.config();
  expect([config.no_ack, config.max_msgs, config.description]).toEqual([undefined, 50, "${not.an.expression}"]);
  const { text } = await api.get(manifest, { accept: "application/yaml" });
  expect(text).toContain("# Keep me.");
  expect(text).toContain("max_age: 2h");
  const refused = await api.post(`${tenant.path}/drift`, {
    address: "stream/ORDERS",
    paths: ["max_age"],
    resolution: "revert",
  });
  expect(refused.body.errors).toMatchObject([{ pointer: "/paths/0" }]);
});

test("a blueprint's bucket takes a live value as the tenant's override", async () => {
  const fleet = await newFleet(headgate, nats, 1, {
    resources: [{ kind: "kv", name: "carts", config: { history: 2 } }],
  });
  await fleet.applyAll();
  const [tenant] = fleet.tenants;
  await tenant.byHand({ max_msgs_per_subject: 9, duplicate_window: 30_000_000_000 }, "KV_carts");

  await resolveDrift(tenant, "kv/carts", ["history"], "accept");
  await resolveDrift(tenant, "stream/KV_carts", ["duplicate_window"], "accept");
  expect((await ok(api.get(tenant.path))).overrides).toEqual({
    "kv/carts": { config: { history: 9 } },
    "stream/KV_carts": { config: { duplicate_window: "30s" } },
  });
  expect((await tenant.plan()).status).toBe("empty");
});

test("automatic repair puts drift back, but ships no waiting edit and takes no hazard", async () => {
  const risky = { kind: "stream", name: "RISKY", config: { max_msgs: 10 } };
  const fleet = await newFleet(headgate, nats, 2, {
    resources: [...ordersWith({ description: "ours" }).resources, risky],
  });
  await fleet.applyAll();
  const [opted, other] = fleet.tenants;
  const waiting = { "stream/ORDERS": { config: { description: "waiting", allow_direct: true } } };
  await ok(api.patch(opted.path, { autoRepair: true, overrides: waiting }));
  await opted.byHand({ max_msgs: 1000 }, "RISKY");
  for (const tenant of [other, opted]) await tenant.byHand({ description: "by hand" });

  await until(async () => (await opted.config()).description !== "by hand");
  expect(await opted.config()).toMatchObject({ description: "ours", allow_direct: false });
  expect((await opted.config("RISKY")).max_msgs).toBe(1000);
  await until(async () => (await audited(other.slug, "drift.found")).length);
  expect((await other.config()).description).toBe("by hand");
  const [run] = (await ok(api.get(`${opted.path}/runs`))).items;
  expect(run).toMatchObject({ author: "headgate", ref: "automatic repair" });
});

test("a consumer that was paused and resumed by hand reads as not paused", async () => {
  const withConsumer = (config) => ({
    resources: [...ordersWith().resources, { kind: "consumer", stream: "ORDERS", name: "billing", config }],
  });
  const end = "2100-01-01T00:00:00Z";
  const fleet = await newFleet(headgate, nats, 1, withConsumer({ pause_until: end }));
  await fleet.applyAll();
  const [tenant] = fleet.tenants;
  await tenant.jsm.consumers.resume("ORDERS", "billing");
  expect((await tenant.request("CONSUMER.INFO.ORDERS.billing")).config.pause_until).toMatch(/^1970/);
  expect((await tenant.plan()).changes[0].fields).toMatchObject([{ path: "pause_until", before: null, after: end }]);

  await resolveDrift(tenant, "consumer/ORDERS.billing", ["pause_until"], "accept");
  expect(JSON.stringify(await ok(api.get(tenant.path)))).not.toContain("1970-");
  expect((await tenant.plan()).status).toBe("empty");

  // The same time in a definition, as an import may have written it.
  const other = await newFleet(headgate, nats, 1, withConsumer({ pause_until: "1970-01-01T00:00:00Z" }));
  await other.applyAll();
  expect((await other.plan()).status).toBe("empty");
});
