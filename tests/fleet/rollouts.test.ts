import { afterAll, expect, test } from "vitest";
import { ok, sharedHeadgate, startHeadgate } from "../support/headgate.ts";
import { startNats, startProxy, until } from "../support/nats.ts";
import { newFleet, ordersWith } from "./support.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const nats = await startNats();
afterAll(() => nats.close());

const DESCRIBED = ordersWith({ description: "new" });
const descriptions = ({ tenants }) => Promise.all(tenants.map(async ({ config }) => (await config()).description));
const movedBack = async ({ slug }) => (await ok(api.get(`/audit?tenant=${slug}&action=tenant.move-back`))).items;

/** Holds a tenant's requests of one kind until `release` is called. */
async function hold(through, tenant, api = "STREAM.UPDATE") {
  const proxy = await startProxy(nats, { byMessage: true });
  await ok(through.api.put(`${tenant.path}/connections/default`, { ...tenant.profile, servers: [proxy.url] }));
  const held = { on: true, seen: 0, release: () => {}, close: proxy.close };
  const gate = new Promise((resolve) => Object.assign(held, { release: resolve }));
  proxy.intercept(async (sent) => {
    if (!held.on || !sent.includes(api)) return "pass";
    held.seen++;
    await gate;
    return "pass";
  });
  return held;
}

test("a whole rollout goes in waves, saves the draft and leaves empty plans", async () => {
  const fleet = await newFleet(headgate, nats, 4);
  await fleet.applyAll();
  const plan = await fleet.plan(DESCRIBED);
  const rollout = await ok(fleet.apply(plan, { waves: [5, 50, 100] }));

  const slugs = fleet.tenants.map(({ slug }) => slug);
  expect(rollout.waves).toEqual([slugs.slice(0, 1), slugs.slice(1, 2), slugs.slice(2)]);
  expect(Object.values(rollout.tenants)).toEqual(Array(4).fill("succeeded"));
  const runs = await Promise.all(slugs.map((slug) => ok(api.get(`/runs/${rollout.runs[slug]}`))));
  expect(runs[0].endedAt <= runs[1].createdAt && runs[1].endedAt <= runs[2].createdAt).toBe(true);
  expect(await descriptions(fleet)).toEqual(Array(4).fill("new"));
  expect((await fleet.saved()).resources).toEqual(DESCRIBED.resources);
  expect((await fleet.plan()).status).toBe("empty");
  expect((await ok(fleet.apply(plan))).id).toBe(rollout.id);
});

test("a failure halts the later waves, whose tenants keep the old revision until it is planned again", async () => {
  const fleet = await newFleet(headgate, nats, 3);
  await fleet.applyAll();
  const [first, second, third] = fleet.tenants;
  const plan = await fleet.plan(DESCRIBED);
  const connection = `${second.path}/connections/default`;
  await ok(api.put(connection, { ...second.profile, auth: { ...second.profile.auth, password: "wrong" } }));

  const { status, body } = await fleet.apply(plan, { waves: [30, 60, 100] });
  expect([status, body.code, body.rollout.status]).toEqual([409, "run-failed", "halted"]);
  expect(body.rollout.tenants).toEqual({ [first.slug]: "succeeded", [second.slug]: "failed", [third.slug]: "halted" });
  expect(await descriptions(fleet)).toEqual(["new", undefined, undefined]);
  expect([(await first.plan()).status, (await third.plan()).status]).toEqual(["empty", "empty"]);
  expect((await fleet.saved()).resources).toEqual(ordersWith().resources);

  await ok(api.put(connection, second.profile));
  const again = await fleet.plan(DESCRIBED);
  expect(again.groups.map(({ tenants }) => tenants)).toEqual([[second.slug, third.slug], [first.slug]]);
  await ok(fleet.apply(again));
  expect(await descriptions(fleet)).toEqual(["new", "new", "new"]);
  expect((await fleet.saved()).resources).toEqual(DESCRIBED.resources);
});

test("a tenant whose write was refused after it had moved is planned again by the same draft", async () => {
  const fleet = await newFleet(headgate, nats, 2);
  await fleet.applyAll();
  const [first, second] = fleet.tenants;
  const held = await hold(headgate, second);
  const applying = fleet.apply(await fleet.plan(DESCRIBED));
  await until(() => held.seen);
  // The server refuses to unseal, which the update that is held would do.
  await second.byHand({ sealed: true });
  held.release();
  expect((await applying).body.rollout.tenants).toEqual({ [first.slug]: "succeeded", [second.slug]: "failed" });

  const again = await fleet.plan(DESCRIBED);
  expect(again.groups.at(-1)).toMatchObject({ tenants: [first.slug], status: "empty" });
  expect(again.groups[0].tenants).toEqual([second.slug]);
  expect(again.groups[0].changes[0].fields.map(({ path }) => path)).toContain("description");
  await held.close();
});

