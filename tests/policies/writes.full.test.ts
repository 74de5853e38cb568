// Rules hold for every way to a write, and for every kind.
import { expect, onTestFinished, test } from "vitest";
import { ok, startHeadgate, uniqueSlug } from "../support/headgate.ts";
import { until } from "../support/nats.ts";
import { startOperator } from "../support/operator.ts";
import { newToken } from "../support/people.ts";
import { startPostgres } from "../support/postgres.ts";
import { addTenant, streams } from "../support/tenant.ts";
import { BOUNDED, broken, LIMITED, startPoliced } from "./support.ts";

const { headgate, api, nats, newTenant, saveRules } = await startPoliced({ HEADGATE_DRIFT_INTERVAL: "1s" });
const manifest = (...resources) => ({ draft: { manifests: { app: { resources } } } });

test("a restore and a copy may not bring back what breaks a rule", async () => {
  const [tenant, staging] = [await newTenant(), await newTenant({})];
  await tenant.apply(streams(["A"]));
  const { id } = await ok(api.post(`${tenant.path}/snapshots`, { address: "stream/A" }));
  await tenant.apply({ ...streams([]), acknowledge: ["data-loss:*"] });
  const restore = (body) => ok(api.post(`/snapshots/${id}/restore`, body));
  const earlier = [await restore({}), await restore({ copyTo: {} })];
  await saveRules(BOUNDED);

  for (const body of [{}, { copyTo: {} }]) expect(broken((await restore(body)).blockers)).toEqual(["stream/A bounded"]);
  for (const plan of earlier) expect((await api.post(`/plans/${plan.id}/apply`)).body.code).toBe("plan-stale");
  expect(await tenant.streamNames()).toEqual([]);
  await ok(api.post(`/plans/${(await restore({ copyTo: { tenant: staging.slug } })).id}/apply`));
  expect(await staging.streamNames()).toEqual(["A"]);
});

test("no repair puts a breach back that someone has corrected by hand", async () => {
  const tenant = await newTenant();
  await tenant.apply(streams(["FIXED", { name: "OTHER", ...LIMITED }]));
  await saveRules(BOUNDED);
  await tenant.jsm.streams.update("FIXED", { max_bytes: 4096 });
  const settle = (resolution) =>
    ok(api.post(`${tenant.path}/drift`, { address: "stream/FIXED", paths: ["max_bytes"], resolution }));
  expect((await settle("revert")).blockers).toMatchObject([
    { code: "policy", document: "manifest/app", pointer: "/resources/0" },
  ]);
  expect((await settle("accept")).status).toBe("ready");

  await tenant.jsm.streams.update("OTHER", { description: "by hand" });
  await ok(api.patch(tenant.path, { autoRepair: true }));
  await until(async () => !(await tenant.jsm.streams.info("OTHER")).config.description, "the other stream's repair");
  expect((await tenant.jsm.streams.info("FIXED")).config.max_bytes).toBe(4096);
  await ok(api.patch(tenant.path, { autoRepair: null }));
});

test("adopting a breach warns, and an adoption that makes one is blocked", async () => {
  const tenant = await newTenant();
  await tenant.jsm.streams.add({ name: "WILD" });
  await tenant.jsm.streams.add({ name: "TAME", max_bytes: 4096 });
  await saveRules(BOUNDED);
  const kept = await tenant.plan(streams(["WILD", "TAME"].map((name) => ({ name, adopt: true }))));
  expect([kept.status, broken(kept.warnings)]).toEqual(["ready", ["stream/WILD bounded"]]);
  const loosened = await tenant.plan(streams([{ name: "TAME", adopt: true, config: { max_bytes: "unlimited" } }]));
  expect(broken(loosened.blockers)).toEqual(["stream/TAME bounded"]);
});

