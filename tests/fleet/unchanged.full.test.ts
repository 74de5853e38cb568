// A fleet plan spares the work for tenants that are as they were. It must still see all that a plan from scratch does.
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { account, newTenant, publish, stream, user } from "../accounts/support.ts";
import { ok } from "../support/headgate.ts";
import { startNats, startProxy, until } from "../support/nats.ts";
import { startOperator } from "../support/operator.ts";
import { startPostgres } from "../support/postgres.ts";
import { newFleet, ordersWith, seen, startUnchecked } from "./support.ts";

const [postgres, nats] = await Promise.all([startPostgres(), startNats()]);
afterAll(() => Promise.all([postgres.stop(), nats.close()]));

const WORKER = { kind: "consumer", stream: "ORDERS", name: "worker" };
const BLUEPRINT = { resources: [...ordersWith().resources, WORKER] };

const start = () => startUnchecked(postgres);

test("after a start, each tenant's part is what its own plan shows", async () => {
  const { headgate, plan, partOf } = await start();
  const edits = {
    traffic: (tenant) => tenant.publish(3),
    stream: (tenant) => tenant.byHand({ description: "by hand" }),
    owner: (tenant) => tenant.byHand({ metadata: {} }),
    consumer: (tenant) => tenant.request("CONSUMER.DELETE.ORDERS.worker"),
    manifest: ({ path }) => ok(headgate.api.put(`${path}/manifests/more`, { resources: [{ kind: "kv", name: "a" }] })),
    password: ({ path, profile }) =>
      ok(headgate.api.put(`${path}/connections/default`, { ...profile, auth: { ...profile.auth, password: "wrong" } })),
  };
  const fleet = await newFleet(headgate, nats, Object.keys(edits).length, BLUEPRINT);
  await fleet.applyAll();
  expect((await plan()).status).toBe("empty");
  await Promise.all(Object.values(edits).map((edit, index) => edit(fleet.tenants[index])));
  await headgate.restart();

  const after = await plan();
  const parts = await Promise.all(fleet.tenants.map((tenant) => partOf(after, tenant)));
  expect(parts.map(({ status }) => status)).toEqual(["empty", "ready", "ready", "ready", "ready", "blocked"]);
  for (const [index, { path }] of fleet.tenants.entries())
    expect(seen(parts[index])).toEqual(seen(await ok(headgate.api.post(`${path}/plans`))));

  await ok(headgate.api.patch(fleet.tenants[0].path, { name: "Renamed" }));
  expect((await partOf(after, fleet.tenants[0])).status).toBe("stale");
});

test("a check's empty plan serves a replica that has not read the tenant, until a policy is saved", async () => {
  const { headgate, plan, partOf, sql } = await start();
  const fleet = await newFleet(headgate, nats, 1, BLUEPRINT);
  await fleet.applyAll();
  await until(async () => !(await ok(headgate.api.get("/fleet/status"))).items[0].outdated, "its check");
  await headgate.stop();
  // Whoever read the records would now fail.
  await sql("ALTER TABLE managed_records RENAME COLUMN tenant_id TO hidden");
  await headgate.restart();
  expect(await plan()).toMatchObject({ status: "empty", summary: { unchanged: 2 } });

  await sql("ALTER TABLE managed_records RENAME COLUMN hidden TO tenant_id");
  const rules = [{ name: "never", require: "false", message: "No." }];
  const drafted = await plan({ draft: { policies: { strict: { rules } } } });
  expect((await partOf(drafted, fleet.tenants[0])).warnings).toContainEqual(
    expect.objectContaining({ code: "policy" }),
  );
  await ok(headgate.api.put("/policies/strict", { rules }));
  for (const _ of ["worked out", "kept"]) {
    await headgate.restart();
    expect((await partOf(await plan(), fleet.tenants[0])).warnings).toMatchObject([
      { code: "policy" },
      { code: "policy" },
    ]);
  }
});

test("a server that has fallen silent is waited for once, and never reads as unchanged", async () => {
  const { headgate, plan } = await start();
  const [fleet, proxy] = [await newFleet(headgate, nats, 0), await startProxy(nats, { byMessage: true })];
  onTestFinished(() => proxy.close());
  await fleet.add("far", { servers: [proxy.url] });
  await fleet.applyAll();
  expect((await plan()).status).toBe("empty");
  await headgate.restart();
  let listings = 0;
  proxy.intercept((sent) => (sent.includes("STREAM.LIST") && ++listings ? "drop" : "pass"));
  expect((await plan()).groups).toMatchObject([{ blockers: [{ code: "unreachable" }] }]);
  expect(listings).toBe(1);
});

