// A draft holds for the versions that it began from, and every kind of plan is planned again as itself.
import { afterAll, expect, onTestFinished, test } from "vitest";
import { workspace } from "../cli/support.ts";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { newToken } from "../support/people.ts";
import { startOwnHeadgate } from "../support/postgres.ts";
import { DESCRIBED, newFleet, ordersWith } from "./support.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const nats = await startNats();
afterAll(() => nats.close());

const kv = (name, history = 1) => `resources:\n  - { kind: kv, name: ${name}, config: { history: ${history} } }\n`;
const again = ({ id }, through = api) => through.post(`/plans/${id}/again`);
const fleetAgain = (id, body = {}) => api.post(`/fleet/plans/${id}/again`, body);
const etagOf = async (path) => (await api.get(path)).headers.get("etag");
const paths = ({ changes }) => changes.flatMap(({ fields }) => fields.map(({ path }) => path));
const only = ({ slug }) => ({ where: `tenant.slug == "${slug}"` });

async function applied(size = 1) {
  const fleet = await newFleet(headgate, nats, size);
  await fleet.applyAll();
  return { fleet, tenant: fleet.tenants[0] };
}

test("a draft is refused once someone has saved what it began from", async () => {
  const { tenant } = await applied();
  const path = `${tenant.path}/manifests/main`;
  await ok(api.put(path, kv("a")));
  const request = { draft: { manifests: { main: kv("a", 2) } }, base: { "manifest/main": await etagOf(path) } };
  const plan = await ok(api.post(`${tenant.path}/plans`, request));
  const patch = await ok(api.post(`${tenant.path}/plans`, { draft: { tenant: { variables: { a: 1 } } } }));
  await ok(api.put(path, kv("b")));
  await ok(api.patch(tenant.path, { variables: { a: 2 } }));

  for (const route of ["plans", "apply"])
    expect((await api.post(`${tenant.path}/${route}`, request)).body).toMatchObject({
      status: 409,
      code: "draft-conflict",
    });
  expect((await again(plan)).body.conflicts).toEqual([
    { document: "manifest/main", base: request.base["manifest/main"], original: kv("a"), drafted: kv("a", 2) },
  ]);
  expect((await again(patch)).body.conflicts).toMatchObject([{ document: "tenant", drafted: { variables: { a: 1 } } }]);
  expect((await api.post(`${tenant.path}/plans`, { ...request, base: { main: null } })).body).toMatchObject({
    status: 422,
    detail: expect.stringContaining("It holds manifest/main"),
  });
});

test("a new manifest's name may have been taken, and a draft that its run has saved is left out", async () => {
  const { tenant } = await applied();
  const imported = (name) =>
    ok(
      api.post(`${tenant.path}/plans`, {
        draft: { manifests: { imported: kv(name) } },
        scope: { manifests: ["imported"] },
        ref: name,
      }),
    );
  const [first, second] = [await imported("a"), await imported("b")];
  expect(await ok(again(first))).toMatchObject({ draft: first.draft, scope: first.scope, ref: "a" });
  await ok(api.post(`/plans/${first.id}/apply`));
  expect((await again(second)).body.detail).toMatch(/^The name is taken/);

  await ok(api.put(`${tenant.path}/manifests/imported`, kv("a", 3)));
  const next = await ok(again(first));
  expect([next.draft, paths(next)]).toEqual([undefined, ["history"]]);
});

test.each(["revert", "accept", "ignore"])(
  "a plan to %s one drifted field stays a plan for that field",
  async (resolution) => {
    const { tenant } = await applied();
    await tenant.byHand({ max_msgs: 7, description: "by hand" });
    const plan = await ok(
      api.post(`${tenant.path}/drift`, { address: "stream/ORDERS", paths: ["max_msgs"], resolution }),
    );
    await ok(api.put(`${tenant.path}/manifests/waiting`, kv("a")));
    await ok(api.patch(tenant.path, { variables: { a: 1 } }));
    await tenant.byHand({ max_msgs: 8 });
    const next = await ok(again(plan));
    expect(next).toMatchObject({ ref: plan.ref, summary: { create: 0 } });
    await ok(api.post(`/plans/${next.id}/apply`));
    expect(await tenant.config()).toMatchObject({ max_msgs: resolution === "revert" ? -1 : 8, description: "by hand" });
    expect((await ok(again(plan))).status).toBe("empty");
  },
);

