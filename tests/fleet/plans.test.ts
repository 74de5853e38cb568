import { afterAll, expect, test } from "vitest";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { freePort, startNats } from "../support/nats.ts";
import { newToken } from "../support/people.ts";
import { DESCRIBED, newFleet, ordersWith } from "./support.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const nats = await startNats();
afterAll(() => nats.close());

const HOUR = 3_600_000_000_000;

test("tenants are grouped by identical changes, with names and counts folded and the unusual first", async () => {
  const own = { kind: "stream", name: "LOG_${tenant.slug}", config: { subjects: ["log.${tenant.slug}"] } };
  const fleet = await newFleet(headgate, nats, 6);
  await fleet.applyAll();
  const [a, b, c, d, e, down] = fleet.tenants;
  await d.publish(15);
  await e.publish(30);
  const nowhere = { ...down.profile, servers: [`nats://127.0.0.1:${await freePort()}`] };
  await ok(api.put(`${down.path}/connections/default`, nowhere));

  const plan = await fleet.plan({ resources: [...ordersWith({ max_msgs: 10 }).resources, own] });

  expect(plan.groups.map(({ tenants, status }) => [status, tenants])).toEqual([
    ["blocked", [down.slug]],
    ["ready", [d.slug, e.slug]],
    ["ready", [a.slug, b.slug, c.slug]],
  ]);
  expect(plan.groups[0].blockers[0].code).toBe("unreachable");
  expect(plan.groups[1].changes).toMatchObject([
    { address: "stream/LOG_${tenant.slug}", fields: [{ path: "subjects", after: ["log.${tenant.slug}"] }] },
    { address: "stream/ORDERS", hazards: [{ code: "data-loss", messages: 25 }] },
  ]);
  expect(plan).toMatchObject({ status: "ready", summary: { create: 5, update: 5 }, tenants: { ready: 5, blocked: 1 } });
  const ownPlan = await ok(api.get(`/plans/${plan.plans[e.slug]}`));
  expect(ownPlan.changes[1].hazards[0].messages).toBe(20);
  expect(await ok(api.get(`/fleet/plans/${plan.id}`))).toEqual(plan);
  expect((await fleet.saved()).resources).toEqual(ordersWith().resources);
});

test("a draft ships neither waiting edits nor repairs", async () => {
  const fleet = await newFleet(headgate, nats, 1, ordersWith({ max_msgs: 100 }, { labels: { team: "shop" } }));
  await fleet.applyAll();
  const [tenant] = fleet.tenants;
  await ok(api.put(`${tenant.path}/manifests/more`, { resources: [{ kind: "stream", name: "WAITING" }] }));
  await ok(api.patch(tenant.path, { overrides: { "stream/ORDERS": { config: { description: "waiting" } } } }));
  const { metadata } = await tenant.config();
  await tenant.byHand({ max_msgs: 500, ...(metadata && { metadata: { ...metadata, team: "by-hand" } }) });

  const plan = await fleet.plan(ordersWith({ max_msgs: 100, allow_direct: true }, { labels: { team: "shop" } }));
  expect(plan.groups[0].changes).toMatchObject([{ address: "stream/ORDERS", fields: [{ path: "allow_direct" }] }]);
  await ok(fleet.apply(plan));

  const config = await tenant.config();
  expect([config.allow_direct, config.max_msgs, config.description]).toEqual([true, 500, undefined]);
  expect(config.metadata?.team).toBe(metadata && "by-hand");
  const [orders, waiting] = (await tenant.plan()).changes;
  expect(orders.fields.slice(0, 2)).toMatchObject([
    { path: "description", drift: false },
    { path: "max_msgs", after: 100, drift: true },
  ]);
  expect(waiting).toMatchObject({ address: "stream/WAITING", action: "create" });
});

