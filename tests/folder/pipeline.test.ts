import { afterAll, beforeAll, expect, test } from "vitest";
import { ok } from "../support/headgate.ts";
import { startNats, type TestNats } from "../support/nats.ts";
import { APPLY, PLAN, repository, SHOP } from "./support.ts";

let nats: TestNats;
beforeAll(async () => {
  nats = await startNats({ accounts: 4 });
});
afterAll(() => nats.close());

test("a pull request previews every kind of change and saves none, and its merge stops at the hazard", async () => {
  const { api, write, read, remove, addFiles, asPullRequest, run, out, json, slugs, acknowledge } =
    await repository(nats);
  write({ "blueprints/shop.yaml": SHOP });
  const [acme, globex] = [await addFiles("acme", undefined, ["CLICKS"]), await addFiles("globex")];
  await out(`${APPLY} --ref first`);
  expect([await acme.streamNames(), await globex.streamNames()]).toEqual([["CLICKS", "ORDERS"], ["ORDERS"]]);
  expect(await json(PLAN)).toMatchObject({ status: "empty", documents: [], orphans: [] });

  await acme.js.publish("CLICKS");
  const initech = await addFiles("initech");
  remove("tenants/acme/manifests/app.yaml");
  write({
    "blueprints/shop.yaml": SHOP.replace("30d", "60d"),
    "tenants/globex/connections/default.yaml": read("tenants/globex/connections/default.yaml").replace(
      "127.0.0.1",
      "localhost",
    ),
  });
  const pullRequest = await asPullRequest();
  const comment = await out(`${PLAN} --prune --markdown`, pullRequest);
  expect(comment).toMatch(/data-loss: stream\/CLICKS \(acme\).*blueprints\/shop.yaml/s);
  for (const path of ["acme/manifests/app", "globex/connections/default", "initech/tenant"])
    expect(comment).toContain(`tenants/${path}.yaml`);
  expect(comment).not.toContain(globex.profile.auth.password);
  expect((await run(APPLY, pullRequest)).code).toBe(1);

  const stopped = await run(`${APPLY} --prune --waves 1,100% --ref second`);
  expect([stopped.code, await slugs(), await acme.streamNames()]).toEqual([
    1,
    ["acme", "globex"],
    ["CLICKS", "ORDERS"],
  ]);
  expect(await acknowledge(stopped)).toMatchObject({ code: 0 });
  for (const { jsm, streamNames } of [acme, globex, initech])
    expect([await streamNames(), (await jsm.streams.info("ORDERS")).config.max_age]).toEqual([
      ["ORDERS"],
      60 * 86_400e9,
    ]);
  expect(await json(`${PLAN} --prune`, pullRequest)).toMatchObject({ status: "empty", documents: [] });
  expect((await ok(api.get("/folder/origins?tenant=globex"))).items).toMatchObject([
    { document: "connection/default", ref: "second" },
    { document: "tenant", ref: "first" },
  ]);
});
