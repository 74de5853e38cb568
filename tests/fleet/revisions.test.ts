// Which revision of a shared document each tenant follows, and when a draft becomes the saved one.
import { afterAll, expect, test } from "vitest";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { startOwnHeadgate } from "../support/postgres.ts";
import { DESCRIBED, descriptions, hold, newFleet, ordersWith, planAndHoldChecks } from "./support.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const nats = await startNats();
afterAll(() => nats.close());

test("a rollout of the settings is saved although a canary is on an earlier draft, which it keeps", async () => {
  const own = await startOwnHeadgate();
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

test("where reads the settings that each tenant follows", async () => {
  const own = await startOwnHeadgate();
  await ok(own.api.patch("/settings", { variables: { tier: "saved" } }));
  const fleet = await newFleet(own, nats, 3);
  await fleet.applyAll();
  const [canary, plain, special] = fleet.tenants;
  await ok(own.api.patch(special.path, { variables: { tier: "own" } }));
  const draft = { settings: { variables: { tier: "draft" } } };
  await ok(fleet.apply(await fleet.plan(undefined, { where: `tenant.slug == "${canary.slug}"`, draft })));
  for (const [tier, { slug }] of Object.entries({ draft: canary, saved: plain, own: special }))
    expect(Object.keys((await fleet.plan(undefined, { where: `vars.tier == "${tier}"` })).plans)).toEqual([slug]);
  await own.kill();
});

test("a run that is cancelled during its checks leaves its tenant on the saved document", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  await fleet.applyAll();
  const { plan, held } = await planAndHoldChecks(headgate, nats, fleet, fleet.tenants[0]);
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

test("a corrected draft still undoes the first one after its own runs have failed", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  await fleet.applyAll();
  const [canary] = fleet.tenants;
  await fleet.add("other");
  const wrong = ordersWith({ description: "new", max_msgs_per_subject: 5 });
  const where = `tenant.slug == "${canary.slug}"`;
  await ok(fleet.apply(await fleet.plan(wrong, { where }), { acknowledge: ["data-loss"] }));
  for (const forGood of ["deny_purge", "deny_delete"]) {
    const held = await hold(headgate, nats, canary);
    const applying = fleet.apply(await fleet.plan(DESCRIBED));
    await until(() => held.seen, "the canary's update", 10_000);
    await canary.byHand({ [forGood]: true });
    held.release();
    expect((await applying).body.rollout.status).toBe("failed");
    await held.close();
  }

  await ok(api.put(`${canary.path}/connections/default`, canary.profile));
  await ok(fleet.apply(await fleet.plan(DESCRIBED)));
  expect(await canary.config()).toMatchObject({ description: "new", max_msgs_per_subject: -1 });
  expect((await fleet.saved()).resources).toEqual(DESCRIBED.resources);
});

test("a patch of the settings is saved once a canary and then the rest have it", async () => {
  const own = await startOwnHeadgate();
  const fleet = await newFleet(own, nats, 2);
  const label = async (key, { slug }) => {
    const draft = { settings: { defaultLabels: { [key]: "on" } } };
    await ok(fleet.apply(await fleet.plan(undefined, { where: `tenant.slug == "${slug}"`, draft })));
    return (await ok(own.api.get("/settings"))).defaultLabels;
  };
  const [canary, rest] = fleet.tenants;
  await label("earlier", canary);
  expect(await label("first", rest)).toEqual({});
  await label("all", canary);
  expect(await label("all", rest)).toEqual({ all: "on" });
  await own.kill();
});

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

test("a tenant that drops the blueprint during its run's checks is not moved, and nothing is written", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  await fleet.applyAll();
  const [tenant] = fleet.tenants;
  const { plan, held } = await planAndHoldChecks(headgate, nats, fleet, tenant);
  const applying = fleet.apply(plan);
  await until(() => held.seen);
  await ok(api.patch(tenant.path, { blueprints: [] }));
  held.release();
  expect((await applying).body.rollout).toMatchObject({ tenants: { [tenant.slug]: "skipped" }, ahead: [] });
  expect(await descriptions(fleet)).toEqual([undefined]);
  await held.close();
});