test("a draft removes, renames and replaces, and consumers follow their stream", async () => {
  const consumer = { kind: "consumer", stream: "ORDERS", name: "billing" };
  const [orders] = ordersWith().resources;
  const before = [orders, consumer, { kind: "stream", name: "OLD" }, { kind: "stream", name: "GONE" }];
  const fleet = await newFleet(headgate, nats, 1, { resources: before });
  await fleet.applyAll();

  const renamed = { kind: "stream", name: "NEW", config: { name: "OLD" } };
  const plan = await fleet.plan({ resources: [...ordersWith({ storage: "memory" }).resources, consumer, renamed] });
  expect(plan.groups[0].changes.map(({ action, address }) => `${action} ${address}`)).toEqual([
    "delete stream/GONE",
    "move stream/NEW",
    "replace stream/ORDERS",
    "replace consumer/ORDERS.billing",
  ]);
  await ok(fleet.apply(plan, { acknowledge: ["data-loss"] }));
  expect((await fleet.tenants[0].plan()).status).toBe("empty");
  expect((await fleet.tenants[0].jsm.consumers.info("ORDERS", "billing")).name).toBe("billing");
});

test("hazards are acknowledged as for one tenant, also by a folded address", async () => {
  const named = (config) => ({ resources: [{ kind: "stream", name: "S_${tenant.slug}", config }] });
  const fleet = await newFleet(headgate, nats, 2, named({}));
  await fleet.applyAll();
  const plan = await fleet.plan(named({ max_age: "1h" }));

  const refused = await fleet.apply(plan);
  expect([refused.status, refused.body.code]).toEqual([409, "hazards-unacknowledged"]);
  const [first] = fleet.tenants;
  expect((await first.config(`S_${first.slug}`)).max_age).toBe(0);

  await ok(fleet.apply(plan, { acknowledge: [`data-loss:${plan.groups[0].changes[0].address}`] }));
  for (const { slug, config } of fleet.tenants) expect((await config(`S_${slug}`)).max_age).toBe(HOUR);
});

test("one approval, by someone else, covers the tenants that ask for it", async () => {
  const fleet = await newFleet(headgate, nats, 2);
  await ok(api.patch(fleet.tenants[1].path, { requireApproval: "all" }));
  const [author, second] = [
    await newToken(headgate, { role: "admin" }),
    await newToken(headgate, { role: "operator" }),
  ];
  const plan = await ok(author.api.post("/fleet/plans", { where: fleet.where }));
  expect(plan.approval).toEqual({ required: true, by: null, at: null });

  expect((await fleet.apply(plan)).body.code).toBe("approval-required");
  expect((await author.api.post(`/fleet/plans/${plan.id}/approve`)).status).toBe(403);
  await ok(second.api.post(`/fleet/plans/${plan.id}/approve`));
  expect((await ok(fleet.apply(plan))).status).toBe("succeeded");
});

test("a rule made after the plan asks for approval too, and the tenant's log names who gave it", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  const [{ path, slug }] = fleet.tenants;
  const [author, second] = [
    await newToken(headgate, { role: "planner" }),
    await newToken(headgate, { role: "operator" }),
  ];
  const plan = await ok(author.api.post("/fleet/plans", { where: fleet.where }));
  await ok(api.patch(path, { requireApproval: "all" }));
  expect((await fleet.apply(plan)).body.code).toBe("approval-required");
  expect((await ok(api.get(`/fleet/plans/${plan.id}`))).approval.required).toBe(true);
  await ok(second.api.post(`/fleet/plans/${plan.id}/approve`));
  await ok(fleet.apply(plan));
  expect((await ok(api.get(`/audit?tenant=${slug}&action=plan.apply`))).items[0].after.approvedBy).toBe(second.name);
});

