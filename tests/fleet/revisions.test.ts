// Which revision of a shared document each tenant follows, and when a draft becomes the saved one.
import { afterAll, expect, test } from "vitest";
import { ok, sharedHeadgate, startHeadgate } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { DESCRIBED, descriptions, hold, newFleet, ordersWith } from "./support.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const nats = await startNats();
afterAll(() => nats.close());

const movedBack = async ({ slug }) => (await ok(api.get(`/audit?tenant=${slug}&action=tenant.move-back`))).items;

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

test("a document that is saved while a rollout's run makes its checks moves that tenant, and the run writes nothing", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  await fleet.applyAll();
  const [tenant] = fleet.tenants;
  const held = await hold(headgate, nats, tenant, "STREAM.LIST");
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

test("a rollout of the settings is saved although a canary is on an earlier draft, which it keeps", async () => {
  const own = await startHeadgate();
  const fleet = await newFleet(own, nats, 2);
  await fleet.applyAll();
  const label = async (key, where) => {
    const defaultLabels = { [key]: "on", last: key };
    return ok(fleet.apply(await fleet.plan(undefined, { where, draft: { settings: { defaultLabels } } })));
  };
  const { id } = await label("canary", `tenant.slug == "${fleet.tenants[0].slug}"`);
  expect((await label("all", "true")).ahead).toEqual([]);
  expect((await ok(own.api.get("/settings"))).defaultLabels).toEqual({ all: "on", last: "all" });
  const labels = await Promise.all(fleet.tenants.map(async ({ config }) => (await config()).metadata));
  expect(labels.map(({ canary, all }) => [canary, all])).toEqual([
    ["on", "on"],
    [undefined, "on"],
  ]);
  expect((await fleet.plan()).status).toBe("empty");

  expect((await ok(own.api.get(`/rollouts/${id}`))).ahead).toEqual([fleet.tenants[0].slug]);
  expect((await ok(own.api.post(`/rollouts/${id}/move-back`))).ahead).toEqual([]);
  expect((await fleet.tenants[0].plan()).changes[0].fields).toMatchObject([{ path: "labels.canary", after: null }]);
  await own.kill();
});

test.each(["an unchanged save", "an earlier rollout"])(
  "%s moves tenants back mid-way, and the rest is cancelled",
  async (by) => {
    const fleet = await newFleet(headgate, nats, 3);
    await fleet.applyAll();
    const earlier = await ok(
      fleet.apply(await fleet.plan(DESCRIBED, { where: `tenant.slug == "${fleet.tenants[0].slug}"` })),
    );
    const held = await hold(headgate, nats, fleet.tenants[1], "STREAM.LIST");
    held.on = false;
    const plan = await fleet.plan(DESCRIBED);
    held.on = true;
    const applying = fleet.apply(plan, { waves: [50, 100] });
    await until(() => held.seen);
    await ok(
      by === "an unchanged save"
        ? api.put(`/blueprints/${fleet.name}`, ordersWith())
        : api.post(`/rollouts/${earlier.id}/move-back`),
    );
    held.release();

    const { status, tenants, ahead } = (await applying).body.rollout ?? {};
    expect([status, ahead]).toEqual(["cancelled", []]);
    expect(Object.values(tenants)).toEqual(["cancelled", "cancelled", "cancelled"]);
    expect(await descriptions(fleet)).toEqual(["new", undefined, undefined]);
    expect((await fleet.plan()).groups.map(({ tenants }) => tenants.length)).toEqual([1, 2]);
    await held.close();
  },
);

test("a run that is cancelled during its checks leaves its tenant on the saved document", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  await fleet.applyAll();
  const held = await hold(headgate, nats, fleet.tenants[0], "STREAM.LIST");
  held.on = false;
  const plan = await fleet.plan(DESCRIBED);
  held.on = true;
  const applying = api.post(`/plans/${plan.plans[fleet.tenants[0].slug]}/apply?wait=0`);
  const { id } = (await applying).body;
  await until(() => held.seen);
  // The run's own next commit would tell it, so the news must come with the move.
  const cancelling = api.post(`/runs/${id}/cancel`);
  await until(async () => (await ok(api.get(`/audit?tenant=${fleet.tenants[0].slug}&action=run.cancel`))).items[0]);
  held.release();
  await cancelling;

  expect((await ok(api.get(`/runs/${id}?wait=30`))).status).toBe("cancelled");
  expect((await fleet.tenants[0].plan()).status).toBe("empty");
  await held.close();
});

