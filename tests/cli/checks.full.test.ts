// "No changes" and exit code 0 mean that the files and the servers agree, or the output says what was left out.
import { afterAll, beforeAll, expect, test } from "vitest";
import { ok, startHeadgate, uniqueSlug } from "../support/headgate.ts";
import { startNats, type TestNats } from "../support/nats.ts";
import { addTenant } from "../support/tenant.ts";
import { streamsYaml, workspace } from "./support.ts";

// It saves settings, which would reach the tenants of every other test.
const headgate = await startHeadgate();
const { api } = headgate;
let nats: TestNats;
beforeAll(async () => {
  nats = await startNats({ accounts: 8 });
});
afterAll(() => Promise.all([headgate.kill(), nats.close()]));

const oneLine = (text) => text.replace(/\s+/g, " ");
const where = (...tenants) => `--where 'tenant.slug in ${JSON.stringify(tenants.map(({ slug }) => slug))}'`;

test("each file of a folder is a blueprint, and one that no tenant lists is named", async () => {
  const { run, out, json, write } = await workspace(headgate);
  write({ "blueprints/shop.yaml": streamsYaml("ORDERS"), "blueprints/spare.yaml": streamsYaml("ORDERS") });
  expect(await out("headgate blueprints put -f blueprints/*.yaml")).toMatch(/blueprint shop.*\n.*blueprint spare/);
  const tenant = await addTenant(api, nats, { blueprints: ["shop"] });
  await ok(api.post(`${tenant.path}/apply`));

  write({ "blueprints/shop.yaml": streamsYaml("ORDERS", "NEW") });
  const { code, stdout } = await run(`headgate fleet plan -f blueprints/ ${where(tenant)} --detailed-exitcode`);
  expect(code).toBe(2);
  expect(oneLine(stdout)).toMatch(/\+ stream\/NEW.*No tenant in this plan lists the blueprint spare/);

  // The folder of a blueprint that is in use stays that blueprint.
  write({ "shop/a.yaml": streamsYaml("ORDERS"), "shop/b.yaml": "resources: []" });
  const plan = await json(`headgate fleet plan -f shop/ ${where(tenant)}`);
  expect([plan.status, Object.keys(plan.draft.blueprints)]).toEqual(["empty", ["shop"]]);
  expect(plan.warnings).toEqual([{ code: "left-out", detail: expect.stringContaining("not compared: spare") }]);
});

test("put saves every file or none, and a command for one file takes no second", async () => {
  const { slug, path } = await addTenant(api, nats);
  const { run, json, write } = await workspace(headgate, { HEADGATE_TENANT: slug });
  write({ "a.yaml": streamsYaml("A"), "b.yaml": streamsYaml("B"), "c.yaml": streamsYaml("C, colour: red") });
  expect(await run("headgate manifests put -f *.yaml")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^c.yaml:2:/),
  });
  expect((await ok(api.get(`${path}/manifests`))).items).toEqual([]);
  expect((await json("headgate manifests put -f a.yaml -f b.yaml")).items).toHaveLength(2);
  expect((await run("headgate settings put -f a.yaml -f b.yaml")).stderr).toContain("It takes one file");
});

test("a settings file names the saved keys that it leaves in place", async () => {
  const tenant = await addTenant(api, nats);
  const { out, write } = await workspace(headgate);
  write({
    "saved.yaml": Buffer.from("\uFEFFvariables: { tier: free, région: eu }\r\n", "utf16le"),
    "settings.yaml": "variables: { tier: free }\n",
  });
  await out("headgate settings put -f saved.yaml --label env=prod");
  expect(oneLine(await out(`headgate fleet plan --settings settings.yaml ${where(tenant)}`))).toContain(
    "leaves these in place: defaultLabels.env and variables.région.",
  );
  await ok(api.put("/settings", Buffer.from("\uFEFFvariables: {}", "utf16le")));
  expect((await ok(api.get("/settings"))).variables).toEqual({});
});

test("a fleet plan with blocked and unchanged tenants gives the true counts", async () => {
  const [blocked, unchanged] = [{ slug: uniqueSlug() }, await addTenant(api, nats)];
  await ok(api.put(`/tenants/${blocked.slug}`, {}));
  await ok(api.put(`/tenants/${blocked.slug}/manifests/app`, streamsYaml('"${vars.nope}"')));
  const { run } = await workspace(headgate);
  expect(await run(`headgate fleet plan ${where(blocked, unchanged)}`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("No tenant can go ahead: 1 blocked, and 1 with no changes."),
  });
});

test("a manifest whose file is gone is named, and a stream that is gone is drift", async () => {
  const { slug, path, jsm } = await addTenant(api, nats);
  const manifests = { kept: streamsYaml("A"), renamed: streamsYaml("B") };
  await ok(api.post(`${path}/apply`, { draft: { manifests } }));
  const { run, write } = await workspace(headgate, { HEADGATE_TENANT: slug });
  write({ "kept/a.yaml": manifests.kept, "kept/b.yaml.tpl": "" });
  expect(await run("headgate plan -f kept --detailed-exitcode")).toEqual({
    code: 0,
    stdout: expect.stringMatching(/not compared: renamed.*No changes/s),
    stderr: expect.stringContaining("kept/b.yaml.tpl"),
  });

  await jsm.streams.delete("B");
  expect(await run("headgate drift --detailed-exitcode")).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/stream\/B .*missing/),
  });
  expect((await run("headgate drift revert stream/B")).stderr).toContain("--only stream/B");
});
