// After a rollout of the saved documents, a fleet plan goes by what the runs read back. A tenant's own plan never does.
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { ok } from "../support/headgate.ts";
import { startCluster, startNats, startProxy, until } from "../support/nats.ts";
import { startPostgres } from "../support/postgres.ts";
import { newFleet, ordersWith, seen, startUnchecked } from "./support.ts";

const [postgres, nats] = await Promise.all([startPostgres(), startNats()]);
afterAll(() => Promise.all([postgres.stop(), nats.close()]));

const stream = (name, config = {}) => ({ kind: "stream", name, config });
const worker = (on, config = {}) => ({ kind: "consumer", stream: on, name: "worker", config });
const [ORDERS] = ordersWith().resources;
const BUCKETS = [
  { kind: "kv", name: "flags" },
  { kind: "object-store", name: "files" },
];

async function start(servers, size, resources) {
  const started = await startUnchecked(postgres);
  const { headgate, sql } = started;
  const fleet = await newFleet(headgate, servers, size, { resources });
  return {
    ...started,
    fleet,
    save: (resources) => ok(headgate.api.put(`/blueprints/${fleet.name}`, { resources })),
    async rollOut(plan?) {
      await sql("DELETE FROM empty_plans");
      await ok(fleet.apply(plan ?? (await fleet.plan()), { acknowledge: ["data-loss"] }));
      await until(async () => (await sql("SELECT FROM empty_plans")).length === size, "what the runs foresee", 10_000);
    },
  };
}

test.each([
  { on: "NATS 2.9", begin: () => startNats({ version: "2.9" }) },
  { on: "NATS 2.10", begin: () => startNats({ version: "2.10" }) },
  { on: "NATS 2.15", begin: () => startNats({ version: "2.15" }) },
])("on $on, it shows what a plan from scratch does, and works none out", async ({ begin }) => {
  const servers = await begin();
  onTestFinished(() => servers.close());
  const { fleet, plan, partOf, sql, save, rollOut } = await start(servers, 1, []);
  const [tenant] = fleet.tenants;
  await tenant.request("STREAM.CREATE.THEIRS", { name: "THEIRS" });
  const described = stream("ORDERS", { subjects: ["orders.>"], description: "new" });
  const source = { kind: "source", stream: "ALL", name: "orders", config: { name: "ORDERS" } };
  for (const resources of [
    [ORDERS, worker("ORDERS"), stream("AUDIT"), ...BUCKETS],
    [described, worker("ORDERS", { max_ack_pending: 7 }), stream("AUDIT"), worker("AUDIT"), ...BUCKETS],
    [described, worker("ORDERS", { max_ack_pending: 7 }), stream("AUDIT"), stream("ALL"), source, ...BUCKETS],
  ]) {
    await save(resources);
    await rollOut();
    await tenant.publish(3);
    const foreseen = await sql("SELECT body FROM empty_plans");
    const part = await partOf(await plan(), tenant);
    // A plan that is worked out stores a row of its own.
    expect(await sql("SELECT body FROM empty_plans")).toEqual(foreseen);
    expect(part.status).toBe("empty");
    expect(seen(part)).toEqual(seen(await tenant.plan()));
  }
});

test("it sees every edit since, to what the run wrote and to what it left alone", async () => {
  const edits = {
    written: (tenant) => tenant.byHand({ description: "by hand" }, "AUDIT"),
    untouched: (tenant) => tenant.byHand({ description: "by hand" }),
    writtenConsumer: (tenant) => tenant.request("CONSUMER.DELETE.AUDIT.worker"),
    untouchedConsumer: (tenant) => tenant.request("CONSUMER.DELETE.ORDERS.worker"),
    manifest: ({ path }) => ok(headgate.api.put(`${path}/manifests/more`, { resources: BUCKETS })),
  };
  const first = [ORDERS, worker("ORDERS")];
  const { headgate, fleet, plan, partOf, save, rollOut } = await start(nats, Object.keys(edits).length + 1, first);
  await rollOut();
  await save([...first, stream("AUDIT"), worker("AUDIT")]);
  const planned = await plan();
  // The run has no step for it, and so does not look.
  await fleet.tenants.at(-1).byHand({ description: "between the plan and its run" });
  await rollOut(planned);
  await Promise.all(Object.values(edits).map((edit, index) => edit(fleet.tenants[index])));

  const after = await plan();
  expect(after.tenants.ready).toBe(fleet.tenants.length);
  for (const tenant of fleet.tenants) expect(seen(await partOf(after, tenant))).toEqual(seen(await tenant.plan()));
});