test("a deferred step is judged by the rules that hold when its wait ends", async () => {
  const tenant = await newTenant();
  const connection = `${tenant.path}/connections/default`;
  await ok(api.patch(connection, { servers: null }));
  const tried = await ok(
    api.post(`/fleet/compliance?tenant=${tenant.slug}`, { policies: { house: { rules: [BOUNDED] } } }),
  );
  expect(tried.tenants).toMatchObject([{ status: "unknown" }]);
  const { id } = await ok(api.post(`${tenant.path}/apply?wait=0`, streams(["A"])));
  await until(async () => (await ok(api.get(`/runs/${id}`))).status === "waiting", "the run to wait");
  await saveRules(BOUNDED);
  expect(broken((await tenant.plan()).blockers)).toEqual(["stream/A bounded"]);
  await ok(api.put(connection, tenant.profile));
  await until(async () => (await ok(api.get(`/runs/${id}`))).status === "stale", "the run to end");
  expect(await tenant.streamNames()).toEqual([]);

  // Nobody knows yet what others will make.
  expect((await tenant.plan(streams([{ name: "LATER", adopt: "only" }]))).status).toBe("ready");
});

test("a rollout skips the tenants for which its draft breaks a rule, also one saved after its plan", async () => {
  const name = uniqueSlug("shop");
  const blueprint = (config) => ({ resources: [{ kind: "stream", name: "A", config }] });
  await ok(api.put(`/blueprints/${name}`, blueprint(LIMITED.config)));
  const [prod, dev] = [
    await newTenant({ blueprints: [name], tags: { env: "prod" } }),
    await newTenant({ blueprints: [name] }),
  ];
  for (const tenant of [prod, dev]) await tenant.apply();
  const request = { where: `"${name}" in tenant.blueprints`, draft: { blueprints: { [name]: blueprint({}) } } };
  const earlier = await ok(api.post("/fleet/plans", request));
  await saveRules(BOUNDED);
  expect((await ok(api.post("/fleet/plans", request))).groups[0]).toMatchObject({
    tenants: [prod.slug],
    blockers: [{ code: "policy", document: `blueprint/${name}` }],
  });
  const { rollout } = (await api.post(`/fleet/plans/${earlier.id}/apply`)).body;
  expect(rollout.tenants).toEqual({ [prod.slug]: "skipped", [dev.slug]: "succeeded" });
  expect((await prod.jsm.streams.info("A")).config.max_bytes).toBe(2 ** 20);
});

test("losing a label or protection is a new breach, and lifting protection once is none", async () => {
  const tenant = await newTenant({ defaultLabels: { owner: "shop" }, defaultProtect: true });
  await tenant.apply(streams(["A"]));
  await saveRules(
    { name: "owned", require: "resource.labels.owner != ''" },
    { name: "guarded", require: "resource.protected" },
  );
  const blockersWith = async (patch) => broken((await tenant.plan({ draft: { tenant: patch } })).blockers);
  expect(await blockersWith({ defaultLabels: { owner: null } })).toEqual(["stream/A owned"]);
  expect(await blockersWith({ overrides: { "stream/A": { protect: "once" } } })).toEqual([]);
  // Saving it first does not make it an old breach.
  await ok(api.patch(tenant.path, { defaultProtect: false }));
  expect(broken((await tenant.plan()).blockers)).toEqual(["stream/A guarded"]);
});

