// Installs a copy of this working tree as a user would: from a fresh clone, a tarball and a git URL, without pnpm.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../scripts/bundle.ts";
import { blocksOf } from "../docs/blocks.ts";
import { generatedToken, http, ok, temporaryFolder } from "../support/headgate.ts";
import { startNats, type TestNats, until } from "../support/nats.ts";

const INSTALL_MS = 20 * 60_000;
const [repository, clone, prefix, withoutPnpm] = Array.from({ length: 4 }, temporaryFolder);

const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(HEADGATE_|VITEST|NODE_(ENV|PATH)$|p?npm_(?!config_(registry|cache|userconfig)$))/.test(name),
);
const path = process.env.PATH.split(":").filter((folder) => !folder.includes("node_modules"));
const env = {
  ...Object.fromEntries(inherited),
  PATH: [withoutPnpm, `${prefix}/bin`, ...path].join(":"),
  npm_config_prefix: prefix,
};

async function sh(cwd, script, more = {}) {
  return (
    await promisify(execFile)("bash", ["--norc", "-euo", "pipefail", "-c", script], { cwd, env: { ...env, ...more } })
  ).stdout;
}

/** Runs a line that starts Headgate, until the test ends. */
async function serve(cwd, line) {
  const settings = { HEADGATE_PORT: "0", HEADGATE_DATA_DIR: temporaryFolder() };
  const child = spawn("bash", ["--norc", "-c", line], { cwd, env: { ...env, ...settings }, detached: true });
  const closed = once(child, "close");
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid, "SIGTERM");
    await closed;
  });
  await until(() => printed.includes("Data:") || child.exitCode !== null, "Headgate to start", INSTALL_MS);
  const [, url] = /(http:\S+)\/sign-in/.exec(printed) ?? expect.fail(printed);
  const token = generatedToken(printed);

  const page = await (await fetch(`${url}/tenants`)).text();
  for (const asset of [/src="(\/assets\/[^"]+)"/.exec(page)[1], "/api/reference/swagger-ui-bundle.js"]) {
    const answer = await fetch(url + asset);
    expect([answer.status, (await answer.text()).length > 0, answer.headers.get("content-type")]).toEqual([
      200,
      true,
      expect.stringContaining("javascript"),
    ]);
  }
  return { api: http(url, token), variables: { HEADGATE_URL: url, HEADGATE_TOKEN: token } };
}

async function expectDeploys(cwd, command) {
  const { variables } = await serve(cwd, `${command} serve`);
  const { profile, jsm } = await nats.account();
  writeFileSync(join(cwd, "profile.json"), JSON.stringify(profile));
  const lines = [
    "tenants set acme",
    "connections put -t acme -f profile.json",
    "init",
    "apply -t acme -f streams.yaml --yes",
  ];
  await sh(cwd, lines.map((line) => `${command} ${line}`).join("\n"), variables);
  expect((await jsm.streams.info("INVOICES")).config.subjects).toEqual(["invoices.>"]);
}

let nats: TestNats;
beforeAll(async () => {
  writeFileSync(join(withoutPnpm, "pnpm"), "#!/bin/sh\necho 'This machine has no pnpm.' >&2; exit 127\n", {
    mode: 0o755,
  });
  for (const file of (await sh(ROOT, "git ls-files -z --cached --others --exclude-standard")).split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository, file));
  }
  await sh(
    repository,
    `git init -q; git add -A; git -c user.name=Test -c user.email=test@example.com commit -qm Test; git clone -q . ${clone}`,
  );
  nats = await startNats({ accounts: 2 });
});
afterAll(() => nats.close());

test("the README: npm start on a fresh clone, and its curl commands", { timeout: INSTALL_MS }, async () => {
  const [start, ...calls] = blocksOf("README.md", "sh");
  const { api, variables } = await serve(clone, start.split("\n")[0]);
  for (const call of calls) expect(JSON.parse(await sh(clone, call, variables)).status).toBe("succeeded");
  expect(await ok(api.get("/tenants/acme/resources/stream/SHIPMENTS"))).toMatchObject({
    state: "in-sync",
    protected: true,
  });
  expect((await ok(api.post("/tenants/acme/plans"))).status).toBe("empty");
  expect(await sh(clone, "git status --porcelain")).toBe("");

  // The last test covers the build that an install runs.
  expect(
    await sh(clone, "npm install -g --ignore-scripts . >&2; cd /; headgate --version; npm uninstall -g headgate >&2"),
  ).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test("the tarball, with the checkout gone", { timeout: INSTALL_MS }, async () => {
  const folder = temporaryFolder();
  // Taken for pnpm, scripts/prepare.sh leaves the build of `npm start`. An install from a git URL packs with it.
  await sh(clone, `npm pack --user-agent pnpm/ --pack-destination ${folder}`);
  rmSync(clone, { recursive: true });
  await sh(folder, "npm install -g ./headgate-*.tgz");
  expect(readdirSync(join(prefix, "lib/node_modules/headgate")).sort()).toEqual([
    "LICENSE",
    "README.md",
    "dist",
    "package.json",
  ]);
  await expectDeploys(folder, "headgate");
});

test("a git URL", { timeout: INSTALL_MS }, async () => {
  const folder = temporaryFolder();
  await sh(folder, `echo {} > package.json; npm install git+file://${repository}`);
  await expectDeploys(folder, "node_modules/.bin/headgate");
});