test.each([
  { version: "2.10", nodes: 1 },
  { version: "2.15", nodes: 1 },
  { version: "2.15", nodes: 3 },
])(
  "under an operator, $nodes of NATS $version show an unchanged account without a login, and any edit",
  async (options) => {
    const [{ headgate, plan }, servers] = await Promise.all([start(), startOperator(options)]);
    const proxy = await startProxy(servers.nodes[0], { byMessage: true });
    onTestFinished(() => Promise.all([proxy.close(), servers.close()]));
    await ok(headgate.api.put("/operators/main", { ...servers.document, servers: [proxy.url] }));
    const tenant = await newTenant(headgate.api, servers, "main");
    await tenant.deploy([account(), user(), stream("ORDERS", { num_replicas: options.nodes }), WORKER]);
    const client = await tenant.logIn();
    const sent: string[] = [];
    proxy.intercept((message) => void sent.push(message));

    async function expectEmptyByMonitoring() {
      expect((await plan()).status).toBe("empty");
      const calls = () => sent.filter((message) => message.includes("$JS.API"));
      // While a cluster's server is late or has no leader, a plan rightly asks the account itself.
      for (let plans = options.nodes; plans > 0; plans--) {
        await publish(client, "orders.new", 2);
        sent.length = 0;
        expect((await plan()).status).toBe("empty");
        if (calls().length === 0) break;
      }
      expect(calls()).toEqual([]);
      expect(sent.filter((message) => message.includes(".JSZ"))).toHaveLength(1);
    }
    const edits = [
      () => client.jsm.streams.update("ORDERS", { description: "by hand" }),
      () => client.jsm.consumers.update("ORDERS", "worker", { max_ack_pending: 7 }),
      () => client.jsm.consumers.delete("ORDERS", "worker"),
    ];
    for (const edit of edits) {
      await expectEmptyByMonitoring();
      await edit();
      expect((await plan()).tenants.ready).toBe(1);
      await tenant.deploy();
    }
    await expectEmptyByMonitoring();
    await headgate.restart();
    await expectEmptyByMonitoring();

    if (options.nodes === 1) return;
    await Promise.all(servers.nodes.slice(1).map((node) => node.kill()));
    // If the one that is left is the leader, it answers rightly until it finds that it has no quorum.
    await expect.poll(async () => (await plan()).groups, { timeout: 40_000 }).toMatchObject([{ status: "blocked" }]);
  },
);

test("under an operator, a replica that has not read a tenant sees what has changed about its account", async () => {
  const [{ headgate, plan, partOf, sql }, servers] = await Promise.all([start(), startOperator()]);
  onTestFinished(() => servers.close());
  await ok(headgate.api.put("/operators/main", servers.document));
  const tenants = await Promise.all([0, 1, 2].map(() => newTenant(headgate.api, servers, "main")));
  const [, rolledBack, revoked] = tenants;
  await rolledBack.deploy([account({ conn: 50 }), user(), stream()]);
  const earlier = await servers.jwtOf(await rolledBack.key());
  for (const tenant of tenants) await tenant.deploy([account({ conn: 60 }), user(), stream()]);
  const { id } = await revoked.issue();
  expect((await plan()).status).toBe("empty");

  await servers.push(earlier);
  // As if Headgate had stopped between storing a revocation and sending it.
  await sql(`UPDATE credentials SET revoked_at = now() WHERE id = '${id}'`);
  await headgate.restart();
  const after = await plan();
  const parts = await Promise.all(tenants.map((tenant) => partOf(after, tenant)));
  expect(parts.map(({ changes }) => changes.flatMap(({ fields }) => fields.map(({ path }) => path)))).toEqual([
    [],
    ["limits.conn"],
    ["missingRevocations"],
  ]);
});

test("under an operator, a server that is just back does not hide the edits that it has missed", async () => {
  const [{ headgate, plan }, servers] = await Promise.all([start(), startOperator({ nodes: 3 })]);
  onTestFinished(() => servers.close());
  const [stays, , away] = servers.nodes;
  await ok(headgate.api.put("/operators/main", { ...servers.document, servers: [stays.url] }));
  const edits = [
    ({ streams }) => streams.update("ORDERS", { description: "by hand" }),
    ({ consumers }) => consumers.update("ORDERS", "worker", { max_ack_pending: 7 }),
    // A try whose answer was lost may have deleted it.
    ({ consumers }) => consumers.delete("ORDERS", "worker").catch(({ name }) => name === "ConsumerNotFoundError"),
  ];
  const editors = [];
  for (const edit of [...edits, ...edits, ...edits]) {
    const tenant = await newTenant(headgate.api, servers, "main");
    await tenant.deploy([account(), user(), stream("ORDERS", { num_replicas: 3 }), WORKER]);
    const { jsm } = await tenant.logIn("app", { servers: stays.url });
    editors.push(() => until(() => edit(jsm), "an edit"));
  }
  await until(async () => (await plan()).status === "empty", "an empty plan");
  await away.stop();
  await servers.ready();
  await Promise.all(editors.map((edit) => edit()));
  // Headgate has forgotten by then which servers it last saw.
  await sleep(2500);

  await away.start();
  for (let plans = 0; plans < 3; plans++) expect((await plan()).tenants.empty).toBe(0);
});
