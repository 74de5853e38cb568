import { expect, test } from "vitest";
import { ok } from "../support/headgate.ts";
import { newToken } from "../support/people.ts";
import { streams } from "../support/tenant.ts";
import { BOUNDED, broken, LIMITED, startPoliced } from "./support.ts";

const { headgate, api, newTenant, saveRules } = await startPoliced();
const AS_YAML = { accept: "application/yaml" };

test("a policy is kept as typed, keeps its comments through a patch, and is audited", async () => {
  const text =
    "# Agreed with operations\nrules:\n  - name: owned # since the merger\n    require: has(resource.labels.owner)\n";
  expect((await api.put("/policies/typed", text)).status).toBe(201);
  expect(await ok(api.get("/policies/typed", AS_YAML))).toBe(text);
  await ok(api.put("/policies/typed", await ok(api.get("/policies/typed"))));
  await ok(api.patch("/policies/typed", { description: "Ours" }));
  const patched = await ok(api.get("/policies/typed", AS_YAML));
  expect(patched).toContain("owned # since the merger");
  expect((await ok(api.get("/policies"))).items).toMatchObject([
    { name: "typed", description: "Ours", rules: ["owned"] },
  ]);
  expect((await api.delete("/policies/typed", { "if-match": '"other"' })).status).toBe(412);
  await ok(api.delete("/policies/typed"));

  const viewer = (await newToken(headgate, { role: "viewer" })).api;
  const entries = (await ok(viewer.get("/audit"))).items.filter(({ target }) => target === "policy/typed");
  expect(entries.map(({ action }) => action)).toEqual(["policy.delete", "policy.update", "policy.create"]);
  expect(await ok(api.get(`/audit/${entries[1].id}`))).toMatchObject({ before: text, after: patched });
});

test("a faulty policy is refused with each fault's line", async () => {
  const { status, body } = await api.put(
    "/policies/bad",
    "rules:\n  - name: a\n    require: vars.x\n  - name: a\n    require: 1 <\n",
  );
  expect([status, body.errors.map(({ line }) => line)]).toEqual([422, [3, 4, 5]]);
  expect((await api.put("/policies/bad")).status).toBe(422);
  expect((await api.get("/policies/bad")).status).toBe(404);
});

test("only an admin for all tenants changes tags, and a PUT without them keeps them", async () => {
  const { slug, path, plan } = await newTenant({ tags: { env: "tagged" } });
  const admin = (await newToken(headgate, { role: "admin", tenants: [slug] })).api;
  expect((await ok(admin.put(path, { name: "Renamed" }))).tags).toEqual({ env: "tagged" });
  await ok(admin.put(path, await ok(admin.get(path))));
  const draft = { tenant: { tags: { env: "dev" } } };
  const refused = [
    await admin.put(path, { tags: {} }),
    await admin.patch(path, { tags: null }),
    await admin.post(`${path}/apply`, { draft }),
    await admin.post(`/plans/${(await plan({ draft })).id}/apply`),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403]);

  const picked = await ok(
    api.post("/fleet/plans", { where: 'tenant.tags.env == "tagged" && tenant.tags.absent == ""' }),
  );
  expect(Object.keys(picked.plans)).toEqual([slug]);
  expect(await ok(api.patch(path, { tags: { env: null } }))).not.toHaveProperty("tags");
});

test("a new breach blocks and names its line, an old one warns, and a delete goes through", async () => {
  const tenant = await newTenant();
  await tenant.apply(streams(["OLD"]));
  expect((await tenant.plan()).warnings).toEqual([]);
  await saveRules(BOUNDED, { name: "described", require: 'resource.config.description != ""', enforce: "warn" });
  const unchanged = await tenant.plan();
  expect([unchanged.status, broken(unchanged.warnings)]).toEqual([
    "empty",
    ["stream/OLD bounded", "stream/OLD described"],
  ]);

  const app =
    "resources:\n  - { kind: stream, name: OLD, config: { description: d } }\n  - { kind: stream, name: NEW }\n";
  const { status, body } = await api.post(`${tenant.path}/apply`, { draft: { manifests: { app } } });
  expect([status, body.code]).toEqual([409, "plan-blocked"]);
  expect(body.plan.blockers).toEqual([
    {
      code: "policy",
      address: "stream/NEW",
      document: "manifest/app",
      pointer: "/resources/1",
      line: 3,
      policy: "house",
      rule: "bounded",
      detail:
        'manifest/app, line 3: stream/NEW would break the rule "bounded" of policy/house. Production streams need a max_bytes.',
    },
  ]);
  expect(broken(body.plan.warnings)).toEqual(["stream/OLD bounded", "stream/NEW described"]);
  await tenant.apply({ ...streams([{ name: "NEW", ...LIMITED }]), acknowledge: ["data-loss:stream/OLD"] });
  expect(await tenant.streamNames()).toEqual(["NEW"]);
  expect(broken((await tenant.plan(streams(["NEW"]))).blockers)).toEqual(["stream/NEW bounded"]);
});

