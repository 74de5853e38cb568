// Runs every shell block of each guide, in order, in one shell.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { workspace } from "../cli/support.ts";
import { ok, startHeadgate } from "../support/headgate.ts";
import { startNats, type TestNats } from "../support/nats.ts";
import { startOperator } from "../support/operator.ts";
import { blocksOf, filesOf, readPage } from "./blocks.ts";

const EXAMPLE = join(import.meta.dirname, "../../examples/fleet");

let nats: TestNats;
beforeAll(async () => {
  nats = await startNats({ accounts: 10 });
});
afterAll(() => nats.close());

async function reader(page) {
  const [headgate, account] = await Promise.all([startHeadgate(), nats.account()]);
  onTestFinished(() => headgate.stop());
  const { user, password } = account.profile.auth;
  const shell = await workspace(headgate, { NATS_URL: nats.url, NATS_USER: user, NATS_PASSWORD: password });
  shell.write(filesOf(page));
  return {
    ...account,
    ...shell,
    api: headgate.api,
    blocks: blocksOf(page, "sh"),
    streamNames: async () => (await account.jsm.streams.names().next()).sort(),
    /** Stands in for another maker's program. */
    program(name, script) {
      shell.write({ [`bin/${name}`]: `#!/bin/sh\n${script}\n` });
      chmodSync(join(shell.folder, "bin", name), 0o755);
      shell.env.PATH = `${shell.folder}/bin:${shell.env.PATH}`;
    },
  };
}

test("docs/cli.md", async () => {
  const { out, blocks, jsm, streamNames } = await reader("docs/cli.md");
  await out(blocks.join(""));
  expect(await streamNames()).toEqual(["INVOICES", "KV_preferences"]);
  expect((await jsm.streams.info("INVOICES")).config.metadata.env).toBe("prod");
});

test("docs/cli.md names every command and verb", async () => {
  const { out } = await workspace({ url: "", token: "" });
  const words = async (before) =>
    (await out(`headgate __complete -- ${before} ''`)).split("\n").filter((word) => word && word !== "help");
  const page = readPage("docs/cli.md");
  for (const command of await words("")) {
    expect(page).toMatch(new RegExp(`(\`|headgate )${command}\\b`));
    const about = page
      .split("\n\n")
      .flatMap((text) => (text.startsWith("|") ? text.split("\n") : text))
      .filter((text) => text.includes(command));
    if (command !== "import") for (const verb of await words(command)) expect(about.join(), command).toContain(verb);
  }
});

test("docs/accounts.md", async () => {
  const [{ out, write, read, blocks, api }, servers] = await Promise.all([reader("docs/accounts.md"), startOperator()]);
  onTestFinished(() => servers.close());
  await servers.addAccount("Customer One");
  const { servers: urls, systemCreds, signingKey } = servers.document;
  write({ "sys.creds": systemCreds, "headgate.nk": signingKey });
  expect(await out(blocks.join("").replace("tls://nats.example.com:4222", urls[0]))).toMatch(/connections +\d of 50/);
  const { js } = await servers.logIn(read("acme.creds"));
  expect(await js.publish("orders.new")).toMatchObject({ stream: "ORDERS" });
  expect((await ok(api.get("/tenants/customer-one/accounts"))).items).toMatchObject([{ name: "Customer One" }]);
});

test("docs/api.md", async () => {
  const { out, blocks, jsm } = await reader("docs/api.md");
  expect(await out(blocks.join(""))).toMatch(/create stream\/ORDERS\nsucceeded\nsucceeded\n.*\ntrue\n$/s);
  expect((await jsm.streams.info("ORDERS")).config.max_age).toBe(7 * 86_400e9);
});

test("docs/getting-started.md, with each step run twice", async () => {
  const { out, blocks, api, streamNames } = await reader("docs/getting-started.md");
  const onboarding = blocks.slice(0, -1).join("");
  expect(await out(onboarding)).toMatch(/stream\/ORDERS +in-sync +yes.*\+ stream\/ARCHIVE.*- stream\/ARCHIVE/s);
  await out(onboarding);
  expect(await streamNames()).toEqual(["ORDERS"]);
  await out(blocks.at(-1));
  expect([await streamNames(), (await api.get("/tenants/acme")).status]).toEqual([[], 404]);
});