test("offboarding, a restore and a copy are planned again as themselves, by those who may make them", async () => {
  const { tenant } = await applied();
  await ok(api.put(`${tenant.path}/manifests/a`, kv("a")));
  const offboarding = await ok(api.post(`${tenant.path}/plans`, { mode: "forget" }));
  await ok(api.put(`${tenant.path}/manifests/a`, kv("a", 2)));
  await ok(api.put(`${tenant.path}/manifests/b`, kv("b")));
  expect(await ok(again(offboarding))).toMatchObject({
    mode: "forget",
    draft: { manifests: { a: null, b: null }, tenant: { blueprints: [] } },
  });

  const { id } = await ok(api.post(`${tenant.path}/snapshots`, { address: "stream/ORDERS" }));
  const operator = await newToken(headgate, { role: "operator" });
  for (const request of [{ connection: "default" }, { copyTo: { name: "DRILL" } }]) {
    const plan = await ok(api.post(`/snapshots/${id}/restore`, request));
    const next = await ok(again(plan));
    expect([next.restores, next.restoresThrough, next.copyTo]).toEqual([id, plan.restoresThrough, plan.copyTo]);
    expect((await again(plan, operator.api)).status).toBe(403);
  }
});

test("an old rollout names the one that finished it, and never drafts over a newer blueprint", async () => {
  const { fleet, tenant } = await applied(2);
  const path = `/blueprints/${fleet.name}`;
  const base = { [`blueprint/${fleet.name}`]: await etagOf(path) };
  const plan = await fleet.plan(DESCRIBED, { base });
  await ok(api.patch(`${tenant.path}/connections/default`, { auth: { password: "wrong" } }));
  const { rollout } = (await fleet.apply(plan, { waves: [50, 100] })).body;
  expect(rollout).toMatchObject({ status: "halted", finishedBy: null });
  await ok(api.put(`${tenant.path}/connections/default`, tenant.profile));
  expect(paths(await ok(again({ id: plan.plans[tenant.slug] })))).toEqual(["description"]);

  const rest = await ok(fleet.apply(await ok(fleetAgain(plan.id))));
  expect((await ok(api.get(`/rollouts/${rollout.id}`))).finishedBy).toBe(rest.id);
  expect((await ok(fleetAgain(plan.id))).draft).toBeUndefined();

  await ok(api.put(path, ordersWith({ description: "newer" })));
  for (const refused of [await fleetAgain(plan.id), await again({ id: plan.plans[tenant.slug] })])
    expect(refused.body.conflicts).toMatchObject([
      { original: expect.stringContaining("ORDERS"), drafted: expect.stringContaining("description: new") },
    ]);
  expect((await api.post("/fleet/plans", { where: fleet.where, draft: plan.draft, base })).status).toBe(409);
});

test("planning the same again is advised only while that reaches the tenants", async () => {
  const { fleet } = await applied(3);
  const [first, second, third] = fleet.tenants;
  const { run } = await workspace(headgate);
  const errorOf = async (line) => (await run(line)).stderr.replace(/\s+/g, " ");
  const mine = await fleet.plan(DESCRIBED);
  const author = await newToken(headgate, { role: "planner" });
  const unapplied = await ok(author.api.post("/fleet/plans", { where: fleet.where, draft: mine.draft }));
  for (const { byHand } of [second, third]) await byHand({ description: "by hand" });
  const { rollout } = (await fleet.apply(mine)).body;
  async function expectAdvice(words) {
    expect.soft((await fleet.apply(mine)).body.detail).toContain(words);
    expect.soft(await errorOf(`headgate rollouts watch ${rollout.id}`)).toContain(words);
  }
  await expectAdvice("Plan the same again");

  const theirs = ordersWith({ description: "theirs" });
  await ok(fleet.apply(await fleet.plan(theirs, only(second))));
  expect(Object.keys((await ok(fleetAgain(mine.id))).plans).sort()).toEqual([first.slug, third.slug]);
  await expectAdvice(`would leave out ${second.slug}. Make the change in that draft`);

  await ok(api.put(`/blueprints/${fleet.name}`, theirs));
  for (const { id } of [mine, unapplied]) expect((await fleetAgain(id)).body.code).toBe("draft-conflict");
  const redo = "Make the change in what is saved now";
  await expectAdvice(redo);
  expect.soft((await fleet.apply(unapplied)).body.detail).toContain(redo);
  expect.soft((await api.post(`/fleet/plans/${unapplied.id}/approve`)).body.detail).toContain(redo);
  expect.soft(await errorOf(`headgate fleet apply ${unapplied.id} --yes`)).toContain(redo);

  await ok(fleet.apply(await fleet.plan(ordersWith({ description: "theirs and mine" }))));
  await expectAdvice(`Another draft of blueprint/${fleet.name} has since reached ${second.slug} and ${third.slug}.`);
});

