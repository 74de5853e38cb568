import { afterAll, beforeAll, expect, test } from "vitest";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { startNats, type TestNats } from "../support/nats.ts";
import { addTenant } from "../support/tenant.ts";
import { ID, streamsYaml, workspace } from "./support.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
let nats: TestNats;
beforeAll(async () => {
  nats = await startNats({ accounts: 16 });
});
afterAll(() => nats.close());

async function scene(files = {}) {
  const tenant = await addTenant(api, nats);
  const shell = await workspace(headgate, { HEADGATE_TENANT: tenant.slug });
  shell.write(files);
  const apply = (manifests) => ok(api.post(`${tenant.path}/apply`, { draft: { manifests } }));
  return { ...tenant, ...shell, apply };
}

test.concurrent("init, plan, apply, and nothing is left to do", async () => {
  const { run, out, slug, jsm, streamNames } = await scene();
  await out("headgate init");

  const planned = await run(`headgate plan --tenant ${slug} -f streams.yaml --var retention=7d --detailed-exitcode`);
  expect(planned).toMatchObject({ code: 2, stderr: "" });
  expect(planned.stdout).toMatch(/^\+ stream\/INVOICES {2}create\n.*invoices\.>.*\n.*max_age +7d$/m);
  expect(await streamNames()).toEqual([]);

  const id = ID.exec(planned.stdout)[0];
  expect(await out(`headgate apply ${id} --yes`)).toContain(`Applied 4 changes to ${slug}.`);
  expect((await jsm.streams.info("INVOICES")).config.max_age).toBe(7 * 86_400e9);
  expect((await jsm.consumers.info("INVOICES", "mailer")).config.ack_wait).toBe(60e9);
  expect(await out("headgate plan -f streams.yaml --detailed-exitcode")).toContain("No changes.");
});

test.concurrent("a file and a folder are a manifest each, and the plan stays inside them", async () => {
  const { json, path, streamNames } = await scene({
    "orders.yml": streamsYaml("ORDERS"),
    "billing/a.yaml": streamsYaml("A"),
    "billing/deep/b.json": '{"resources": [{"kind": "stream", "name": "B"}]}',
    "billing/.hidden/c.yaml": streamsYaml("HIDDEN"),
    "billing/README.md": "Not a manifest.",
  });
  await ok(api.put(`${path}/manifests/others`, streamsYaml("WAITING")));

  const run = await json("headgate apply -f orders.yml -f billing/ --yes");
  expect(run).toMatchObject({ status: "succeeded", plan: { scope: { manifests: ["orders", "billing"] } } });
  expect(await streamNames()).toEqual(["A", "B", "ORDERS"]);
  expect((await json("headgate plan --only 'stream/WAIT*'")).changes).toMatchObject([{ address: "stream/WAITING" }]);
});

test.concurrent("an --only that matches nothing fails, and nothing is applied", async () => {
  const { run, streamNames } = await scene({ "app.yaml": streamsYaml("ORDERS") });
  for (const verb of ["plan", "apply --yes --only stream/ORDERS", "destroy --yes"]) {
    const stderr = expect.stringContaining('"stream/ODRERS" matches no address');
    const file = verb.startsWith("destroy") ? "" : "-f app.yaml";
    expect(await run(`headgate ${verb} ${file} --only stream/ODRERS`)).toEqual({ code: 1, stdout: "", stderr });
  }
  expect(await streamNames()).toEqual([]);
});

