import { afterAll, beforeAll, expect, test } from "vitest";
import { streamsYaml } from "../cli/support.ts";
import { ok } from "../support/headgate.ts";
import { startNats, type TestNats } from "../support/nats.ts";
import { addTenant, streams } from "../support/tenant.ts";
import { APPLY, PLAN, repository, SHOP } from "./support.ts";

let nats: TestNats;
beforeAll(async () => {
  nats = await startNats({ accounts: 8 });
});
afterAll(() => nats.close());

const EMPTY = { status: "empty", documents: [], orphans: [] };

test("an export has no secret and plans as empty, and comments come back in the next one", async () => {
  const { api, write, read, out, json } = await repository(nats);
  write({ "../shop.yaml": SHOP });
  await out("headgate fleet apply -f shop.yaml --var region=eu --yes");
  await ok(api.put("/policies/house", { rules: [{ name: "named", require: 'resource.name != ""', message: "No." }] }));
  const { slug, path, profile } = await addTenant(api, nats, { blueprints: ["shop"], tags: { env: "prod" } });
  await ok(api.post(`${path}/apply`, streams(["CLICKS"])));
  await out("headgate export --dir fleet && headgate validate --dir fleet");
  expect(read("blueprints/shop.yaml")).toBe(SHOP);
  expect(await out("cat $(find fleet -type f)")).not.toContain(profile.auth.password);
  expect(await json(`${PLAN} --prune`)).toMatchObject(EMPTY);

  const paths = (await out("cd fleet; find * -type f")).trim().split("\n");
  expect(paths).toHaveLength(6);
  write(Object.fromEntries(paths.map((each) => [each, `# About ${each}\n${read(each)}`])));
  await out(APPLY);
  await out("headgate export --dir again && diff -r fleet again");
  await ok(api.patch(path, { variables: { tier: "pro" } }));
  await out("headgate export --dir fleet --force");
  expect(read(`tenants/${slug}/tenant.yaml`)).toMatch(/^# About.*tier: pro/s);
  expect(await json(PLAN)).toMatchObject(EMPTY);
});

test("a file as people save it reads like a clean one", async () => {
  const { write, read, remove, addFiles, out, json } = await repository(nats);
  write({ "blueprints/shop.yaml": SHOP, "settings.yaml": "variables: { town: Köln }\n" });
  await addFiles("acme", undefined, ["CLICKS"]);
  await out(APPLY);
  const clean = (await out("cd fleet; find * -type f"))
    .trim()
    .split("\n")
    .map((path) => [path, read(path)]);
  const savings = [
    (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
    (text) => text.trimEnd(),
  ];
  for (const saved of savings) {
    write(Object.fromEntries(clean.map(([path, text]) => [path, saved(text)])));
    expect(await json(`${PLAN} --prune`)).toMatchObject(EMPTY);
  }
  remove("tenants/acme/manifests/app.yaml");
  write({
    "tenants/acme/manifests/app.yml": streamsYaml("CLICKS"),
    "README.md": "Ours.",
    ".github/ci.yml": "on: push",
  });
  expect(await json(`${PLAN} --prune`)).toMatchObject(EMPTY);
  expect(await json("headgate export --dir fleet")).toEqual({ files: [] });
});

test.each(["headgate validate --dir fleet", PLAN])("%s names every fault at its file and line", async (command) => {
  const { write, run } = await repository(nats);
  write({
    "setting.yaml": "{}",
    "blueprints/shop.yaml": SHOP.replace("max_age", "max_aeg"),
    "policies/house.yaml": "rules:\n  - name: a\n    require: resource.confg.max_bytes > 0\n    message: No.\n",
    "tenants/Acme Inc/tenant.yaml": "{}",
    "tenants/globex/tenant.yaml": "name: Globex\nblueprint: [shop]\n",
    "tenants/globex/connections/default.yaml": "servers: [nats://a:4222]\nauth: { type: token, token: hunter2 }\n",
    "tenants/initech/manifests/app.yaml": streamsYaml("A"),
  });
  const { code, stderr } = await run(command);
  expect([code, stderr.match(/fleet\/[^:\n]+:\d+/g)]).toEqual([
    1,
    [
      "blueprints/shop.yaml:5",
      "policies/house.yaml:3",
      "setting.yaml:1",
      "tenants/Acme Inc/tenant.yaml:1",
      "tenants/globex/connections/default.yaml:2",
      "tenants/globex/tenant.yaml:2",
      "tenants/initech/tenant.yaml:1",
    ].map((place) => `fleet/${place}`),
  ]);
  expect(stderr).not.toContain("hunter2");
});

test("1,000 tenants that differ, in a folder larger than a request, give a comment that GitHub takes", async () => {
  const { write, out, asPullRequest } = await repository(nats);
  const notes = "# A line of a team's notes, of which this manifest has a great many.\n".repeat(150);
  for (let index = 0; index < 1000; index++)
    write({
      [`tenants/t${index}/tenant.yaml`]: "{}",
      [`tenants/t${index}/connections/default.yaml`]: `servers: ["${nats.url}"]`,
      [`tenants/t${index}/manifests/app${index}.yaml`]: notes + streamsYaml(`S${index}`),
    });
  const comment = await out(`${PLAN} --markdown`, await asPullRequest());
  expect(comment.length).toBeLessThan(65_536);
  expect(comment).toMatch(/3,000 documents.*\[Open it in Headgate\]/s);
});