test("a corrected draft also ships what the failed one left undone", async () => {
  const fleet = await newFleet(headgate, nats, 2);
  await fleet.applyAll();
  const [first, second] = fleet.tenants;
  const held = await hold(headgate, second);
  const applying = fleet.apply(
    await fleet.plan(ordersWith({ description: "new", duplicate_window: "1m", max_msg_size: 9 })),
  );
  await until(() => held.seen);
  // The server refuses to lift this, which the update that is held would do.
  await second.byHand({ deny_purge: true });
  held.release();
  expect((await applying).body.rollout.tenants).toEqual({ [first.slug]: "succeeded", [second.slug]: "failed" });

  await ok(fleet.apply(await fleet.plan(ordersWith({ description: "new", max_msg_size: 99 }))));
  for (const { config } of fleet.tenants)
    expect(await config()).toMatchObject({ description: "new", duplicate_window: 120e9, max_msg_size: 99 });
  expect((await fleet.plan()).status).toBe("empty");
  await held.close();
});

test("a halted rollout is given up, and the tenants that it reached are moved back", async () => {
  const fleet = await newFleet(headgate, nats, 3);
  await fleet.applyAll();
  const [first, second] = fleet.tenants;
  const plan = await fleet.plan(DESCRIBED);
  await ok(api.patch(`${second.path}/connections/default`, { auth: { password: "wrong" } }));
  const { id } = (await fleet.apply(plan, { waves: [30, 60, 100] })).body.rollout;
  expect(await ok(api.post(`/rollouts/${id}/cancel`))).toMatchObject({ status: "cancelled", ahead: [first.slug] });
  expect((await first.plan()).status).toBe("empty");

  expect((await ok(api.post(`/rollouts/${id}/move-back`))).ahead).toEqual([]);
  expect(await descriptions(fleet)).toEqual(["new", undefined, undefined]);
  expect((await first.plan()).changes[0].fields).toMatchObject([{ path: "description", before: "new", after: null }]);
  expect(await movedBack(first)).toMatchObject([{ target: `blueprint/${fleet.name}` }]);
});

test("saving a document unchanged moves a canary back, and the audit log says so", async () => {
  const fleet = await newFleet(headgate, nats, 2);
  await fleet.applyAll();
  const [canary] = fleet.tenants;
  const rollout = await ok(fleet.apply(await fleet.plan(DESCRIBED, { where: `tenant.slug == "${canary.slug}"` })));
  expect(rollout.ahead).toEqual([canary.slug]);
  await ok(api.put(`/blueprints/${fleet.name}`, ordersWith()));
  expect((await canary.plan()).status).toBe("ready");
  expect(await movedBack(canary)).toHaveLength(1);
});

test("a broken tenant that the draft does not reach holds nothing up", async () => {
  const [fleet, other] = [
    await newFleet(headgate, nats, 1),
    await newFleet(headgate, nats, 1, ordersWith({ description: "${vars.unset}" })),
  ];
  const plan = await fleet.plan(DESCRIBED, { where: `${fleet.where} || ${other.where}` });
  expect(plan.tenants).toEqual({ total: 2, empty: 1, ready: 1, blocked: 0 });
  expect((await ok(fleet.apply(plan))).status).toBe("succeeded");
});

test("blocked, pending and stale tenants are skipped, and a plain PUT then moves everyone", async () => {
  const fleet = await newFleet(headgate, nats, 3);
  await fleet.applyAll();
  const [fine, blocked, stale] = fleet.tenants;
  const pending = await fleet.add("pending", { servers: undefined });
  await ok(api.patch(blocked.path, { defaultProtect: true }));
  const plan = await fleet.plan(ordersWith({ max_msgs: 10 }));
  await stale.byHand({ description: "by hand" });

  const { status, body } = await fleet.apply(plan, { acknowledge: ["data-loss"] });
  expect([status, body.rollout.status]).toEqual([409, "partial"]);
  expect(body.rollout.tenants).toEqual({
    [fine.slug]: "succeeded",
    [blocked.slug]: "skipped",
    [stale.slug]: "skipped",
    [pending.slug]: "skipped",
  });
  expect(body.rollout.reasons[blocked.slug]).toContain("protected");
  expect(await Promise.all(fleet.tenants.map(async ({ config }) => (await config()).max_msgs))).toEqual([10, -1, -1]);

  await ok(api.put(`/blueprints/${fleet.name}`, ordersWith()));
  expect((await fine.plan()).changes[0].fields).toMatchObject([{ path: "max_msgs", before: 10, after: -1 }]);
});