test("it warns of a source that the run has added, and that does not copy", async () => {
  const { fleet, plan, partOf, save, rollOut } = await start(nats, 1, [ORDERS]);
  const [tenant] = fleet.tenants;
  await rollOut();
  // A younger stream's sources are given time to get in touch.
  await sleep(10_500);
  const sources = [{ name: "FAR", external: { api: "nowhere.API" } }];
  await save([stream("ORDERS", { ...ORDERS.config, sources })]);
  await rollOut();
  expect((await partOf(await plan(), tenant)).warnings).toMatchObject([{ code: "copy-stalled" }]);
});

test("a run that fails in part foresees nothing", async () => {
  const { fleet, plan, headgate } = await start(nats, 0, [ORDERS, stream("AUDIT")]);
  const proxy = await startProxy(nats, { byMessage: true });
  onTestFinished(() => proxy.close());
  const tenant = await fleet.add("far", { servers: [proxy.url] });
  proxy.intercept(async (sent) => {
    if (!sent.includes("STREAM.CREATE.AUDIT")) return "pass";
    await tenant.request("STREAM.CREATE.RIVAL", { name: "RIVAL", subjects: ["AUDIT"] });
    return "pass";
  });
  expect((await fleet.apply(await plan())).status).toBe(409);
  await tenant.request("STREAM.DELETE.RIVAL");
  // By then its row would have been stored.
  await headgate.restart();
  expect((await plan()).summary).toMatchObject({ create: 1, unchanged: 1 });
});

test("in a cluster it shows what a plan from scratch does", async () => {
  const cluster = await startCluster();
  onTestFinished(() => cluster.close());
  const { fleet, plan, partOf, rollOut } = await start(cluster, 1, [stream("A", { num_replicas: 3 }), worker("A")]);
  const [tenant] = fleet.tenants;
  await rollOut();
  expect(seen(await partOf(await plan(), tenant))).toEqual(seen(await tenant.plan()));
});

test("a check that finds changes ends what a run foresaw", async () => {
  const { headgate, fleet, sql, rollOut } = await start(nats, 1, [ORDERS]);
  await rollOut();
  await fleet.tenants[0].byHand({ description: "by hand" });
  await until(async () => (await ok(headgate.api.get("/fleet/status"))).items[0].drifted > 0, "its check");
  expect(await sql("SELECT key FROM empty_plans")).toEqual([{ key: "" }]);
});

test.each([
  {
    when: "a consumer has turned up since the listing",
    async arrange({ tenant, proxy, save }) {
      await save([ORDERS, { ...worker("ORDERS"), adopt: true }]);
      const byHand = { stream_name: "ORDERS", config: { durable_name: "worker", ack_policy: "explicit" } };
      let made: Promise<unknown> | undefined;
      proxy.intercept(async (sent) => {
        if (sent.includes("CONSUMER.INFO.ORDERS.worker"))
          made ??= tenant.request("CONSUMER.CREATE.ORDERS.worker", byHand);
        await made;
        return "pass";
      });
    },
  },
  {
    when: "a stream was last applied through another connection",
    async arrange({ headgate, tenant, save }) {
      await ok(headgate.api.put(`${tenant.path}/connections/other`, tenant.profile));
      await save([{ ...ordersWith({ description: "new" }).resources[0], connection: "other" }]);
    },
  },
])("a run foresees nothing where $when", async ({ arrange }) => {
  const { headgate, fleet, plan, partOf, sql, save, rollOut } = await start(nats, 1, [ORDERS]);
  const [tenant] = fleet.tenants;
  const proxy = await startProxy(nats, { byMessage: true });
  onTestFinished(() => proxy.close());
  await ok(headgate.api.put(`${tenant.path}/connections/default`, { ...tenant.profile, servers: [proxy.url] }));
  await rollOut();
  await arrange({ headgate, tenant, proxy, save });
  await sql("DELETE FROM empty_plans");
  await ok(fleet.apply(await plan()));
  // By then its row would have been stored.
  await sleep(1000);
  expect(await sql("SELECT FROM empty_plans WHERE body LIKE '%\"written\"%'")).toEqual([]);
  expect(seen(await partOf(await plan(), tenant))).toEqual(seen(await tenant.plan()));
});