test("a bucket, a consumer and an entry read alike before and after they are made", async () => {
  const tenant = await newTenant();
  const rule = (kind, require) => ({ name: kind, where: `resource.kind == "${kind}"`, require });
  await saveRules(
    rule("stream", false),
    rule(
      "kv",
      "resource.config.history == 5 && resource.config.ttl == 17280000000000001 && resource.config.storage == 'file'",
    ),
    rule("consumer", "resource.config.ack_wait == 30000000000 && resource.config.ack_policy == 'explicit'"),
    rule("kv-entry", "resource.config.value == 'on'"),
  );
  const resources = (history) => [
    { kind: "kv", name: "flags", config: { history, ttl: "200d1ns" } },
    { kind: "consumer", stream: "KV_flags", name: "watcher" },
    { kind: "kv-entry", bucket: "flags", name: "a.b", config: { value: "on" }, ignore: ["value"] },
  ];
  expect(broken((await tenant.plan(manifest(...resources(4)))).blockers)).toEqual(["kv/flags kv"]);
  await tenant.apply(manifest(...resources(5)));
  expect(await tenant.compliance()).toMatchObject({ items: [], tenants: [{ status: "compliant", resources: 3 }] });

  await tenant.js.publish("$KV.flags.a.b", "an application's secret");
  const planner = (await newToken(headgate, { role: "planner" })).api;
  const probe = { rules: [rule("kv-entry", "!resource.config.value.contains('secret')")] };
  expect((await ok(planner.post(`/fleet/compliance?tenant=${tenant.slug}`, { policies: { probe } }))).items).toEqual(
    [],
  );
});

test("accounts and users are judged by their nested fields", async () => {
  const servers = await startOperator();
  onTestFinished(() => servers.close());
  const [operator, slug] = [await servers.register(api), uniqueSlug()];
  await ok(api.put(`/tenants/${slug}`, {}));
  await ok(api.put(`/tenants/${slug}/connections/default`, { operator }));
  await saveRules(
    { name: "capped", where: 'resource.kind == "account"', require: "resource.config.limits.conn > 0" },
    { name: "narrow", where: 'resource.kind == "user"', require: "resource.config.pub.allow.size() > 0" },
  );
  const apply = (account, user) =>
    api.post(
      `/tenants/${slug}/apply`,
      manifest({ kind: "account", name: "main", config: account }, { kind: "user", name: "app", config: user }),
    );
  expect(broken((await apply({}, {})).body.plan.blockers)).toEqual(["account/main capped", "user/app narrow"]);
  await ok(apply({ limits: { conn: 10 } }, { pub: { allow: ["orders.>"] } }));
  expect((await ok(api.get(`/fleet/compliance?tenant=${slug}`))).tenants).toMatchObject([
    { status: "compliant", resources: 2 },
  ]);
});

test("a plan lists a hundred old breaches and counts the rest, and a long manifest still has lines", async () => {
  const tenant = await newTenant();
  const forEach = Array.from({ length: 103 }, (_, index) => `k${index}`).join(", ");
  const app = `${"# padding\n".repeat(4000)}resources:\n  - { kind: stream, name: "S\${each.key}", forEach: [${forEach}] }\n`;
  await saveRules({ ...BOUNDED, enforce: "warn" });
  const { warnings } = await tenant.plan({ draft: { manifests: { app } } });
  expect(warnings).toHaveLength(101);
  expect(warnings[0]).toMatchObject({
    line: 4002,
    key: "k0",
    detail: expect.stringContaining("manifest/app, line 4002"),
  });
  expect(warnings[100].detail).toMatch(/^3 more/);
});

test("a rule that one replica has saved holds for another's next plan", async () => {
  const postgres = await startPostgres();
  const env = await postgres.createDatabase();
  const [first, second] = [await startHeadgate({ env }), await startHeadgate({ env })];
  onTestFinished(async () => {
    await Promise.all([first.kill(), second.kill()]);
    await postgres.stop();
  });
  const { path } = await addTenant(first.api, nats, { tags: { env: "prod" } });
  await ok(first.api.post(`${path}/apply`, streams(["A"])));
  const warned = async () => broken((await ok(second.api.post(`${path}/plans`))).warnings);
  expect(await warned()).toEqual([]);
  await ok(first.api.put("/policies/house", { rules: [BOUNDED] }));
  expect(await warned()).toEqual(["stream/A bounded"]);
  await ok(first.api.delete("/policies/house"));
  expect(await warned()).toEqual([]);
});
