import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { workspace } from "../cli/support.ts";
import {
  copyBlankDatabase,
  type Headgate,
  http,
  newSecretKey,
  ok,
  runHeadgate,
  startHeadgate,
  temporaryFolder,
} from "../support/headgate.ts";
import { newUser, withCookie } from "../support/people.ts";
import { freePort } from "../support/postgres.ts";

/** The one line that a start-up which fails prints. */
async function refusal(args, env) {
  const { code, stderr } = await runHeadgate(["serve", ...args], {
    HEADGATE_DATA_DIR: temporaryFolder(),
    HEADGATE_PORT: "0",
    ...env,
  });
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/^headgate: .*\n$/) });
  return stderr;
}

test("a wrong setting is named", async () => {
  expect(await refusal(["--port", "80a"], {})).toMatch(/--port: Expected a whole number from 0 to 65535/);
  const file = join(temporaryFolder(), "file");
  writeFileSync(file, "");
  expect(await refusal(["--data-dir", file], {})).toMatch(/Cannot use the data folder/);
});

test("PostgreSQL needs a key and must answer, and its password is not printed", async () => {
  const HEADGATE_DATABASE_URL = `postgres://headgate:hunter2@127.0.0.1:${await freePort()}/headgate`;
  expect(await refusal([], { HEADGATE_DATABASE_URL })).toMatch(/HEADGATE_SECRET_KEY is required/);
  const message = await refusal([], { HEADGATE_DATABASE_URL, HEADGATE_SECRET_KEY: newSecretKey() });
  expect(message).toMatch(/Cannot connect to PostgreSQL: .*ECONNREFUSED/);
  expect(message).not.toContain("hunter2");
});

test("an admin token that could be guessed is warned of, and not printed", async () => {
  const headgate = await startHeadgate({ env: { HEADGATE_ADMIN_TOKEN: "hunter2" } });
  await expect.poll(headgate.output).toContain("HEADGATE_ADMIN_TOKEN is short enough to be guessed");
  await headgate.stop();
  expect(headgate.output()).not.toContain("hunter2");
});

test("on a terminal it prints a link that signs in, until there is a user", async () => {
  const headgate = await startHeadgate({ env: { HEADGATE_ADMIN_TOKEN: undefined } });
  const { terminal } = await workspace(headgate);
  async function expectLink(ending) {
    await headgate.stop();
    const { sees, type, ended } = terminal(`headgate serve --port 0 --data-dir ${headgate.dataDir}`);
    await sees(new RegExp(`/sign-in${ending}\\s`));
    type("\x03");
    await ended;
  }
  await expectLink(`#token=${headgate.token}`);
  await headgate.restart();
  await newUser(headgate, { role: "viewer" });
  await expectLink("");
});

describe("one data folder, through several starts", () => {
  let headgate: Headgate;
  beforeAll(async () => {
    // Longer than a Unix socket's path may be.
    const dataDir = join(temporaryFolder(), "a folder with a long name ".repeat(5).trim());
    headgate = await startHeadgate({ dataDir, env: { HEADGATE_ADMIN_TOKEN: undefined, HEADGATE_HOST: "" } });
  });
  afterAll(() => headgate.kill());

  test("the first start makes a key and a token for its owner's eyes, and keeps the token out of the logs", async () => {
    expect(readFileSync(join(headgate.dataDir, "admin-token"), "utf8").trim()).toBe(headgate.token);
    expect(headgate.output()).not.toContain(headgate.token);
    for (const file of ["admin-token", "secret-key"])
      expect(statSync(join(headgate.dataDir, file)).mode & 0o077).toBe(0);
    expect((await http(headgate.url).post("/session", { token: headgate.token })).status).toBe(200);
  });

  test("a log line has its request's id, and no token", async () => {
    const id = (await headgate.api.get("/tenants?search=private")).headers.get("x-request-id");
    await expect.poll(headgate.output).toContain(id);
    const lines = headgate.output().match(/^\{.*/gm);
    expect(lines.map((line) => JSON.parse(line))).toContainEqual(
      expect.objectContaining({ requestId: id, method: "GET", path: "/api/v1/tenants", status: 200, actor: "admin" }),
    );
    expect(lines.join()).not.toContain(headgate.token);
  });

  test("a second process is refused, on the folder and on the port", async () => {
    expect(await refusal(["--data-dir", headgate.dataDir], {})).toContain(
      `in use by another Headgate (process ${headgate.pid})`,
    );
    const dataDir = temporaryFolder();
    await copyBlankDatabase(dataDir);
    expect(await refusal(["--data-dir", dataDir, "--port", new URL(headgate.url).port], {})).toMatch(
      /Port \d+ .* is in use/,
    );
    expect((await headgate.api.put("/tenants/still-served", {})).status).toBe(201);
  });

  test("after kill -9 it starts at once with its data", async () => {
    const user = await newUser(headgate, { role: "viewer" });
    await ok(headgate.api.put("/tenants/acme", { name: "Acme" }));
    await headgate.kill();
    await headgate.restart();
    expect((await user.api.get("/tenants/acme")).body.name).toBe("Acme");
    expect((await headgate.api.get("/session")).status).toBe(200);
  });

  test("a new admin token ends the old one's sessions, and sessions expire", async () => {
    const signIn = async () =>
      withCookie(headgate.url, await http(headgate.url).post("/session", { token: headgate.token }));
    const before = await signIn();
    await headgate.restart({ HEADGATE_ADMIN_TOKEN: "a-new-admin-token", HEADGATE_SESSION_TTL: "1s" });
    expect((await before.get("/session")).status).toBe(401);
    const after = await signIn();
    await expect.poll(async () => (await after.get("/session")).status, { timeout: 20_000, interval: 300 }).toBe(401);
  });

  test("SIGTERM ends it cleanly, though a request is unfinished", async () => {
    const socket = connect(Number(new URL(headgate.url).port), "127.0.0.1").on("error", () => {});
    socket.write(
      "POST /api/v1/session HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n",
    );
    await once(socket, "data");
    expect(await headgate.stop()).toBe(0);
  });

  test("a wrong key stops start-up", async () => {
    const message = await refusal(["--data-dir", headgate.dataDir], { HEADGATE_SECRET_KEY: newSecretKey() });
    expect(message).toMatch(/HEADGATE_SECRET_KEY is not the key that this database's secrets are encrypted with/);
  });
});