test("someone with some tenants plans and sees only those", async () => {
  const fleet = await newFleet(headgate, nats, 2);
  const [mine] = fleet.tenants;
  const scoped = await newToken(headgate, { role: "admin", tenants: [mine.slug] });
  const draft = { blueprints: { [fleet.name]: ordersWith({ max_msgs: 5 }) } };
  const own = await ok(scoped.api.post("/fleet/plans", { draft }));
  expect(Object.keys(own.plans)).toEqual([mine.slug]);
  expect((await scoped.api.post(`/plans/${own.plans[mine.slug]}/apply`)).status).toBe(403);

  const whole = await fleet.plan();
  const rollout = await ok(fleet.apply(whole));
  expect((await scoped.api.get(`/fleet/plans/${whole.id}`)).status).toBe(404);
  expect((await scoped.api.get(`/rollouts/${rollout.id}`)).status).toBe(404);
  expect((await ok(scoped.api.get("/fleet/plans"))).items.map(({ id }) => id)).toEqual([own.id]);
  expect((await ok(scoped.api.get("/fleet/status"))).items.map(({ tenant }) => tenant)).toEqual([mine.slug]);
});

test("bad input names its place, and plans nothing", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  const faults = async (body) => (await api.post("/fleet/plans", body)).body.errors;
  expect(await faults({ where: "tier ==" })).toMatchObject([{ pointer: "/where" }]);
  const [missing] = await faults({ where: `${fleet.where} && vars.tier == "pro"` });
  expect(missing.detail).toMatch(new RegExp(`${fleet.tenants[0].slug}.*vars.tier is not set`));
  await ok(api.patch(fleet.tenants[0].path, { variables: { tier: "pro" } }));
  await fleet.add("without");
  expect(await faults({ where: `${fleet.where} && vars.tier == "pro"` })).toMatchObject([{ pointer: "/where" }]);
  const { plans } = await fleet.plan();
  const stored = (await ok(api.get(`${fleet.tenants[0].path}/plans`))).items;
  expect(stored.map(({ id }) => id)).toEqual([plans[fleet.tenants[0].slug]]);
  const draft = { blueprints: { shop: "resources:\n  - kind: strem\n" }, settings: { defaultLabel: {} } };
  expect(await faults({ draft })).toMatchObject([
    { document: "blueprint/shop", line: 2 },
    { pointer: "/draft/settings/defaultLabel" },
  ]);
  const backwards = await fleet.apply(await fleet.plan(), { waves: [50, 10] });
  expect(backwards.body.errors).toMatchObject([{ pointer: "/waves/1" }]);
});

test("reach lists the resources that a default label would change", async () => {
  const fleet = await newFleet(headgate, nats, 2);
  await ok(api.patch(fleet.tenants[1].path, { defaultLabels: { team: "own" } }));
  const draft = { blueprints: { [fleet.name]: { ...ordersWith(), defaultLabels: { team: "shop" } } } };
  expect(await ok(api.post("/fleet/reach", { draft }))).toEqual({
    total: { tenants: 1, resources: 1 },
    tenants: [
      {
        tenant: fleet.tenants[0].slug,
        resources: [{ address: "stream/ORDERS", labels: [{ key: "team", before: null, after: "shop" }], other: false }],
        errors: [],
      },
    ],
  });
});

test("a plan that follows empty ones still sees every change on the server", async () => {
  const blueprint = ordersWith();
  blueprint.resources.push({ kind: "consumer", stream: "ORDERS", name: "reader", config: { max_deliver: 3 } });
  const fleet = await newFleet(headgate, nats, 1, blueprint);
  const [tenant] = fleet.tenants;
  const { request } = tenant;
  const changeConsumer = async () => {
    const { config } = await request("CONSUMER.INFO.ORDERS.reader");
    await request("CONSUMER.CREATE.ORDERS.reader", { stream_name: "ORDERS", config: { ...config, max_deliver: 9 } });
  };
  for (const [meddle, expected] of [
    [() => tenant.byHand({ max_age: HOUR }), ["update stream/ORDERS"]],
    [changeConsumer, ["update consumer/ORDERS.reader"]],
    [() => request("CONSUMER.DELETE.ORDERS.reader"), ["create consumer/ORDERS.reader"]],
    [() => request("STREAM.DELETE.ORDERS"), ["create stream/ORDERS", "create consumer/ORDERS.reader"]],
  ]) {
    await ok(fleet.apply(await fleet.plan(), { acknowledge: ["missing"] }));
    expect((await tenant.plan()).status).toBe("empty");
    await tenant.publish(1);
    expect((await tenant.plan()).status).toBe("empty");
    await meddle();
    expect((await tenant.plan()).changes.map(({ action, address }) => `${action} ${address}`)).toEqual(expected);
  }
});