test("only the tenants that never got a rollout's own draft are said to have another", async () => {
  const { fleet } = await applied(3);
  const [, second, third] = fleet.tenants;
  const mine = await fleet.plan(DESCRIBED);
  for (const { byHand } of [second, third]) await byHand({ description: "by hand" });
  const { rollout } = (await fleet.apply(mine)).body;
  const { out } = await workspace(headgate);
  expect(await out(`headgate rollouts show ${rollout.id}`)).toContain(`headgate fleet again ${mine.id}`);

  await ok(fleet.apply(await fleet.plan(ordersWith({ description: "other" }), only(second))));
  expect(await out(`headgate rollouts show ${rollout.id}`)).not.toContain("fleet again");
  const rest = await ok(fleet.apply(await ok(fleetAgain(mine.id))));
  expect(await ok(api.get(`/rollouts/${rollout.id}`))).toMatchObject({
    finishedBy: rest.id,
    advice: expect.stringContaining(`has since reached ${second.slug}. If`),
    advisesAgain: false,
  });
  // Planning it again has not made it the later draft.
  const get = (more) => out(`headgate blueprints get ${fleet.name} ${more}`);
  const { items } = await ok(api.get("/fleet/versions"));
  expect(items.find(({ tenants }) => tenants.includes(third.slug))).toMatchObject({
    since: mine.createdAt,
    author: mine.author,
    rolloutId: rest.id,
  });
  expect(await get(`--followed-by ${second.slug}`)).toContain("description: other");
  expect(await get("")).not.toContain("description");
});

test("a draft that a skipped tenant has applied alone is saved by following the advice", async () => {
  const { fleet, tenant } = await applied(2);
  const mine = await fleet.plan(DESCRIBED);
  await tenant.byHand({ description: "by hand" });
  const { rollout } = (await fleet.apply(mine)).body;
  await ok(api.post(`/plans/${(await ok(again({ id: mine.plans[tenant.slug] }))).id}/apply`));
  expect((await ok(api.get(`/rollouts/${rollout.id}`))).advice).toContain("To save that, plan the same again");

  const { out } = await workspace(headgate);
  const [command] = /headgate fleet apply \S+/.exec(await out(`headgate fleet again ${mine.id}`));
  await out(`${command} --yes`);
  expect((await fleet.saved()).resources[0].config.description).toBe("new");
});

test("a rival's draft does not finish a rollout", async () => {
  const { fleet } = await applied(2);
  const [, second] = fleet.tenants;
  const mine = await fleet.plan(DESCRIBED);
  await second.byHand({ description: "by hand" });
  const theirs = await fleet.plan(ordersWith({ description: "theirs" }));
  const { rollout } = (await fleet.apply(mine)).body;
  expect((await fleet.apply(theirs)).body.rollout.tenants[second.slug]).toBe("succeeded");

  expect((await ok(api.get(`/rollouts/${rollout.id}`))).finishedBy).toBeNull();
  const shown = await (await workspace(headgate)).out(`headgate rollouts show ${rollout.id}`);
  expect(shown.replace(/\s+/g, " ")).toContain(`would leave out ${second.slug}. Make the change in that draft`);
});

test("a plan that takes tenants off someone else's draft says whose it is", async () => {
  const { fleet } = await applied(3);
  const [first, second, third] = fleet.tenants;
  const rival = await newToken(headgate, { role: "admin" });
  const draft = { blueprints: { [fleet.name]: ordersWith({ description: "theirs" }) } };
  const theirs = await ok(rival.api.post("/fleet/plans", { ...only(second), draft }));
  const mine = await fleet.plan(DESCRIBED);
  expect(mine.warnings).toEqual([]);
  await ok(rival.api.post(`/fleet/plans/${theirs.id}/apply`, {}));
  const { status, advice } = (await fleet.apply(mine)).body.rollout;
  expect(status).toBe("partial");
  expect(advice).toMatch(new RegExp(`That replaces draft .* by ${theirs.author} for ${second.slug}\\.$`));

  const whose = `of blueprint/${fleet.name} by ${theirs.author}, which`;
  const warning = (slugs) => ({ code: "draft-replaced", detail: expect.stringMatching(`^For ${slugs}: .*${whose}`) });
  const { warnings, plans } = await ok(fleetAgain(mine.id));
  expect(warnings).toMatchObject([warning(second.slug)]);
  // Its part can be applied alone.
  expect((await ok(api.get(`/plans/${plans[second.slug]}`))).warnings[0].detail).toContain(whose);
  // Correcting one's own draft takes nobody by surprise, and neither does finishing another's.
  expect((await fleet.plan(ordersWith({ description: "corrected" }), only(first))).warnings).toEqual([]);
  expect((await fleet.plan(undefined, { draft })).warnings).toEqual([]);

  // A draft stays its author's, whoever takes further tenants there.
  await ok(fleet.apply(await fleet.plan(undefined, { ...only(third), draft })));
  expect((await fleet.plan(DESCRIBED)).warnings).toMatchObject([warning(`${second.slug} and ${third.slug}`)]);
});

