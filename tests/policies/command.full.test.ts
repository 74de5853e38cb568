import { expect, test } from "vitest";
import { streamsYaml, workspace } from "../cli/support.ts";
import { blocksOf, filesOf } from "../docs/blocks.ts";
import { ok } from "../support/headgate.ts";
import { startPoliced } from "./support.ts";

const { headgate, api, nats } = await startPoliced();
const GUIDE = "docs/policies.md";

test("the guide's commands try, save and report a policy, and a plan names the file's line", async () => {
  const { out, run, json, write, read } = await workspace(headgate);
  const account = await nats.account();
  await ok(api.put("/tenants/acme", {}));
  await ok(api.put("/tenants/acme/connections/default", account.profile));
  await account.jsm.streams.add({ name: "WILD" });
  write({ ...filesOf(GUIDE), "app.yaml": streamsYaml("SCRATCH_1", "NEW") });

  const printed = await out(blocksOf(GUIDE, "sh").join(""));
  expect(printed).toMatch(/production: replicated block\n.*three replicas\.\n +acme +stream\/WILD +unmanaged/);
  expect(printed).toMatch(/3 breaches in 1 tenant\..*Saved the policy production.*3 breaches in 1 tenant\./s);
  expect(await out("headgate policies get production")).toBe(read("production.yaml"));
  expect(await out("headgate policies list")).toMatch(/production +replicated, bounded and owned/);
  expect(await out("headgate tenants list")).toContain("env=prod");
  expect((await run("headgate policies check -f production.yaml --detailed-exitcode")).code).toBe(2);
  expect((await json("headgate fleet compliance --tenant acme --policy production")).items).toHaveLength(3);

  const blocked = await run("headgate plan --tenant acme -f app.yaml");
  expect([blocked.code, blocked.stderr]).toEqual([
    1,
    expect.stringContaining('app.yaml:3: policy: stream/NEW would break the rule "replicated"'),
  ]);

  await out("headgate tenants set acme --tag env=null");
  expect(await out("headgate fleet compliance --detailed-exitcode")).toContain("No breaches.");
  await ok(api.patch("/tenants/acme/connections/default", { auth: { password: "wrong" } }));
  expect(await run("headgate fleet compliance --detailed-exitcode")).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("unknown: acme"),
  });
  await out("headgate policies delete production");
  expect(await out("headgate fleet compliance")).toContain("No rules.");
});

test("a fault in one file is told by its line, and leaves none saved", async () => {
  const { run, write } = await workspace(headgate);
  write({
    "rules/a.yaml": "rules: []\n",
    "rules/b.yaml": "rules:\n  - name: b\n    require: vars.ok\n",
    "rules/c.yaml": "",
  });
  for (const verb of ["put", "check"]) {
    const { code, stderr } = await run(`headgate policies ${verb} -f rules`);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/^rules\/b.yaml:3: A rule does not see vars.*\nrules\/c.yaml:1: /),
    ]);
  }
  expect((await ok(api.get("/policies"))).items).toEqual([]);
});

test("every rule of the guide can be saved", async () => {
  const blocks = blocksOf(GUIDE, "yaml");
  expect(blocks.length).toBeGreaterThan(1);
  for (const text of blocks) await ok(api.put("/policies/guide", text));
});
