// What needs a terminal, a signal, or a Headgate that restarts.
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Headgate, ok, startHeadgate } from "../support/headgate.ts";
import { startNats, type TestNats, until } from "../support/nats.ts";
import { addTenant } from "../support/tenant.ts";
import { ID, streamsYaml, workspace } from "./support.ts";

let headgate: Headgate;
let nats: TestNats;
beforeAll(async () => {
  [headgate, nats] = await Promise.all([startHeadgate(), startNats({ accounts: 8 })]);
});
afterAll(() => Promise.all([headgate.stop(), nats.close()]));

async function scene(manifest) {
  const tenant = await addTenant(headgate.api, nats);
  const shell = await workspace(headgate, { HEADGATE_TENANT: tenant.slug });
  shell.write({ "app.yaml": manifest });
  return { ...tenant, ...shell };
}

test("apply shows a coloured diff and asks; a hazard takes the tenant's slug", async () => {
  const { terminal, write, slug, streamNames } = await scene(streamsYaml("A"));
  async function answer(question, text) {
    const { sees, type, ended } = terminal("headgate apply -f app.yaml");
    await sees(question);
    type(text);
    return ended;
  }

  expect(await answer(/stream\/A +create.*\[y\/N\]/s, "\r")).toEqual({
    code: 1,
    stdout: expect.stringContaining("\x1b[32m+"),
    stderr: "",
  });
  expect(await streamNames()).toEqual([]);
  expect((await answer(/\[y\/N\]/, "y\r")).code).toBe(0);
  expect(await streamNames()).toEqual(["A"]);

  write({ "app.yaml": "resources: []" });
  for (const refusal of ["y\r", "\x03", "\x04"])
    expect((await answer(/accepts 1 hazard.*to confirm:/, refusal)).code).toBe(1);
  expect(await streamNames()).toEqual(["A"]);
  expect((await answer(/to confirm:/, `${slug}\r`)).code).toBe(0);
  expect(await streamNames()).toEqual([]);
});

test("a long run has a progress bar, and is followed through a restart of Headgate", async () => {
  const { terminal, jsm } = await scene(streamsYaml("A", "LATER, adopt: only"));
  const { sees, ended } = terminal("headgate apply -f app.yaml --yes", { NO_COLOR: "1" });
  await sees(/Waiting for stream\/LATER.*█+░+ \d:\d\d 1\/2/s);
  await headgate.stop();
  await sees(/Headgate does not answer/);
  await headgate.restart();
  await jsm.streams.add({ name: "LATER" });
  expect(await ended).toMatchObject({ code: 0, stdout: expect.stringContaining("✓ Applied 2 changes") });
});

test("an interrupt leaves the run going, and says how to watch or cancel it", async () => {
  const { start, run, out } = await scene(streamsYaml("LATER, adopt: only"));
  const { child, printed, ended } = start("headgate apply -f app.yaml --yes");
  await until(() => printed.stderr.includes("Waiting for stream/LATER"));
  child.kill("SIGINT");
  const { code, stderr } = await ended;
  const id = ID.exec(stderr)[0];
  expect([code, (await ok(headgate.api.get(`/runs/${id}`))).status]).toEqual([1, "waiting"]);
  await out(`headgate runs cancel ${id}`);
  expect(await run(`headgate runs watch ${id}`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("was cancelled"),
  });
});

test("--timeout bounds the wait, and 0 skips it", async () => {
  const { run, streamNames } = await scene(streamsYaml("A", "LATER, adopt: only"));
  expect(await run("headgate apply -f app.yaml --yes --timeout 0")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/skipped +import +stream\/LATER/),
  });
  expect(await streamNames()).toEqual(["A"]);
  expect(await run("headgate apply -f app.yaml --yes --timeout 1s")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/failed +import +stream\/LATER/),
  });
  expect(await run("headgate apply -f app.yaml --yes --timeout 5")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("with its unit"),
  });
});