test("a plan that drafts a tenant onto a blueprint is stale once that blueprint has changed", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  const [{ path }] = fleet.tenants;
  await ok(api.patch(path, { blueprints: [] }));
  const { id } = await ok(api.post(`${path}/plans`, { draft: { tenant: { blueprints: [fleet.name] } } }));
  expect((await ok(api.get(`/plans/${id}`))).status).toBe("ready");
  await ok(api.put(`/blueprints/${fleet.name}`, ordersWith({ description: "new" })));
  expect((await ok(api.get(`/plans/${id}`))).status).toBe("stale");
});

test("a plan's and a rollout's tenants are read by page", async () => {
  const fleet = await newFleet(headgate, nats, 2);
  const down = await fleet.add("down");
  await fleet.applyAll();
  const nowhere = { ...down.profile, servers: [`nats://127.0.0.1:${await freePort()}`] };
  await ok(api.put(`${down.path}/connections/default`, nowhere));
  const [a, b] = fleet.tenants.map(({ slug }) => slug);
  const plan = await fleet.plan(DESCRIBED);
  const { rollout } = (await fleet.apply(plan, { waves: [50] })).body;
  async function pages(path: string) {
    const first = await ok(api.get(`${path}/tenants?limit=2`));
    const second = await ok(api.get(`${path}/tenants?limit=2&cursor=${first.nextCursor}`));
    expect(second.nextCursor).toBeNull();
    return [first.items, second.items];
  }
  const ready = (tenant) => ({ tenant, planId: plan.plans[tenant], status: "ready", summary: { update: 1 } });
  expect(await pages(`/fleet/plans/${plan.id}`)).toMatchObject([[ready(a), ready(b)], [{ status: "blocked" }]]);
  const ran = (tenant, wave) => ({ tenant, status: "succeeded", wave, runId: rollout.runs[tenant], reason: null });
  const skipped = { tenant: down.slug, status: "skipped", wave: null, runId: null, reason: rollout.reasons[down.slug] };
  expect(await pages(`/rollouts/${rollout.id}`)).toEqual([[ran(a, 1), ran(b, 2)], [skipped]]);

  expect((await ok(api.get(`/rollouts/${rollout.id}/tenants?status=skipped`))).items).toEqual([skipped]);
  expect((await ok(api.get(`/fleet/plans/${plan.id}/tenants?status=ready`))).items).toHaveLength(2);
  expect(await ok(api.get(`/rollouts/${rollout.id}/progress`))).toMatchObject({
    status: "partial",
    wave: { current: 2, total: 2 },
    runs: { succeeded: 2 },
    progress: rollout.progress,
  });
});

test("a slug in where that names no tenant is warned of", async () => {
  const [{ slug }] = (await newFleet(headgate, nats, 1)).tenants;
  const warningsFor = async (...slugs) =>
    (await ok(api.post("/fleet/plans", { where: `tenant.slug in ${JSON.stringify(slugs)}` }))).warnings;
  expect(await warningsFor(slug, slug)).toEqual([]);
  expect(await warningsFor(slug, "misspelt")).toMatchObject([
    { code: "where-unmatched", detail: expect.stringContaining("2 slugs") },
  ]);
});

test("a stream that someone has sealed is warned of, until its definition says what is to be", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  const [tenant] = fleet.tenants;
  await fleet.applyAll();
  await tenant.byHand({ sealed: true });
  expect(await fleet.plan()).toMatchObject({ status: "empty", warnings: [{ code: "sealed-outside" }] });

  const planWith = (config) =>
    ok(api.patch(tenant.path, { overrides: { "stream/ORDERS": { config } } })).then(tenant.plan);
  expect((await planWith({ sealed: false })).changes).toMatchObject([{ action: "replace" }]);
  expect((await planWith({ sealed: true })).warnings).toEqual([]);
});
