// Taking tenants off a draft, by a move-back or a save, and what that does to a rollout.
import { afterAll, expect, test } from "vitest";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { DESCRIBED, descriptions, hold, newFleet, ordersWith, planAndHoldChecks } from "./support.ts";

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
  const { plan, held } = await planAndHoldChecks(headgate, nats, fleet, tenant);
  const applying = fleet.apply(plan);
  await until(() => held.seen);
  await ok(api.put(`/blueprints/${fleet.name}`, ordersWith({ description: "saved" })));
  held.release();
  expect((await applying).body.rollout.tenants).toEqual({ [tenant.slug]: "skipped" });
  expect(await descriptions(fleet)).toEqual([undefined]);
  expect((await tenant.plan()).changes[0]?.fields).toMatchObject([{ after: "saved" }]);
  await held.close();
});

test.each(["an unchanged save", "an earlier rollout"])(
  "%s moves tenants back mid-way, and the rest is cancelled",
  async (by) => {
    const fleet = await newFleet(headgate, nats, 3);
    await fleet.applyAll();
    const earlier = await ok(
      fleet.apply(await fleet.plan(DESCRIBED, { where: `tenant.slug == "${fleet.tenants[0].slug}"` })),
    );
    const { plan, held } = await planAndHoldChecks(headgate, nats, fleet, fleet.tenants[1]);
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

test.each([
  ["an unchanged save during the last write", 2, [ordersWith()]],
  ["a save that is undone at once", 3, [ordersWith({ description: "slip" }), ordersWith()]],
])("%s cancels the rollout", async (_name, size, saves) => {
  const fleet = await newFleet(headgate, nats, size);
  await fleet.applyAll();
  const held = await hold(headgate, nats, fleet.tenants[1]);
  const applying = fleet.apply(await fleet.plan(DESCRIBED), { waves: [30, 60, 100] });
  await until(() => held.seen);
  for (const body of saves) await ok(api.put(`/blueprints/${fleet.name}`, body));
  held.release();
  expect((await applying).body.rollout).toMatchObject({ status: "cancelled", ahead: [] });
  expect(await descriptions(fleet)).toEqual(["new", "new", undefined].slice(0, size));
  await held.close();
});

test("moving a canary back leaves alone the rollout of another blueprint that says the same", async () => {
  const [one, other] = [await newFleet(headgate, nats, 2), await newFleet(headgate, nats, 1)];
  const canary = await ok(one.apply(await one.plan(DESCRIBED, { where: `tenant.slug == "${one.tenants[0].slug}"` })));
  const held = await hold(headgate, nats, other.tenants[0], "STREAM.CREATE");
  const applying = other.apply(await other.plan(DESCRIBED));
  await until(() => held.seen);
  await ok(api.post(`/rollouts/${canary.id}/move-back`));
  held.release();
  expect((await ok(applying)).status).toBe("succeeded");
  await held.close();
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