test.concurrent("with no terminal it never asks, and --yes acknowledges no hazard", async () => {
  const { run, out, apply, js, streamNames } = await scene({ "app.yaml": streamsYaml("KEPT", "NEW") });
  await apply({ app: streamsYaml("KEPT", "SCRATCH") });
  await js.publish("SCRATCH", "one");

  for (const [flags, cause] of [
    ["--yes", /data-loss:stream\/SCRATCH must be acknowledged/],
    ["--yes --ack data-loss", /A bare code counts only with a stored plan's id/],
    ["--ack data-loss:stream/SCRATCH", /no terminal to ask on/],
  ]) {
    const refused = await run(`headgate apply -f app.yaml ${flags}`);
    expect(refused).toEqual({
      code: 1,
      stdout: expect.stringContaining("discards 1 message"),
      stderr: expect.stringMatching(cause),
    });
    expect(await streamNames()).toEqual(["KEPT", "SCRATCH"]);
  }

  const applied = await out("headgate apply -f app.yaml --yes --ack 'data-loss:stream/SCR*'");
  expect(await streamNames()).toEqual(["KEPT", "NEW"]);
  expect(applied).toMatch(/Undo stream\/SCRATCH with: headgate snapshots restore \S+/);
});

test.concurrent("errors name the user's file and line, wherever they are found", async () => {
  const { run, write, jsm } = await scene({ "app/1.yaml": streamsYaml("FINE") });
  await jsm.streams.add({ name: "TAKEN" });

  for (const [stream, error] of [
    ["A, config: { max_agee: 1d }", /^app\/2.yaml:3: .*"max_age"/],
    ['A, config: { max_age: "${vars.nope}" }', /^app\/2.yaml:3: invalid: .*nope/],
    ["TAKEN", /^app\/2.yaml:3: exists: /],
  ]) {
    write({ "app/2.yaml": streamsYaml("OTHER", stream) });
    expect(await run("headgate plan -f app")).toMatchObject({ code: 1, stderr: expect.stringMatching(error) });
  }
});

test.concurrent("a failed run exits with 1, and --json still prints one value", async () => {
  const { run, streamNames } = await scene({ "app.yaml": streamsYaml("FINE", "HUGE, config: { max_bytes: 900PiB }") });
  const { code, stdout, stderr } = await run("headgate apply -f app.yaml --yes --json");
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining("The run failed.") });
  expect(JSON.parse(stdout).steps).toMatchObject([{ status: "succeeded" }, { status: "failed" }]);
  expect(await streamNames()).toEqual(["FINE"]);
});

test.concurrent("a stored plan that is out of date is refused", async () => {
  const { run, apply, path, streamNames } = await scene();
  const { id } = await ok(api.post(`${path}/plans`, { draft: { manifests: { app: streamsYaml("OLD") } } }));
  await apply({ app: streamsYaml("NEWER") });
  const { code, stdout } = await run(`headgate apply ${id} --yes --json`);
  expect([code, JSON.parse(stdout).code]).toEqual([1, "plan-stale"]);
  expect(await streamNames()).toEqual(["NEWER"]);
});

test.concurrent("$env is filled in by the command, and refused by the server", async () => {
  const yaml = streamsYaml("A, config: { description: { $env: NOTE }, max_msgs: { $env: MOST, default: 5 } }");
  const { run, out, path, jsm } = await scene({ "app.yaml": yaml });
  expect(await run("headgate plan -f app.yaml", { NOTE: "" })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^app.yaml:2: The variable NOTE is not set/),
  });

  const NOTE = 'a: "b" ${tenant.slug} # c';
  await out("headgate apply -f app.yaml --yes", { NOTE, MOST: "" });
  expect((await jsm.streams.info("A")).config).toMatchObject({ description: NOTE, max_msgs: 5 });
  expect(await api.put(`${path}/manifests/app`, yaml)).toMatchObject({
    status: 422,
    text: expect.stringContaining("$env"),
  });
});

test.concurrent("colour can be forced, NO_COLOR outranks that, and a label cannot steer the terminal", async () => {
  const { out } = await scene({ "app.yaml": streamsYaml('A, labels: { note: "\\e[2J@team" }') });
  const coloured = await out("headgate plan -f app.yaml", { FORCE_COLOR: "1" });
  expect(coloured).toContain("\x1b[32m+");
  expect(coloured).not.toContain("\x1b[2J");
  expect(await out("headgate plan -f app.yaml", { FORCE_COLOR: "1", NO_COLOR: "1" })).not.toContain("\x1b");
});

test.concurrent("export gives the file back as typed, and destroy takes only what it names", async () => {
  const typed = `# Ours.\n${streamsYaml("A, config: { max_age: 90m }")}`;
  const { out, apply, streamNames } = await scene();
  await apply({ app: typed, other: streamsYaml("B") });
  expect(await out("headgate export --manifest app")).toBe(typed);
  await out("headgate destroy -f app.yaml --yes --ack 'data-loss:*'");
  expect(await streamNames()).toEqual(["B"]);
});

test.concurrent("a live account moves in with no stream recreated", async () => {
  const { out, json, jsm } = await scene();
  const { created } = await jsm.streams.add({ name: "OLD", subjects: ["old.>"], max_msgs: 7 });
  await out("headgate import live --out moved.yaml");
  const { plan } = await json("headgate apply -f moved.yaml --yes");
  expect(plan.changes).toMatchObject([{ address: "stream/OLD", action: "import", fields: [] }]);
  expect(await jsm.streams.info("OLD")).toMatchObject({ created, config: { max_msgs: 7 } });
});
