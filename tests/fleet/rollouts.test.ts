import { afterAll, expect, test } from "vitest";
import { workspace } from "../cli/support.ts";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { startOwnHeadgate } from "../support/postgres.ts";
import { DESCRIBED, descriptions, hold, newFleet, ordersWith } from "./support.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const nats = await startNats();
afterAll(() => nats.close());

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
  expect(body.rollout.progress).toEqual({ done: 2, total: 3 });
  const counted = await ok(api.get(`/rollouts/${body.rollout.id}/progress`));
  expect(counted.tenants).toEqual({ succeeded: 1, failed: 1, halted: 1 });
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
  const held = await hold(headgate, nats, second);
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
  const held = await hold(headgate, nats, second);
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

test("cancelling lets the write in flight finish and starts no later wave", async () => {
  const fleet = await newFleet(headgate, nats, 2);
  await fleet.applyAll();
  const held = await hold(headgate, nats, fleet.tenants[0]);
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

test("a cancelled rollout tells half applied tenants from untouched ones, and counts them all", async () => {
  const fleet = await newFleet(headgate, nats, 3);
  await fleet.applyAll();
  await fleet.add("pending", { servers: undefined });
  const [, half, untouched] = fleet.tenants;
  const held = await hold(headgate, nats, half);
  const resources = [...DESCRIBED.resources, { kind: "consumer", stream: "ORDERS", name: "billing" }];
  const plan = await fleet.plan({ resources });
  const { id } = await ok(fleet.apply(plan, { waves: [30, 60, 100] }, "?wait=0"));
  const counts = async () => (await ok(api.get(`/rollouts/${id}/progress`))).tenants;
  await until(() => held.seen);
  expect.soft(await counts()).toEqual({ succeeded: 1, running: 1, queued: 1, skipped: 1 });
  await ok(api.post(`/rollouts/${id}/cancel`));
  held.release();

  const { detail, rollout } = (await fleet.apply(plan)).body;
  const reason = "Its run was cancelled when it had made 1 of its 2 changes.";
  expect(await descriptions(fleet)).toEqual(["new", "new", undefined]);
  expect.soft(await counts()).toEqual({ succeeded: 1, cancelled: 2, skipped: 1 });
  expect.soft(detail).toContain(`It left ${half.slug} half applied.`);
  expect(rollout.reasons[half.slug]).toBe(reason);
  expect((await ok(api.get(`/rollouts/${id}/tenants?status=cancelled`))).items).toMatchObject([
    { tenant: half.slug, reason },
    { tenant: untouched.slug, reason: null },
  ]);
  expect(await (await workspace(headgate)).out(`headgate rollouts show ${id}`)).toContain(`${half.slug}: ${reason}`);
  await held.close();
});

test("a tenant whose plan was applied alone counts once while the rollout runs", async () => {
  const fleet = await newFleet(headgate, nats, 2);
  const [early, slow] = fleet.tenants;
  const waiting = await fleet.add("pending", { servers: undefined });
  const held = await hold(headgate, nats, slow, "STREAM.CREATE");
  const plan = await fleet.plan();
  await ok(api.post(`/plans/${plan.plans[early.slug]}/apply`, {}));
  const alone = await ok(api.post(`/plans/${plan.plans[waiting.slug]}/apply?wait=0`, {}));
  const { id } = await ok(fleet.apply(plan, {}, "?wait=0"));
  await until(() => held.seen);

  const { tenants, progress } = await ok(api.get(`/rollouts/${id}/progress`));
  expect([tenants, progress]).toEqual([
    { succeeded: 1, running: 1, skipped: 1 },
    { done: 1, total: 2 },
  ]);
  held.release();
  await ok(api.post(`/runs/${alone.id}/cancel`));
  await fleet.apply(plan);
  await held.close();
});

test("a rollout of the settings resumes after kill -9", async () => {
  const own = await startOwnHeadgate();
  const fleet = await newFleet(own, nats, 3);
  await fleet.applyAll();
  const held = await hold(own, nats, fleet.tenants[1]);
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

test("a rollout does not wait for a server that is down when a tenant's run begins", async () => {
  const fleet = await newFleet(headgate, nats, 2);
  await fleet.applyAll();
  const held = await hold(headgate, nats, fleet.tenants[0]);
  const plan = await fleet.plan(DESCRIBED);
  await held.close();
  const began = Date.now();
  const { rollout } = (await fleet.apply(plan, { waves: [50, 100] })).body;
  expect([rollout.status, ...Object.values(rollout.tenants)]).toEqual(["halted", "failed", "halted"]);
  expect(Date.now() - began).toBeLessThan(10_000);
  const again = (await fleet.apply(await fleet.plan(DESCRIBED))).body.rollout;
  expect([again.status, ...Object.values(again.tenants)]).toEqual(["partial", "skipped", "succeeded"]);
});
