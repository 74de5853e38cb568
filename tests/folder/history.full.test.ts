import { afterAll, beforeAll, expect, test } from "vitest";
import { streamsYaml } from "../cli/support.ts";
import { ok } from "../support/headgate.ts";
import { startNats, type TestNats } from "../support/nats.ts";
import { APPLY, repository, SHOP } from "./support.ts";

let nats: TestNats;
beforeAll(async () => {
  nats = await startNats({ accounts: 2 });
});
afterAll(() => nats.close());

test("every document has its saves with their commits, and an earlier one can be planned again", async () => {
  const { api, write, read, addFiles, out, run } = await repository(nats);
  const acme = await addFiles("acme", undefined, ["CLICKS"]);
  const connection = "tenants/acme/connections/default.yaml";
  const versions = (version) => ({
    "settings.yaml": `variables: { version: ${version} }`,
    "blueprints/shop.yaml": SHOP.replace("30d", `${30 + version}d`),
    "policies/house.yaml": `description: Version ${version}\nrules: []`,
    "tenants/acme/tenant.yaml": `name: Acme ${version}\nblueprints: [shop]`,
    "tenants/acme/manifests/app.yaml": streamsYaml(`CLICKS, config: { description: v${version} }`),
  });
  write(versions(1));
  await out(`${APPLY} --ref first`);
  write({ ...versions(2), [connection]: read(connection).replace("127.0.0.1", "localhost") });
  await out(`${APPLY} --ref second`);

  const tenants = ["", "/manifests/app", "/connections/default"].map((path) => `/tenants/acme${path}`);
  for (const path of ["/settings", "/blueprints/shop", "/policies/house", ...tenants]) {
    const newest = await ok(api.get(`${path}/revisions?limit=1`));
    const [earlier] = (await ok(api.get(`${path}/revisions?cursor=${newest.nextCursor}`))).items;
    expect(newest.items, path).toMatchObject([{ author: "admin", ref: "second", previous: earlier.text }]);
    expect(earlier.ref, path).toBe("first");
    expect(JSON.stringify(newest)).not.toContain(acme.profile.auth.password);
  }

  const listed = await out("headgate revisions list manifest/app --tenant acme");
  const [, id] = /updated by admin.* second\n.*\n- .*v1.*\n\+ .*v2.*\n\n(\d+) +created/.exec(listed);
  await out(`headgate revisions get manifest/app ${id} -t acme | headgate apply -t acme --name app -f - --yes`);
  expect((await acme.jsm.streams.info("CLICKS")).config.description).toBe("v1");
  expect((await run("headgate revisions get settings 999")).stderr).toContain("no revision 999");
});

test("a tenant does not see the history of an earlier one with its slug", async () => {
  const { api } = await repository(nats);
  await ok(api.put("/tenants/acme", { name: "The first" }));
  await ok(api.put("/tenants/acme/manifests/app", {}));
  await ok(api.delete("/tenants/acme"));
  await ok(api.put("/tenants/acme", {}));
  expect((await ok(api.get("/tenants/acme/revisions"))).items).toMatchObject([{ action: "create", previous: "" }]);
  expect((await ok(api.get("/tenants/acme/manifests/app/revisions"))).items).toEqual([]);
});
