// Who must agree before a plan is applied: a second person, and a role that is strong enough.
import { afterAll, describe, expect, test } from "vitest";
import { ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { newToken, newUser } from "../support/people.ts";
import { addTenant, streams } from "../support/tenant.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const nats = await startNats();
afterAll(() => nats.close());

const as = async (role, more = {}) => (await newToken(headgate, { role, ...more })).api;
const [author, second, planner] = [await as("operator"), await as("operator"), await as("planner")];
const refusal = ({ status, body }) => `${status} ${body.code}`;

describe("approvals", () => {
  test("`all` holds every plan until someone else approves that very plan", async () => {
    const { path, streamNames } = await addTenant(api, nats, { requireApproval: "all" });
    const plan = await ok(author.post(`${path}/plans`, streams(["A"])));
    const twin = await ok(author.post(`${path}/plans`, streams(["A"])));
    expect(plan.approval).toEqual({ required: true, by: null, at: null });
    expect(refusal(await author.post(`/plans/${plan.id}/apply`))).toBe("409 approval-required");
    expect(refusal(await api.post(`/plans/${plan.id}/apply`))).toBe("409 approval-required");
    expect(refusal(await author.post(`/plans/${plan.id}/approve`))).toBe("403 forbidden");
    expect(refusal(await planner.post(`/plans/${plan.id}/approve`))).toBe("403 forbidden");

    expect((await ok(second.post(`/plans/${plan.id}/approve`))).approval.by).toMatch(/^token-/);
    expect(refusal(await author.post(`/plans/${twin.id}/apply`))).toBe("409 approval-required");
    expect(await streamNames()).toEqual([]);
    await ok(author.post(`/plans/${plan.id}/apply`));
    expect(await streamNames()).toEqual(["A"]);
    expect(refusal(await second.post(`/plans/${twin.id}/approve`))).toBe("409 plan-stale");
    // A pipeline that has nothing to change needs nobody.
    await ok(author.post(`${path}/apply`));
    await ok(author.post(`${path}/apply`, streams(["A"])));
    const unused = { draft: { tenant: { variables: { unused: 1 } } } };
    expect(refusal(await author.post(`${path}/apply`, unused))).toBe("409 approval-required");
  });

  test("`hazards` holds only plans that have one, and an approval does not acknowledge it", async () => {
    const { path, slug, streamNames } = await addTenant(api, nats, { requireApproval: "hazards" });
    await ok(author.post(`${path}/apply`, streams(["A", "B"])));
    const { id } = await ok(author.post(`${path}/plans`, streams(["A"])));
    const acknowledge = ["data-loss"];
    expect(refusal(await author.post(`/plans/${id}/apply`, { acknowledge }))).toBe("409 approval-required");
    await ok(second.post(`/plans/${id}/approve`));
    expect(refusal(await author.post(`/plans/${id}/apply`))).toBe("409 hazards-unacknowledged");
    await ok(author.post(`/plans/${id}/apply`, { acknowledge }));
    expect(await streamNames()).toEqual(["A"]);

    const { items } = await ok(api.get(`/audit?tenant=${slug}`));
    expect(items.filter(({ target }) => target.includes(id)).reverse()).toMatchObject([
      { action: "plan.await-approval" },
      { action: "request.refuse", detail: expect.stringContaining("second person") },
      { action: "plan.approve" },
      { action: "request.refuse", detail: expect.stringContaining("data-loss:stream/B") },
      { action: "plan.apply", after: { acknowledge } },
    ]);
  });

  test("an author cannot approve through a token, nor through a token's token", async () => {
    const { path } = await addTenant(api, nats, { requireApproval: "all" });
    const user = await newUser(headgate, { role: "admin" });
    const token = await newToken(user, { role: "admin" });
    const guises = [user, token, await newToken(token, { role: "operator" })];
    for (const maker of guises) {
      const { id } = await ok(maker.api.post(`${path}/plans`, streams(["A"])));
      for (const guise of guises) expect(refusal(await guise.api.post(`/plans/${id}/approve`))).toBe("403 forbidden");
      await ok(second.post(`/plans/${id}/approve`));
    }
  });

  test("a one-call apply saves nothing, and leaves a plan that can be approved and applied", async () => {
    const { path, streamNames } = await addTenant(api, nats, { requireApproval: "all" });
    const refused = await author.post(`${path}/apply`, streams(["A"]));
    expect(refusal(refused)).toBe("409 approval-required");
    expect((await api.get(`${path}/manifests/app`)).status).toBe(404);
    const { id } = refused.body.plan;
    expect(refusal(await author.post(`/plans/${id}/approve`))).toBe("403 forbidden");
    await ok(second.post(`/plans/${id}/approve`));
    await ok(author.post(`/plans/${id}/apply`));
    expect(await streamNames()).toEqual(["A"]);
    await ok(api.get(`${path}/manifests/app`));
  });

  test("a draft cannot waive the rule, and an approval does not cover a later edit", async () => {
    const { path, streamNames } = await addTenant(api, nats, { requireApproval: "all" });
    const draft = { ...streams(["A"]).draft, tenant: { requireApproval: null } };
    expect(refusal(await api.post(`${path}/apply`, { draft }))).toBe("409 approval-required");

    await ok(author.put(`${path}/manifests/app`, streams(["A"]).draft.manifests.app));
    const { id } = await ok(author.post(`${path}/plans`));
    await ok(second.post(`/plans/${id}/approve`));
    await ok(author.put(`${path}/manifests/app`, streams(["A", "SMUGGLED"]).draft.manifests.app));
    expect(refusal(await author.post(`/plans/${id}/apply`))).toBe("409 plan-stale");
    expect(await streamNames()).toEqual([]);
  });
});

describe("whoever wrote a change is its author", () => {
  const approve = async (client, { id }) => (await client.post(`/plans/${id}/approve`)).status;
  const manifest = (config, other = {}) =>
    streams([
      { name: "A", config },
      { name: "B", config: other },
    ]).draft.manifests.app;

  test("until it is applied, whoever plans it and whatever is saved after it", async () => {
    const { path } = await addTenant(api, nats, { requireApproval: "all" });
    const user = await newUser(headgate, { role: "admin" });
    const token = await newToken(user, { role: "operator" });
    const plan = (request = {}) => ok(planner.post(`${path}/plans`, request));
    await ok(token.api.put(`${path}/manifests/app`, manifest({ max_msgs: 10 })));
    await ok(author.patch(`${path}/manifests/app`, { description: "tidied" }));
    const first = await plan();
    expect([await approve(user.api, first), await approve(token.api, first)]).toEqual([403, 403]);
    expect(await approve(user.api, await plan({ draft: { manifests: { app: manifest({ max_msgs: 10 }) } } }))).toBe(
      403,
    );
    const fleetPlan = await ok(planner.post("/fleet/plans", { where: `tenant.slug == "${first.tenant}"` }));
    expect((await user.api.post(`/fleet/plans/${fleetPlan.id}/approve`)).status).toBe(403);
    // An edit that changes no resource makes nobody an author.
    expect(await approve(author, first)).toBe(200);
    await ok(author.post(`/plans/${first.id}/apply`));

    await ok(author.put(`${path}/manifests/app`, manifest({ max_msgs: 20 })));
    await ok(user.api.put(`${path}/manifests/app`, manifest({ max_msgs: 20 }, { description: "mine" })));
    expect([await approve(author, await plan()), await approve(user.api, await plan())]).toEqual([403, 403]);
    expect(await approve(user.api, await plan({ only: ["stream/A"] }))).toBe(200);
  });

  test("only until a run has shipped all of its manifest, whatever text that run's draft held", async () => {
    const { path } = await addTenant(api, nats);
    await ok(author.put(`${path}/manifests/app`, manifest({ max_msgs: 10 })));
    const odd = { manifests: { other: { description: "\u0000 \ud800" } } };
    await ok(api.post(`${path}/apply`, { draft: odd, scope: { manifests: ["other"] } }));
    await ok(api.patch(path, { requireApproval: "all" }));
    const plan = (scope) => ok(planner.post(`${path}/plans`, { scope: { manifests: scope } }));
    const first = await plan(["app"]);
    expect([await approve(author, first), await approve(second, first)]).toEqual([403, 200]);
    await ok(author.post(`/plans/${first.id}/apply`));

    // The same value again, this time as someone else's edit.
    await ok(api.put(`${path}/manifests/app`, manifest({ max_msgs: 20 })));
    const raised = await plan(["app"]);
    await ok(second.post(`/plans/${raised.id}/approve`));
    await ok(author.post(`/plans/${raised.id}/apply`));
    await ok(api.put(`${path}/manifests/app`, manifest({ max_msgs: 10 })));
    expect(await approve(author, await plan(["app"]))).toBe(200);
  });

  test("also if someone else plans their draft again", async () => {
    const blueprint = uniqueSlug("base");
    await ok(api.put(`/blueprints/${blueprint}`, {}));
    const { path, slug } = await addTenant(api, nats, { requireApproval: "all", blueprints: [blueprint] });
    const fleet = { where: `tenant.slug == "${slug}"`, draft: { blueprints: { [blueprint]: manifest({}) } } };
    const plans = [];
    for (const client of [author, second, planner])
      plans.unshift([
        await ok(client.post(`${path}/plans`, streams(["C"]))),
        await ok(client.post("/fleet/plans", fleet)),
      ]);
    const [[plan, fleetPlan]] = plans;
    for (const address of [`/plans/${plan.id}`, `/plans/${fleetPlan.plans[slug]}`, `/fleet/plans/${fleetPlan.id}`]) {
      expect(refusal(await author.post(`${address}/approve`))).toBe("403 forbidden");
      await ok(second.post(`${address}/approve`));
    }
  });

  test("also through a variable, a blueprint or a deletion", async () => {
    const blueprint = uniqueSlug("base");
    const base = (description) => streams([{ name: "BASE", config: { description } }]).draft.manifests.app;
    await ok(api.put(`/blueprints/${blueprint}`, base("old")));
    const { path } = await addTenant(api, nats, { blueprints: [blueprint], variables: { most: 10 } });
    await ok(api.post(`${path}/apply`, { draft: { manifests: { app: manifest({ max_msgs: "${vars.most}" }) } } }));
    await ok(api.patch(path, { requireApproval: "all" }));
    for (const edit of [
      (client) => client.patch(path, { variables: { most: 20 } }),
      (client) => client.put(`/blueprints/${blueprint}`, base("new")),
      (client) => client.delete(`${path}/manifests/app`),
    ]) {
      const editor = await as("admin");
      await ok(edit(editor));
      const plan = await ok(planner.post(`${path}/plans`));
      expect([await approve(editor, plan), await approve(api, plan)]).toEqual([403, 200]);
    }
  });
});

test("an approval covers the snapshot too", async () => {
  const { path, slug, streamNames, js } = await addTenant(api, nats, { requireApproval: "hazards" });
  await ok(author.post(`${path}/apply`, streams(["A", "B"])));
  for (const subject of ["A", "B"]) await js.publish(subject, "x");
  const erase = { acknowledge: ["data-loss"], snapshot: false };
  async function approveTwice(plan) {
    await ok(second.post(`${plan}/approve`));
    expect(refusal(await api.post(`${plan}/apply`, erase))).toBe("409 approval-required");
    await ok(second.post(`${plan}/approve`, { snapshot: false }));
    await ok(api.post(`${plan}/apply`, erase));
  }
  await approveTwice(`/plans/${(await ok(author.post(`${path}/plans`, streams(["A"])))).id}`);
  await ok(author.delete(`${path}/manifests/app`));
  await approveTwice(
    `/fleet/plans/${(await ok(author.post("/fleet/plans", { where: `tenant.slug == "${slug}"` }))).id}`,
  );
  expect([await streamNames(), (await ok(api.get(`${path}/snapshots`))).items]).toEqual([[], []]);
});

describe("roles", () => {
  /** Applies by a stored plan and in one call: both must be refused, naming `cause`. */
  async function expectForbidden(client, path, request, options, cause) {
    const { id } = await ok(planner.post(`${path}/plans`, request));
    const answers = [
      await client.post(`/plans/${id}/apply`, options),
      await client.post(`${path}/apply`, { ...request, ...options }),
    ];
    for (const { status, body } of answers)
      expect([status, body.detail]).toEqual([403, expect.stringContaining(cause)]);
    return id;
  }

  test("applying a draft needs the role that saving it needs", async () => {
    const { path, streamNames } = await addTenant(api, nats);
    await expectForbidden(planner, path, streams(["A"]), {}, "operator role");
    const guarded = { draft: { ...streams(["A"]).draft, tenant: { defaultProtect: false } } };
    const id = await expectForbidden(author, path, guarded, {}, "defaultProtect");
    expect(await streamNames()).toEqual([]);
    await ok(api.post(`/plans/${id}/apply`));
    await ok(author.post(`${path}/apply`, { draft: { tenant: { variables: { tier: "pro" } } } }));
    expect(await ok(api.get(path))).toMatchObject({ defaultProtect: false, variables: { tier: "pro" } });
  });

  test("a token for some manifests drafts no other, nor offboards it", async () => {
    const { path, streamNames } = await addTenant(api, nats);
    const shop = await as("operator", { manifests: ["shop-*"] });
    await ok(api.post(`${path}/apply`, streams(["BILLING"], "billing")));
    await ok(shop.post(`${path}/apply`, streams(["SHOP"], "shop-eu")));
    const options = { acknowledge: ["data-loss:*"] };
    await expectForbidden(shop, path, streams([], "billing"), options, "shop-*");
    await expectForbidden(shop, path, { mode: "destroy" }, options, "shop-*");
    await expectForbidden(shop, path, { mode: "destroy", only: ["stream/BILLING"] }, options, "shop-*");
    await expectForbidden(shop, path, { mode: "forget", only: ["stream/BILLING"] }, options, "shop-*");
    expect(await streamNames()).toEqual(["BILLING", "SHOP"]);
    await ok(shop.post(`${path}/apply`, { mode: "destroy", only: ["stream/SHOP"], ...options }));
  });

  test("only an admin ends protection", async () => {
    const { path } = await addTenant(api, nats);
    await ok(author.post(`${path}/apply`, streams([{ name: "A", protect: true }])));
    const options = { acknowledge: ["unprotect:*"] };
    const id = await expectForbidden(author, path, streams([{ name: "A", protect: false }]), options, "unprotect");
    expect((await ok(api.get(`${path}/resources`))).items).toMatchObject([{ protected: true }]);
    await ok(api.post(`/plans/${id}/apply`, options));
  });

  test("only an admin takes over what another tenant manages", async () => {
    const [first, { path }] = [await addTenant(api, nats), await addTenant(api, nats)];
    await ok(api.post(`${first.path}/apply`, streams(["A"])));
    await ok(api.put(`${path}/connections/default`, first.profile));
    const options = { acknowledge: ["takeover:*"] };
    const id = await expectForbidden(author, path, streams([{ name: "A", adopt: true }]), options, "takeover");
    await ok(api.post(`/plans/${id}/apply`, options));
  });

  test("only an admin skips a snapshot", async () => {
    const { path, streamNames } = await addTenant(api, nats);
    await ok(author.post(`${path}/apply`, streams(["A"])));
    const options = { acknowledge: ["data-loss:*"], snapshot: false };
    const id = await expectForbidden(author, path, streams([]), options, "Skipping snapshots");
    expect(await streamNames()).toEqual(["A"]);
    await ok(api.post(`/plans/${id}/apply`, options));
    expect(await streamNames()).toEqual([]);
  });
});
