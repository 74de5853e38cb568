import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { account, closed, newTenant, user } from "../accounts/support.ts";
import { type Headgate, ok, startHeadgate } from "../support/headgate.ts";
import { startOperator, type TestOperator, text } from "../support/operator.ts";
import { ID, workspace } from "./support.ts";

let headgate: Headgate;
let nats: TestOperator;
beforeAll(async () => {
  [headgate, nats] = await Promise.all([startHeadgate(), startOperator()]);
  await ok(headgate.api.put("/operators/prod", nats.document));
});
afterAll(() => Promise.all([headgate?.stop(), nats?.close()]));

test("an operator is saved from files as Windows writes them, and its key is replaced alone", async () => {
  const { run, out, json, write } = await workspace(headgate);
  const { servers, systemCreds, signingKey } = nats.document;
  write({
    "sys.creds": Buffer.from(`\uFEFF${systemCreds.replaceAll("\n", "\r\n")}`, "utf16le"),
    "key.nk": `\uFEFF${signingKey}\r\n\r\n`,
    "new.nk": text(nats.spareSigner.getSeed()),
  });
  const put = `headgate operators put edge --server ${servers[0]} --system-creds-file sys.creds`;
  const wrong = await run(`${put} --signing-key-file sys.creds`);
  expect(wrong).toMatchObject({ code: 1, stderr: expect.stringContaining("not an operator's seed") });
  expect((await run(`${put} --signing-key-file ${signingKey}`)).stderr).not.toContain(signingKey);

  await out(`${put} --signing-key-file key.nk`);
  expect(await out("headgate operators check edge")).toContain(nats.systemKey);
  await out("headgate operators set edge --domain hub");
  await out("headgate operators put edge --signing-key-file new.nk");
  const signingPublicKey = nats.spareSigner.getPublicKey();
  expect(await json("headgate operators get edge")).toMatchObject({ servers, domain: "hub", signingPublicKey });
  const moving = `headgate operators set edge --server ${servers[0].replace("127.0.0.1", "localhost")}`;
  expect((await run(moving)).code).toBe(1);
  await out(`${moving} --system-creds-file sys.creds --signing-key-file new.nk`);
  expect(await json("headgate operators get edge")).toMatchObject({
    servers: [expect.stringContaining("localhost")],
    domain: "hub",
  });
  await out("headgate operators delete edge");
  expect(await out("headgate operators list")).not.toContain("edge");
});

test("a credential goes to a new private file or to stdout, and revoking it closes its connection", async () => {
  const { run, out, json, read, write, folder } = await workspace(headgate, { HEADGATE_TENANT: "acme" });
  expect(await run("headgate tenants create acme --operator prdo")).toMatchObject({ code: 1 });
  await out("headgate tenants create acme --operator prod");
  write({ "app.json": JSON.stringify({ resources: [account({ disk_storage: "1GiB", mem_storage: 0 }), user()] }) });
  expect(await out("headgate apply -f app.json --yes")).toMatch(/limits.disk_storage +1GiB\n.*limits.mem_storage +0\n/);

  for (const args of ["app --out app.json", "app --out no/such.creds", "nobody --out app.creds"])
    expect(await run(`headgate credentials issue ${args}`)).toMatchObject({ code: 1, stdout: "" });
  expect(existsSync(join(folder, "app.creds"))).toBe(false);
  expect(await out("headgate credentials list")).toBe("No credentials.\n");

  const issued = await json("headgate credentials issue app --expires-in 90d --out app.creds");
  expect([issued.creds, statSync(join(folder, "app.creds")).mode & 0o777]).toEqual([undefined, 0o600]);
  const piped = await out("headgate credentials issue app --name piped");
  expect(piped).not.toMatch(ID);
  const [first, second] = [await nats.logIn(read("app.creds")), await nats.logIn(piped)];
  expect(await out("headgate credentials list")).toMatch(/piped +active +1 .*never\n.*app +active +1 /);
  expect(await out("headgate tenants limits acme")).toMatch(/connections +2 of unlimited.*disk +0 B of 1 GiB/s);

  expect((await run(`headgate credentials revoke ${issued.id}`)).stderr).toContain("Add --yes");
  await out(`headgate credentials revoke ${issued.id} --yes`);
  await closed(first);
  expect(second.client.isClosed()).toBe(false);
});

test("a fleet plan sums the connections that it closes", async () => {
  const { out, write } = await workspace(headgate);
  const blueprint = (config) => ({ resources: [account(), user(config)] });
  await ok(headgate.api.put("/blueprints/apps", blueprint({})));
  for (const clients of [1, 2]) {
    const tenant = await newTenant(headgate.api, nats, "prod", { blueprints: ["apps"] });
    await tenant.deploy();
    for (let count = 0; count < clients; count++) await tenant.logIn();
  }
  write({ "apps.json": JSON.stringify(blueprint({ payload: "1KiB" })) });
  for (const format of ["", "--markdown"])
    expect(await out(`headgate fleet plan -f apps.json ${format}`)).toContain(
      "Needs care: 1 hazard, closing 3 connections.",
    );
});

test("adopt takes more accounts than an expression could list, and a second call finishes the first", async () => {
  const { run, out, json } = await workspace(headgate);
  const names = Array.from({ length: 80 }, (_, index) => `customer-${index}-`.padEnd(54, "x"));
  const [{ creds }] = await Promise.all(names.map((name) => nats.addAccount(name)));
  const { client } = await nats.logIn(creds);

  const unasked = await run("headgate operators adopt prod 'customer-*'");
  expect(unasked).toMatchObject({ code: 1, stderr: expect.stringContaining("Made 80 tenants") });
  expect(unasked.stdout).toContain("80 to import");
  expect(await out("headgate operators accounts prod")).toContain("its adoption is not applied yet");

  const rollout = await json("headgate operators adopt prod --yes");
  expect([rollout.status, Object.keys(rollout.tenants).sort()]).toEqual(["succeeded", names.sort()]);
  expect(await out("headgate operators adopt prod")).toContain("Nothing is left to adopt");
  expect(client.isClosed()).toBe(false);
});