test.each(["skips it", "leaves it out"])(
  "a draft is not saved while a tenant has only half of it, by a rollout that %s",
  async (how) => {
    const fleet = await newFleet(headgate, nats, 2);
    await fleet.applyAll();
    const [first, second] = fleet.tenants;
    const held = await hold(headgate, nats, second);
    const applying = fleet.apply(await fleet.plan(DESCRIBED));
    await until(() => held.seen);
    // The server refuses to lift this, which the update that is held would do.
    await second.byHand({ deny_purge: true });
    held.release();
    expect((await applying).body.rollout.status).toBe("failed");

    // A run that succeeds at something else finishes nothing.
    await ok(api.post(`${second.path}/apply`, { only: ["kv/none"] }));
    const connection = `${second.path}/connections/default`;
    await ok(api.patch(connection, { auth: { password: "wrong" } }));
    await fleet.apply(
      await fleet.plan(DESCRIBED, how === "skips it" ? {} : { where: `tenant.slug == "${first.slug}"` }),
    );
    expect((await fleet.saved()).resources).toEqual(ordersWith().resources);

    await ok(api.put(connection, second.profile));
    await ok(fleet.apply(await fleet.plan(DESCRIBED)));
    expect(await descriptions(fleet)).toEqual(["new", "new"]);
    expect((await fleet.saved()).resources).toEqual(DESCRIBED.resources);
    await held.close();
  },
);

test("a canary that drops a blueprint and lists it again follows the saved one", async () => {
  const fleet = await newFleet(headgate, nats, 2);
  await fleet.applyAll();
  const [canary] = fleet.tenants;
  const { id } = await ok(fleet.apply(await fleet.plan(DESCRIBED, { where: `tenant.slug == "${canary.slug}"` })));
  await ok(api.patch(canary.path, { blueprints: [] }));
  expect((await ok(api.get(`/rollouts/${id}`))).ahead).toEqual([]);

  await ok(api.post(`${canary.path}/apply`, { draft: { tenant: { blueprints: [fleet.name] } } }));
  expect(await descriptions(fleet)).toEqual([undefined, undefined]);
  expect((await canary.plan()).status).toBe("empty");
});

test("an unchanged save also stops a run that has begun to write", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  await fleet.applyAll();
  const [tenant] = fleet.tenants;
  const held = await hold(headgate, nats, tenant);
  const resources = [...DESCRIBED.resources, { kind: "consumer", stream: "ORDERS", name: "billing" }];
  const applying = fleet.apply(await fleet.plan({ resources }));
  await until(() => held.seen);
  await ok(api.put(`/blueprints/${fleet.name}`, ordersWith()));
  held.release();
  expect((await applying).body.rollout?.status).toBe("cancelled");
  expect((await tenant.request("CONSUMER.NAMES.ORDERS")).total).toBe(0);
  await held.close();
});

test("a tenant that drops the blueprint during its run's checks is not moved, and nothing is written", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  await fleet.applyAll();
  const [tenant] = fleet.tenants;
  const held = await hold(headgate, nats, tenant, "STREAM.LIST");
  held.on = false;
  const plan = await fleet.plan(DESCRIBED);
  held.on = true;
  const applying = fleet.apply(plan);
  await until(() => held.seen);
  await ok(api.patch(tenant.path, { blueprints: [] }));
  held.release();
  expect((await applying).body.rollout).toMatchObject({ tenants: { [tenant.slug]: "skipped" }, ahead: [] });
  expect(await descriptions(fleet)).toEqual([undefined]);
  await held.close();
});
