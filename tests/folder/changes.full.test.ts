import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { ID, streamsYaml } from "../cli/support.ts";
import { ok } from "../support/headgate.ts";
import { startNats, type TestNats, until } from "../support/nats.ts";
import { newUser } from "../support/people.ts";
import { APPLY, PLAN, repository, SHOP } from "./support.ts";

let nats: TestNats;
beforeAll(async () => {
  nats = await startNats({ accounts: 30 });
});
afterAll(() => nats.close());

async function fleetOf(...slugs) {
  const repo = await repository(nats);
  repo.write({ "blueprints/shop.yaml": SHOP });
  const tenants = {};
  for (const slug of slugs) tenants[slug] = await repo.addFiles(slug);
  await repo.out(APPLY);
  return { ...repo, ...tenants };
}

test("an edit that was made in another way is undone only with overwrite, and not at all once it is in the file", async () => {
  const { api, acme, write, run, json, acknowledge } = await fleetOf("acme");
  const overrides = { "stream/ORDERS": { config: { max_msgs: 500 } } };
  const override = () =>
    ok(api.post("/tenants/acme/apply", { draft: { tenant: { overrides } }, acknowledge: ["data-loss:*"] }));
  const limit = async () => (await acme.jsm.streams.info("ORDERS")).config.max_msgs;
  await override();
  const stopped = await run(APPLY);
  expect([stopped.code, await limit()]).toEqual([1, 500]);
  expect(stopped.stderr).toContain("--ack overwrite:tenants/acme/tenant.yaml");
  const { id } = await json(PLAN);
  expect((await api.post(`/fleet/plans/${id}/apply`, {})).body).toMatchObject({ code: "hazards-unacknowledged" });
  expect([(await acknowledge(stopped)).code, await limit()]).toEqual([0, -1]);

  await override();
  write({ "tenants/acme/tenant.yaml": JSON.stringify({ blueprints: ["shop"], overrides }) });
  expect([(await run(APPLY)).code, await limit()]).toEqual([0, 500]);
});

test("a save between the plan and its apply is not overwritten", async () => {
  const { api, write, run, json } = await fleetOf("acme");
  write({ "tenants/acme/tenant.yaml": "blueprints: [shop]\nvariables: { tier: pro }\n" });
  const { id } = await json(PLAN);
  await ok(api.patch("/tenants/acme", { variables: { incident: true } }));
  expect((await run(`headgate fleet apply ${id} --yes`)).code).toBe(1);
  expect((await ok(api.get("/tenants/acme"))).variables).toEqual({ incident: true });
});

test("a deleted tenant's folder is an orphan, and with --prune offboards it as far as protection allows", async () => {
  const { acme, globex, write, remove, run, out, json, slugs, acknowledge } = await fleetOf(
    "acme",
    "globex",
    "initech",
  );
  write({ "tenants/globex/manifests/books.yaml": "resources: [{ kind: stream, name: BOOKS, protect: true }]" });
  await out(APPLY);
  await acme.js.publish("orders.new");
  remove("tenants/acme");
  remove("tenants/globex");
  expect((await json(PLAN)).orphans.map(({ tenant }) => tenant)).toEqual(["acme", "globex"]);
  await out(APPLY);
  expect(await acme.streamNames()).toEqual(["ORDERS"]);

  const stopped = await run(`${APPLY} --prune`);
  expect([stopped.code, await acme.streamNames()]).toEqual([1, ["ORDERS"]]);
  expect((await acknowledge(stopped)).code).toBe(1);
  expect([await slugs(), await acme.streamNames(), await globex.streamNames()]).toEqual([
    ["globex", "initech"],
    [],
    ["BOOKS", "ORDERS"],
  ]);
  expect(await run(`${PLAN} --prune`)).toMatchObject({ code: 1, stderr: expect.stringContaining("stream/BOOKS") });
});

test("a wrong or empty folder prunes nothing", async () => {
  const { run, remove, write, slugs } = await fleetOf("acme", "globex");
  const refusal = async (dir) => {
    const { code, stderr } = await run(
      `mkdir -p ${dir}; headgate fleet apply --dir ${dir} --prune --yes --ack 'data-loss:*'`,
    );
    expect(code).toBe(1);
    return stderr;
  };
  expect(await refusal("empty")).toContain("no document");
  expect(await refusal(".")).toContain("has no place in the folder");
  expect(await refusal("fleet/tenants")).toContain("has no place in the folder");
  remove("tenants");
  write({ "tenants/other/tenant.yaml": "{}" });
  expect(await refusal("fleet")).toContain("lacks 2 of the 2 tenants");
  expect(await slugs()).toEqual(["acme", "globex"]);
});

test("the same command finishes a tenant that was out of reach", async () => {
  const { api, acme, addFiles, write, run, out, json } = await fleetOf("acme");
  const own = await startNats({ accounts: 1 });
  onTestFinished(() => own.close());
  const globex = await addFiles("globex", undefined, [], own);
  await out(APPLY);
  await own.stop();
  write({ "blueprints/shop.yaml": `${SHOP}  - { kind: stream, name: RETURNS }\n` });
  expect([(await run(APPLY)).code, await acme.streamNames()]).toEqual([1, ["ORDERS", "RETURNS"]]);
  const [partial] = (await ok(api.get("/rollouts"))).items;
  expect((await ok(api.get(`/rollouts/${partial.id}`))).advice).toMatch(/^Apply the folder again/);
  await own.start();
  await until(async () => (await json(PLAN).catch(() => undefined))?.tenants.ready === 1, "the server to be back");
  await out(APPLY);
  expect(await globex.streamNames()).toEqual(["ORDERS", "RETURNS"]);
  expect(await json(PLAN)).toMatchObject({ status: "empty", documents: [] });
});