test("a draft of the settings is checked against their ETag", async () => {
  const plan = (settings) =>
    api.post("/fleet/plans", { where: "false", draft: { settings: { variables: { again: 1 } } }, base: { settings } });
  expect((await plan('"outdated"')).body.code).toBe("draft-conflict");
  expect((await ok(fleetAgain((await ok(plan(await etagOf("/settings")))).id))).draft).toBeDefined();
});

test("tenants on three versions are told apart, and each version is finished or undone by itself", async () => {
  const { fleet } = await applied(3);
  const [a, b, c] = fleet.tenants;
  const [document, path] = [`blueprint/${fleet.name}`, `/blueprints/${fleet.name}`];
  const older = await ok(fleet.apply(await fleet.plan(DESCRIBED, only(a))));
  const newer = await ok(fleet.apply(await fleet.plan(ordersWith({ description: "newer" }), only(b))));
  const versions = async (through = api) =>
    (await ok(through.get("/fleet/versions"))).items.filter((each) => each.document === document);
  expect(await versions()).toMatchObject([
    { tenants: [b.slug], rolloutId: newer.id },
    { tenants: [a.slug], rolloutId: older.id },
  ]);
  expect(await versions((await newToken(headgate, { role: "viewer", tenants: [a.slug] })).api)).toMatchObject([
    { tenants: [a.slug] },
  ]);
  const { items } = await ok(api.get(`/fleet/status?search=${fleet.name}`));
  expect(items.map(({ follows }) => follows[0]?.rolloutId)).toEqual([older.id, newer.id, undefined]);
  const followed = async ({ slug }) => (await ok(api.get(`${path}?tenant=${slug}`))).resources[0].config.description;
  expect(await Promise.all(fleet.tenants.map(followed))).toEqual(["new", "newer", undefined]);

  expect((await api.put(`${path}?moveBack=false`, ordersWith())).body).toMatchObject({
    code: "tenants-ahead",
    tenants: [a.slug, b.slug],
  });
  expect(Object.keys((await ok(fleetAgain(older.fleetPlanId, { where: fleet.where }))).plans).sort()).toEqual([
    a.slug,
    c.slug,
  ]);
  const [{ revision }, first] = await versions();
  const rest = await ok(api.post("/fleet/versions/finish", { document, revision: first.revision }));
  expect(fleet.tenants.map(({ slug }) => slug in rest.plans)).toEqual([true, false, true]);
  expect(paths(await ok(api.get(`/plans/${rest.plans[c.slug]}`)))).toEqual(["description"]);
  expect(await ok(api.post("/fleet/versions/move-back", { document, revision }))).toEqual({ tenants: [b.slug] });
  expect(await versions()).toMatchObject([{ tenants: [a.slug] }]);
});

test("a draft of the settings is finished, also after a later patch was laid over it and saved", async () => {
  const own = await startOwnHeadgate();
  onTestFinished(() => own.stop());
  const fleet = await newFleet(own, nats, 2);
  const rollOut = async (settings, more) =>
    ok(fleet.apply(await fleet.plan(undefined, { draft: { settings }, ...more })));
  await rollOut({ variables: { a: 1 } }, only(fleet.tenants[0]));
  await rollOut({ variables: { b: 2 } }, {});
  const [{ document, revision }] = (await ok(own.api.get("/fleet/versions"))).items;
  await ok(fleet.apply(await ok(own.api.post("/fleet/versions/finish", { document, revision }))));
  expect((await ok(own.api.get("/settings"))).variables).toEqual({ a: 1, b: 2 });
  expect((await own.api.post("/fleet/versions/finish", { document, revision })).status).toBe(404);
});
