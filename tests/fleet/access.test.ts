// A fleet plan, as the people of one tenant meet it.
import { afterAll, expect, onTestFinished, test } from "vitest";
import { workspace } from "../cli/support.ts";
import { ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { startNats, until } from "../support/nats.ts";
import { newToken } from "../support/people.ts";
import { addWebhook } from "../support/webhooks.ts";
import { DESCRIBED, descriptions, hold, newFleet } from "./support.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const nats = await startNats();
afterAll(() => nats.close());

test("a tenant's approval of its own part counts for that tenant, and its webhook hears of the fleet's", async () => {
  const fleet = await newFleet(headgate, nats, 3);
  await fleet.applyAll();
  const [first, second] = fleet.tenants;
  for (const { path } of [first, second]) await ok(api.patch(path, { requireApproval: "all" }));
  const webhook = await addWebhook(api, { tenants: [first.slug], events: ["approval.requested", "approval.given"] });
  onTestFinished(() => api.delete(webhook.path).then(webhook.close));
  const author = await newToken(headgate, { role: "planner" });
  const makePlan = () =>
    ok(author.api.post("/fleet/plans", { where: fleet.where, draft: { blueprints: { [fleet.name]: DESCRIBED } } }));

  const whole = await makePlan();
  await ok(api.post(`/fleet/plans/${whole.id}/approve`));
  const part = { tenant: first.slug, fleetPlanId: whole.id, planId: whole.plans[first.slug] };
  for (const event of ["approval.requested", "approval.given"])
    expect((await webhook.event(event)).data).toMatchObject(part);
  expect(JSON.stringify(webhook.events())).not.toContain(second.slug);

  const plan = await makePlan();
  async function approvePart({ slug }) {
    const operator = await newToken(headgate, { role: "operator", tenants: [slug] });
    await ok(operator.api.post(`/plans/${plan.plans[slug]}/approve`));
    return ok(api.get(`/fleet/plans/${plan.id}`));
  }
  expect(plan.unapproved).toEqual([first.slug, second.slug]);
  expect(await approvePart(first)).toMatchObject({ approval: { by: null }, unapproved: [second.slug] });
  expect((await fleet.apply(plan)).body.detail).toMatch(new RegExp(`^For ${second.slug}: `));
  expect(await approvePart(second)).toMatchObject({
    approval: { by: expect.stringContaining("token-") },
    unapproved: [],
  });
  await (await workspace(headgate)).out(`headgate fleet apply ${plan.id} --yes`);
  expect(await descriptions(fleet)).toEqual(["new", "new", "new"]);
});

test("a tenant's viewer learns nothing of others from `where`, nor of an earlier tenant with its slug", async () => {
  const slug = uniqueSlug();
  const viewer = async () => {
    await ok(api.put(`/tenants/${slug}`, {}));
    return (await newToken(headgate, { role: "planner", tenants: [slug] })).api;
  };
  const reader = await viewer();
  const where = `tenant.slug == "${slug}" && tenant.slug != "big-customer"`;
  const plan = await ok(api.post("/fleet/plans", { where }));
  const ofNobody = await ok(api.post("/fleet/plans", { where: 'tenant.slug == "big-customer"' }));
  expect((await ok(reader.get(`/fleet/plans/${plan.id}`))).where).toBe(`tenant.slug in ["${slug}"]`);
  expect((await reader.get(`/fleet/plans/${ofNobody.id}`)).status).toBe(404);
  expect((await reader.get("/fleet/plans?limit=100")).text).not.toContain("big-customer");
  expect((await ok(reader.post("/fleet/plans", { where }))).where).toBe(where);

  await ok(api.delete(`/tenants/${slug}`));
  expect((await (await viewer()).get(`/fleet/plans/${plan.id}`)).status).toBe(404);
});

test("a cancelled rollout reads so although its run then fails, and revoking its token cancels one", async () => {
  const fleet = await newFleet(headgate, nats, 2);
  await fleet.applyAll();
  const [tenant] = fleet.tenants;
  for (const revoke of [false, true]) {
    const held = await hold(headgate, nats, tenant);
    const token = await newToken(headgate, { role: "admin" });
    const plan = await fleet.plan({ resources: [{ ...DESCRIBED.resources[0], labels: { round: String(revoke) } }] });
    const { id } = await ok(token.api.post(`/fleet/plans/${plan.id}/apply?wait=0`, { waves: [50, 100] }));
    await until(() => held.seen);
    await ok(revoke ? api.delete(`/tokens/${token.id}`) : api.post(`/rollouts/${id}/cancel`));
    if (!revoke) await tenant.jsm.streams.delete("ORDERS");
    held.release();
    const rollout = await ok(api.get(`/rollouts/${id}?wait=30`));
    expect([rollout.status, ...Object.values(rollout.tenants)]).toEqual([
      "cancelled",
      revoke ? "succeeded" : "failed",
      "cancelled",
    ]);
    await ok(api.post(`${tenant.path}/apply`, { acknowledge: ["missing:*"] }));
    await held.close();
  }
});

test("whoever may not roll a fleet plan out is told who can", async () => {
  const fleet = await newFleet(headgate, nats, 1);
  const [{ slug, path }] = fleet.tenants;
  await ok(api.patch(path, { requireApproval: "all" }));
  const WHO = "An admin for all tenants can apply it";
  const shellOf = async (scope) => workspace(await newToken(headgate, scope));
  const author = await newToken(headgate, { role: "planner" });
  const { id } = await ok(author.api.post("/fleet/plans", { where: fleet.where }));
  expect(await (await workspace(headgate)).out(`headgate fleet show ${id}`)).toContain("To apply it:");

  for (const scope of [
    { role: "admin", tenants: [slug] },
    { role: "operator", manifests: ["a"] },
    { role: "planner" },
  ]) {
    const { out, run } = await shellOf(scope);
    expect.soft(await out(`headgate fleet plan --where '${fleet.where}'`)).toContain(`${WHO}: headgate fleet apply`);
    const { code, stderr } = await run(`headgate fleet apply ${id}`);
    expect.soft([code, stderr.replace(/\s+/g, " ")]).toEqual([1, expect.stringContaining(WHO)]);
    expect.soft(stderr).toContain(`headgate fleet approve ${id}`);
  }
  const approved = await (await shellOf({ role: "operator", tenants: [slug] })).run(`headgate fleet approve ${id}`);
  expect(approved.stdout + approved.stderr).toContain(WHO);
});