test("a new host needs its secret again, and a plan that did not dial it cannot be applied", async () => {
  const { api, acme, write, read, run, json, asPullRequest } = await fleetOf("acme");
  const path = "tenants/acme/connections/default.yaml";
  const moved = read(path).replace("127.0.0.1", "localhost");
  write({ [path]: moved });
  const { id, documents } = await json(PLAN, await asPullRequest());
  expect(documents).toMatchObject([{ path, deferred: true }]);
  expect((await api.post(`/fleet/plans/${id}/apply`, {})).status).toBe(409);
  expect((await run(APPLY, { [acme.variable]: "" })).stderr).toContain(`${path}:5: The variable ACME_PASSWORD`);
  write({ [path]: moved.replace(/ {2}password.*\n/, "") });
  expect((await run(APPLY)).stderr).toMatch(/default.yaml:\d+: .*needs auth.password/);
  expect((await ok(api.get("/tenants/acme/connections/default"))).servers).toEqual([nats.url]);
});

test("a policy in the folder judges the same plan, at the file and line, and goes with --prune", async () => {
  const { api, acme, write, remove, run, out } = await fleetOf("acme");
  const policies = async () => (await ok(api.get("/policies"))).items.map(({ name }) => name);
  write({
    "policies/house.yaml": "rules:\n  - { name: bounded, require: resource.config.max_bytes > 0, message: Set one. }\n",
    "tenants/acme/manifests/app.yaml": streamsYaml("CLICKS"),
  });
  const blocked = await run(`${PLAN} --markdown`);
  expect(blocked.code).toBe(1);
  expect(blocked.stdout).toMatch(/fleet\/tenants\/acme\/manifests\/app.yaml:2: .*Set one/s);
  expect([(await run(APPLY)).code, await acme.streamNames()]).toEqual([1, ["ORDERS"]]);

  write({ "tenants/acme/manifests/app.yaml": streamsYaml("CLICKS, config: { max_bytes: 1MiB }") });
  await out(APPLY);
  expect([await policies(), await acme.streamNames()]).toEqual([["house"], ["CLICKS", "ORDERS"]]);
  remove("policies");
  await out(`${APPLY} --prune`);
  expect(await policies()).toEqual([]);
});

test("where approval is required, a new tenant's plan waits for it too", async () => {
  const { headgate, write, addFiles, run, out, slugs } = await fleetOf("acme");
  write({ "settings.yaml": "requireApproval: all\n" });
  await out(APPLY);
  const globex = await addFiles("globex");
  const stopped = await run(APPLY);
  expect([stopped.code, await slugs()]).toEqual([1, ["acme"]]);
  const [approve, id] = /headgate fleet approve (\S+)/.exec(stopped.stderr);
  expect((await run(approve)).code).toBe(1);
  await ok((await newUser(headgate, { role: "admin" })).api.post(`/fleet/plans/${id}/approve`, {}));
  await out(`headgate fleet apply ${id} --yes`);
  expect(await globex.streamNames()).toEqual(["ORDERS"]);
});

test("the command that a hazard printed is stale once its commit is reverted", async () => {
  const { api, acme, write, run, out, acknowledge } = await fleetOf("acme");
  write({ "blueprints/shop.yaml": "resources: []" });
  const stopped = await run(APPLY);
  write({ "blueprints/shop.yaml": SHOP });
  await out(APPLY);
  expect(await acknowledge(stopped)).toMatchObject({ code: 1, stderr: expect.stringContaining("out of date") });
  const [id] = ID.exec(/headgate fleet apply .*/.exec(stopped.stderr)[0]);
  expect((await api.post(`/fleet/plans/${id}/apply`, { acknowledge: ["data-loss"] })).body.code).toBe("plan-stale");
  expect(await acme.streamNames()).toEqual(["ORDERS"]);
});

test("a renamed tenant's folder is refused, also in its pull request", async () => {
  const { run, out, asPullRequest } = await fleetOf("acme", "globex");
  await out("mv fleet/tenants/acme fleet/tenants/apex");
  expect(await run(`${PLAN} --prune`, await asPullRequest())).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/apex\/tenant.yaml:1: .*connection of acme/),
  });
});

test("a protection that the file lifts once is not lifted again", async () => {
  const { acme, write, run, out, json } = await fleetOf("acme");
  const books = (most) => ({
    "tenants/acme/manifests/books.yaml": streamsYaml(`BOOKS, protect: true, config: { max_msgs: ${most} }`),
  });
  const lifting = "blueprints: [shop]\noverrides: { stream/BOOKS: { protect: once } }\n";
  const agreed = `${APPLY} --ack 'data-loss:*' --ack 'unprotect:*'`;
  write(books(10));
  await out(APPLY);
  for (let sent = 0; sent < 10; sent++) await acme.js.publish("BOOKS");
  write({ ...books(5), "tenants/acme/tenant.yaml": lifting });
  await out(agreed);
  expect(await json(PLAN)).toMatchObject({ status: "empty", documents: [] });
  write({ "tenants/acme/tenant.yaml": `name: Acme\n${lifting}` });
  await out(APPLY);
  write(books(1));
  expect([(await run(agreed)).code, (await acme.jsm.streams.info("BOOKS")).state.messages]).toEqual([1, 5]);
});

test("a half-finished rollout is not exported", async () => {
  const { write, run, out } = await fleetOf("acme", "globex");
  write({ "blueprints/shop.yaml": SHOP.replace("30d", "60d") });
  await out(`${APPLY} --where 'tenant.slug == "acme"'`);
  expect((await run("headgate export --dir fleet --force")).stderr).toContain("draft of blueprint/shop");
  expect((await run(`${APPLY} --where 'tenant.slug == "acne"'`)).stderr).toContain("no tenant");
});