test("a fleet plan is stale once its drafted document has been saved", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  const plan = await fleet.plan(DESCRIBED);
  await ok(api.put(`/blueprints/${fleet.name}`, ordersWith({ max_msgs: 7 })));
  expect((await ok(api.get(`/fleet/plans/${plan.id}`))).status).toBe("stale");
  expect((await fleet.apply(plan)).body.code).toBe("plan-stale");
});

test("a document that is saved while a rollout's run makes its checks moves that tenant, and the run writes nothing", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  await fleet.applyAll();
  const [tenant] = fleet.tenants;
  const held = await hold(headgate, tenant, "STREAM.LIST");
  held.on = false;
  const plan = await fleet.plan(DESCRIBED);
  held.on = true;
  const applying = fleet.apply(plan);
  await until(() => held.seen);
  await ok(api.put(`/blueprints/${fleet.name}`, ordersWith({ description: "saved" })));
  held.release();
  expect((await applying).body.rollout.tenants).toEqual({ [tenant.slug]: "skipped" });
  expect(await descriptions(fleet)).toEqual([undefined]);
  expect((await tenant.plan()).changes[0]?.fields).toMatchObject([{ after: "saved" }]);
  await held.close();
});

test("cancelling lets the write in flight finish and starts no later wave", async () => {
  const fleet = await newFleet(headgate, nats, 2);
  await fleet.applyAll();
  const held = await hold(headgate, fleet.tenants[0]);
  const started = await fleet.apply(await fleet.plan(DESCRIBED), { waves: [50, 100] }, "?wait=0");
  expect(started.status).toBe(202);
  await until(() => held.seen);

  await ok(api.post(`/rollouts/${started.body.id}/cancel`));
  held.release();
  const rollout = await ok(api.get(`/rollouts/${started.body.id}?wait=30`));
  expect([rollout.status, ...Object.values(rollout.tenants)]).toEqual(["cancelled", "succeeded", "cancelled"]);
  expect(await descriptions(fleet)).toEqual(["new", undefined]);
  await held.close();
});

test("a rollout of the settings resumes after kill -9", async () => {
  const own = await startHeadgate();
  const fleet = await newFleet(own, nats, 3);
  await fleet.applyAll();
  const held = await hold(own, fleet.tenants[1]);
  await ok(own.api.put(`/blueprints/${fleet.name}`, ordersWith({ description: "${has(vars.note) ? vars.note : ''}" })));
  const plan = await ok(own.api.post("/fleet/plans", { draft: { settings: { variables: { note: "new" } } } }));
  const { body } = await fleet.apply(plan, { waves: [30, 60, 100] }, "?wait=0");
  await until(() => held.seen);

  await own.kill();
  held.release();
  await until(async () => (await descriptions(fleet))[1]);
  expect(await descriptions(fleet)).toEqual(["new", "new", undefined]);
  await own.restart();

  expect((await ok(own.api.get(`/rollouts/${body.id}?wait=50`))).status).toBe("succeeded");
  expect(await descriptions(fleet)).toEqual(["new", "new", "new"]);
  expect(held.seen).toBe(1);
  expect((await ok(own.api.get("/settings"))).variables).toEqual({ note: "new" });
  expect((await fleet.plan()).status).toBe("empty");
  await Promise.all([own.kill(), held.close()]);
});

test("a rollout of the settings is saved although a canary is on an earlier draft, which it keeps", async () => {
  const own = await startHeadgate();
  const fleet = await newFleet(own, nats, 2);
  await fleet.applyAll();
  const label = async (key, where) =>
    ok(fleet.apply(await fleet.plan(undefined, { where, draft: { settings: { defaultLabels: { [key]: "on" } } } })));
  await label("canary", `tenant.slug == "${fleet.tenants[0].slug}"`);
  expect((await label("all", "true")).ahead).toEqual([]);
  expect((await ok(own.api.get("/settings"))).defaultLabels).toEqual({ all: "on" });
  const labels = await Promise.all(fleet.tenants.map(async ({ config }) => (await config()).metadata));
  expect(labels.map(({ canary, all }) => [canary, all])).toEqual([
    ["on", "on"],
    [undefined, "on"],
  ]);
  expect((await fleet.plan()).status).toBe("empty");
  await own.kill();
});