test("docs/ci.md, on the example folder", async () => {
  const { run, out, write, read, program, blocks, streamNames, ...acme } = await reader("docs/ci.md");
  await out(`cp -r ${JSON.stringify(EXAMPLE)} fleet`);
  const passwords = {};
  for (const [slug, { profile }] of Object.entries({ acme, globex: await nats.account() })) {
    const path = `fleet/tenants/${slug}/connections/default.yaml`;
    write({ [path]: read(path).replace("nats://127.0.0.1:4222", nats.url).replace(slug, profile.auth.user) });
    passwords[`${slug.toUpperCase()}_PASSWORD`] = profile.auth.password;
  }
  const [tokens, ...rest] = blocks;
  const [PLAN_TOKEN, DEPLOY_TOKEN] = (await out(`${tokens} echo $PLAN_TOKEN $DEPLOY_TOKEN`)).trim().split(" ");
  const secrets = { PLAN_TOKEN, DEPLOY_TOKEN, ...passwords };
  program("gh", 'cp "$5" comment.md');

  const [github, gitlab] = blocksOf("docs/ci.md", "yaml");
  write({ "workflow.yml": github });
  await out("actionlint workflow.yml");
  function job(name) {
    const { env, run: script } = parse(github).jobs[name].steps.at(-1);
    const given = Object.entries(env).map(([key, value]) => [key, secrets[/secrets\.(\w+)/.exec(value)?.[1]] ?? "1"]);
    return run(script, { ...Object.fromEntries(given), GITHUB_SHA: "4f2a9c1" });
  }

  expect(await job("plan")).toMatchObject({ code: 0 });
  expect(read("comment.md")).toMatch(/^### Fleet plan.*tenants\/\*\/tenant.yaml.*stream\/ORDERS/s);
  expect(await streamNames()).toEqual([]);
  expect(await job("apply")).toMatchObject({ code: 0 });
  for (const name of ["plan", "apply"])
    await out(parse(gitlab)[name].script.join("\n"), { ...secrets, CI_COMMIT_SHA: "4f2a9c1" });
  await out(rest.join(""), secrets);
  expect(await streamNames()).toEqual(["CLICKS", "ORDERS", "RETURNS"]);

  await out("rm fleet/tenants/acme/manifests/returns.yaml");
  const stopped = await job("apply");
  expect([stopped.code, await streamNames()]).toEqual([1, ["CLICKS", "ORDERS", "RETURNS"]]);
  await out(/headgate fleet apply .*/.exec(stopped.stderr)[0]);
  expect(await streamNames()).toEqual(["ORDERS"]);

  write({ "fleet/tenants/acme/manifests/logs.yaml": "resources: [{ kind: stream, name: LOGS }]" });
  expect(await job("plan")).toMatchObject({ code: 1 });
  expect(read("comment.md")).toMatch(/logs.yaml:1: .*Production\s+streams\s+need\s+a\s+max_bytes/s);
});

test("docs/importing.md", async () => {
  const { out, write, program, blocks, profile, jsm, api } = await reader("docs/importing.md");
  const fixture = (name) => readPage(`tests/imports/fixtures/${name}`);
  const { created } = await jsm.streams.add({ name: "OLD" });
  write({
    ".config/nats/context/production.json": JSON.stringify({
      url: nats.url,
      user: profile.auth.user,
      password: profile.auth.password,
    }),
    "k8s/streams.yaml": fixture("nack.yaml"),
    "configs/streams.json": fixture("nats-cli.json"),
    "terraform.tfstate": fixture("terraform-state.json"),
  });
  program("terraform", "cat terraform.tfstate");
  expect((await out(`${blocks.join("")} headgate validate from-*.yaml`)).match(/is valid/g)).toHaveLength(3);
  expect((await ok(api.get("/tenants/acme/resources"))).items).toMatchObject([
    { address: "stream/OLD", state: "in-sync" },
  ]);
  expect((await jsm.streams.info("OLD")).created).toBe(created);
});