test("a plan from before the rule ends stale, and writes nothing", async () => {
  const tenant = await newTenant();
  const plan = await tenant.plan(streams(["A"]));
  await saveRules(BOUNDED);
  const { body } = await api.post(`/plans/${plan.id}/apply`);
  expect([body.code, body.detail]).toEqual(["plan-stale", expect.stringContaining('the rule "bounded"')]);
  expect(await tenant.streamNames()).toEqual([]);
  await saveRules({ ...BOUNDED, except: [`${tenant.slug}:stream/A*`, "other:*"] });
  expect(broken((await tenant.plan(streams(["A", "B"]))).blockers)).toEqual(["stream/B bounded"]);
});

test("drafted tags that bring a resource under a rule are blocked, also outside the scope and in an earlier plan", async () => {
  const tenant = await newTenant({});
  await tenant.apply(streams(["A"]));
  const draft = { tenant: { tags: { env: "prod" } } };
  const earlier = await tenant.plan({ draft });
  await saveRules(BOUNDED);
  expect(broken((await tenant.plan({ draft })).blockers)).toEqual(["stream/A bounded"]);
  expect(broken((await tenant.plan({ draft, only: ["kv/*"] })).blockers)).toEqual(["stream/A bounded"]);
  expect((await api.post(`/plans/${earlier.id}/apply`)).body.code).toBe("plan-stale");
  expect(await ok(api.get(tenant.path))).not.toHaveProperty("tags");

  const fixed = await tenant.plan({ draft: { ...draft, ...streams([{ name: "A", ...LIMITED }]).draft } });
  await ok(api.post(`/plans/${fixed.id}/apply`, { acknowledge: ["data-loss"] }));
  expect((await tenant.compliance()).tenants).toMatchObject([{ status: "compliant", resources: 1 }]);
});

test("drafted policies judge a fleet plan, and are saved only by its rollout", async () => {
  const tenant = await newTenant();
  await ok(api.put(`${tenant.path}/manifests/app`, streams(["A"]).draft.manifests.app));
  const planWith = (policies) => ok(api.post("/fleet/plans", { where: tenant.where, draft: { policies } }));
  expect(broken((await planWith({ house: { rules: [BOUNDED] } })).groups[0].blockers)).toEqual(["stream/A bounded"]);
  expect((await tenant.plan()).status).toBe("ready");

  await saveRules(BOUNDED);
  const text = "rules: [] # for now\n";
  const outdated = await planWith({ house: null, next: text });
  expect((await api.post(`/plans/${outdated.plans[tenant.slug]}/apply`)).body.code).toBe("plan-stale");
  await saveRules({ ...BOUNDED, message: "Edited." });
  expect((await ok(api.get(`/fleet/plans/${outdated.id}`))).status).toBe("stale");
  expect((await api.post(`/fleet/plans/${outdated.id}/apply`)).body.code).toBe("plan-stale");
  expect((await api.post(`/fleet/plans/${outdated.id}/again`, {})).body.code).toBe("draft-conflict");

  const again = await ok(api.post(`/fleet/plans/${(await planWith({ house: null, next: text })).id}/again`, {}));
  await ok(api.post(`/fleet/plans/${again.id}/apply`));
  expect(await tenant.streamNames()).toEqual(["A"]);
  expect((await ok(api.get("/policies"))).items.map(({ name }) => name)).toEqual(["next"]);
  expect(await ok(api.get("/policies/next", AS_YAML))).toBe(text);
});

test("compliance lists managed and unmanaged breaches in pages, and never takes silence for compliance", async () => {
  const [tenant, silent] = [await newTenant(), await newTenant()];
  await tenant.apply({ draft: { manifests: { app: "resources:\n  - { kind: stream, name: MINE }\n" } } });
  await tenant.jsm.streams.add({ name: "WILD" });
  await tenant.jsm.streams.add({ name: "TAME", max_bytes: 1024 });
  await ok(api.patch(`${silent.path}/connections/default`, { auth: { password: "wrong" } }));
  const planner = (await newToken(headgate, { role: "planner", tenants: [tenant.slug, silent.slug] })).api;
  const tried = await ok(planner.post("/fleet/compliance", { policies: { house: { rules: [BOUNDED] } } }));
  expect(await ok(planner.get("/fleet/compliance"))).toEqual({ items: [], tenants: [], rules: 0, nextCursor: null });

  await saveRules(BOUNDED);
  expect(await ok(planner.get("/fleet/compliance"))).toEqual(tried);
  expect(tried.items).toMatchObject([
    { tenant: tenant.slug, address: "stream/MINE", managed: true, rule: "bounded", document: "manifest/app", line: 2 },
    { tenant: tenant.slug, address: "stream/WILD", managed: false, detail: BOUNDED.message },
  ]);
  const statuses = Object.fromEntries(tried.tenants.map((each) => [each.tenant, each.status]));
  expect(statuses).toEqual({ [tenant.slug]: "breaking", [silent.slug]: "unknown" });

  const first = await ok(planner.get("/fleet/compliance?limit=1"));
  const second = await ok(planner.get(`/fleet/compliance?limit=1&cursor=${first.nextCursor}`));
  expect([...first.items, ...second.items]).toEqual(tried.items);
  expect([[...first.tenants, ...second.tenants], second.nextCursor]).toEqual([tried.tenants, null]);
  const other = await newTenant();
  expect((await planner.get(`/fleet/compliance?tenant=${other.slug}`)).status).toBe(404);
});
