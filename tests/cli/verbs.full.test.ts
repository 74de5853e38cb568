// The verbs beside plan and apply, on a Headgate of their own, since they change its settings and reach every tenant.
import { parseJson } from "@headgate/shared";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Headgate, type Http, http, ok, startHeadgate } from "../support/headgate.ts";
import { startNats, type TestNats } from "../support/nats.ts";
import { addTenant, streams } from "../support/tenant.ts";
import { addWebhook } from "../support/webhooks.ts";
import { ID, streamsYaml, workspace } from "./support.ts";

let headgate: Headgate;
let api: Http;
let nats: TestNats;
beforeAll(async () => {
  [headgate, nats] = await Promise.all([startHeadgate(), startNats({ accounts: 24 })]);
  api = headgate.api;
});
afterAll(() => Promise.all([headgate.stop(), nats.close()]));

const failing = (pattern) => ({ code: 1, stderr: expect.stringMatching(pattern) });

async function scene(document = {}) {
  const tenant = await addTenant(api, nats, document);
  return { ...tenant, ...(await workspace(headgate, { HEADGATE_TENANT: tenant.slug })) };
}

/** A token of another person than the admin. */
async function colleague({ out }, email) {
  const link = await out(`headgate users invite ${email} --role admin`);
  const accepted = await http(headgate.url).post("/invitations/accept", {
    token: new URL(link).hash.replace(/^#(token=)?/, ""),
    password: "correct horse battery staple",
  });
  const cookie = accepted.headers.getSetCookie()[0].split(";")[0];
  const signedIn = http(headgate.url, undefined, { cookie, origin: headgate.url });
  return { HEADGATE_TOKEN: (await ok(signedIn.post("/tokens", { name: "theirs", role: "admin" }))).token };
}

test("tenants and settings: what get prints, put takes back", async () => {
  const { run, out, json } = await workspace(headgate);
  await out(
    "headgate tenants create acme --name 'Acme: 1' --var seats=3 --var 'regions=[eu, us]' --var v=1.10 --label v=1.10",
  );
  expect(await run("headgate tenants create acme")).toMatchObject(failing(/exists/));
  const before = await ok(api.get("/tenants/acme"));
  expect(before).toMatchObject({
    name: "Acme: 1",
    variables: { seats: 3, regions: ["eu", "us"], v: "1.10" },
    defaultLabels: { v: "1.10" },
  });
  await out("headgate tenants get acme | headgate tenants put acme -f -");
  expect(await ok(api.get("/tenants/acme"))).toEqual(before);
  expect((await json("headgate tenants set acme --var seats=null")).variables).toEqual({
    regions: ["eu", "us"],
    v: "1.10",
  });
  expect(await out("headgate tenants list --search acm")).toMatch(/^acme +Acme: 1/m);
  expect(await run("headgate tenants delete acme")).toMatchObject(failing(/--yes/));
  await out("headgate tenants delete acme --yes");
  expect((await api.get("/tenants/acme")).status).toBe(404);

  await out(
    "headgate settings set --var tier=free; headgate settings get | headgate settings put -f - --var more=true",
  );
  expect((await ok(api.get("/settings"))).variables).toEqual({ tier: "free", more: true });
});

test("connections take secrets from a variable, a file, stdin or a nats context, and never show them", async () => {
  const { run, out, write, profile } = await scene();
  const { user, password } = profile.auth;
  write({
    password: `${password}\r\n`,
    "profile.yaml": `servers: ["${nats.url}"]\nauth: { type: user, user: ${user}, password: { $env: SECRET } }\n`,
    ".config/nats/context/prod.json": JSON.stringify({ url: nats.url, user, password }),
  });
  const login = `--server ${nats.url} --user ${user}`;
  const ways = [
    `${login} --password-env SECRET`,
    `${login} --password-file password`,
    `${login} --password-file - < password`,
    "-f profile.yaml",
    "--context prod",
  ];
  for (const [index, way] of ways.entries()) {
    const printed = await out(
      `headgate connections put p${index} --json ${way}; headgate connections check p${index}`,
      { SECRET: password },
    );
    expect(printed).toContain("Reached NATS");
    expect(printed).not.toContain(password);
  }
  expect(
    await out("headgate connections get p0 | headgate connections put p0 -f -; headgate connections check p0"),
  ).toContain("Reached NATS");
  await out("headgate connections set p0 --password-env SECRET", { SECRET: "wrong" });
  expect(await run("headgate connections check p0")).toMatchObject(failing(/refused/));
  expect(await out("headgate connections delete p0; headgate connections list")).toMatch(/default.*\np1 /);

  for (const line of [
    `connections put --password=${password}`,
    `connections put --password ${password}`,
    `backup x --database-url postgres://u:${password}@127.0.0.1/x`,
  ]) {
    const refused = await run(`headgate ${line}`);
    expect(refused).toMatchObject(failing(/password/));
    expect(refused.stderr).not.toContain(password);
  }
});

test("manifests, blueprints, resources, plans and runs", async () => {
  const { run, out, json, write, read, slug } = await scene();
  write({
    "base.yaml": `# Shared.\n${streamsYaml("BASE")}`,
    "own.yaml": streamsYaml("OWN, config: { max_age: 400d }"),
  });
  await out(
    `headgate blueprints put -f base.yaml; headgate manifests put -f own.yaml; headgate tenants set ${slug} --blueprint base`,
  );
  expect(await out("headgate blueprints get base")).toBe(read("base.yaml"));
  expect(await out("headgate blueprints list")).toMatch(/^base +1 +1 /m);
  expect(await run("headgate blueprints delete base")).toMatchObject(failing(slug));

  const { id, planId } = await json("headgate apply --yes --ref abc123");
  expect(await out("headgate resources")).toMatch(/^stream\/BASE +in-sync .*blueprint\/base$/m);
  expect(await out("headgate resources show stream/OWN")).toMatch(/^max_age +400d +400d +definition$/m);
  expect(await out("headgate plans list")).toMatch(new RegExp(`^${planId} +applied .*2 to create +abc123$`, "m"));
  expect(await out(`headgate plans show ${planId}`)).toContain(`Applied already, by run ${id}`);
  expect(await out("headgate runs list")).toMatch(new RegExp(`^${id} +succeeded +2/2`, "m"));
  expect(await out(`headgate runs show ${id}`)).toMatch(/^succeeded +create +stream\/OWN$/m);
  expect((await json(`headgate apply ${planId} --yes`)).id).toBe(id);

  await out("headgate export --out saved; headgate manifests delete own");
  expect(read("saved/own.yaml")).toBe(read("own.yaml"));
  expect(await out("headgate manifests list")).toBe("No manifests.\n");
});

test("tokens, users, approvals and the audit log", async () => {
  const tenant = await scene({ requireApproval: "all" });
  const { run, out, json, write, slug, streamNames } = tenant;
  write({ "app.yaml": streamsYaml("A") });
  await out(`headgate tokens create deploy --role operator --tenant ${slug} --expires-in 1d > token`);
  expect(await out("headgate whoami --token-file token")).toMatch(new RegExp(`role +operator\ntenants +${slug}`));

  const refused = await run("headgate apply -f app.yaml --yes --token-file token");
  expect(refused).toMatchObject(failing(/A second person must approve/));
  const id = ID.exec(refused.stderr)[0];
  expect(await run(`headgate approve ${id} --token-file token`)).toMatchObject(failing(/author cannot approve/));
  await out(`headgate approve ${id}`, await colleague(tenant, "second@example.com"));
  await out(`headgate apply ${id} --yes --token-file token`);
  expect(await streamNames()).toEqual(["A"]);

  const [entry] = (await json(`headgate audit list --tenant ${slug} --action plan.approve`)).items;
  expect(await out(`headgate audit show ${entry.id}`)).toContain("actor: theirs");
  expect(await out(`headgate audit export --tenant ${slug}`)).toMatch(/^.*actor.*action[\s\S]*plan\.approve/);

  const [session] = (await json("headgate sessions list --user second@example.com")).items;
  expect(await out(`headgate sessions end ${session.id}; headgate sessions list`)).toContain("No sessions.");
  expect(await out("headgate users set Second@example.com --disable --role viewer; headgate users list")).toMatch(
    /second@example.com .* viewer +all +disabled/,
  );
  expect(await out("headgate users delete second@example.com; headgate users list")).toContain("No users.");
  const { items } = await json("headgate tokens list");
  await out(`headgate tokens revoke ${items.find(({ name }) => name === "deploy").id}`);
  expect(await run("headgate whoami --token-file token")).toMatchObject(failing(/needs a valid token/));
});

test("webhooks", async () => {
  const { run, out, json } = await workspace(headgate);
  const receiver = await addWebhook(api, { enabled: false });
  const secret = await out(`headgate webhooks set alerts --to ${receiver.url} --event run.failed`);
  expect(secret).toMatch(/^whsec_\S+\n$/);
  expect(await out("headgate webhooks ping alerts")).toContain("answered 204");
  receiver.answer = () => 500;
  expect(await run("headgate webhooks ping alerts")).toMatchObject(failing(/500/));
  receiver.answer = () => 200;
  const [failed] = (await json("headgate webhooks deliveries alerts --status failed")).items;
  expect(await out(`headgate webhooks resend alerts ${failed.id}`)).toContain("answered 200");
  expect(receiver.requests).toHaveLength(3);
  expect(await out("headgate webhooks renew-secret alerts")).not.toBe(secret);
  expect(await out("headgate webhooks set alerts --all-events --disable; headgate webhooks list")).toMatch(
    /^alerts +disabled +all/m,
  );
  await out("headgate webhooks delete alerts");
  expect((await api.get("/webhooks/alerts")).status).toBe(404);
  await receiver.close();
});

test("drift is listed, put back, accepted and ignored", async () => {
  const { run, out, path, jsm } = await scene();
  await ok(
    api.post(
      `${path}/apply`,
      streams([{ name: "A", config: { max_msgs: 10, max_msg_size: 100, description: "ours" } }]),
    ),
  );
  await jsm.streams.update("A", { max_msgs: 5, max_msg_size: 200, description: "theirs" });
  expect(await run("headgate drift --detailed-exitcode")).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/^stream\/A +max_msgs +5 +10$/m),
  });

  await out(
    "headgate drift accept stream/A max_msg_size --yes; headgate drift ignore stream/A description --yes; headgate drift revert stream/A --yes",
  );
  expect((await jsm.streams.info("A")).config).toMatchObject({
    max_msgs: 10,
    max_msg_size: 200,
    description: "theirs",
  });
  expect(await out("headgate drift --detailed-exitcode; headgate plan --detailed-exitcode")).toMatch(
    /No drift.*No changes/s,
  );

  await ok(api.patch(`${path}/connections/default`, { auth: { password: "wrong" } }));
  expect(await run("headgate drift")).toMatchObject(failing(/Drift cannot be checked/));
});

test("a snapshot is taken, listed, restored and deleted", async () => {
  const { run, out, json, path, js, jsm } = await scene();
  await ok(api.post(`${path}/apply`, streams(["A"])));
  await js.publish("A", "kept");
  const { id } = await json("headgate snapshots take stream/A");
  expect(await out("headgate snapshots list")).toMatch(new RegExp(`^${id} +stream/A +ready +1 `, "m"));
  expect(await run("headgate snapshots take stream/NONE")).toMatchObject(failing(/The nearest is stream\/A/));

  await out("headgate destroy --yes --ack 'data-loss:*' --no-snapshot");
  expect(await out(`headgate snapshots restore ${id} --plan`)).toContain("1 to restore");
  await out(`headgate snapshots restore ${id} --yes`);
  expect(await out("headgate help snapshots copy")).toContain("Usage: headgate snapshots copy");
  await out(`headgate snapshots copy ${id} --name DRILL --yes`);
  expect((await jsm.streams.getMessage("DRILL", { seq: 1 })).string()).toBe("kept");
  expect((await jsm.streams.getMessage("A", { seq: 1 })).string()).toBe("kept");
  expect(await out(`headgate snapshots delete ${id} --yes; headgate snapshots list`)).toContain("No snapshots.");
});

test("a blueprint is planned for the fleet, and rolled out in waves", async () => {
  await ok(api.put("/blueprints/shop", streamsYaml("ORDERS")));
  const tenants = [];
  for (const seats of [1, 2, 3])
    tenants.push(await addTenant(api, nats, { blueprints: ["shop"], variables: { seats } }));
  const { run, out, json, write } = await workspace(headgate);
  const names = () => Promise.all(tenants.map((tenant) => tenant.streamNames()));
  const where = `--where '"seats" in vars'`;
  await out(`headgate fleet apply ${where} --yes`);
  await tenants[0].js.publish("ORDERS", "one");

  write({ "shop.yaml": streamsYaml("EVENTS", "A, config: { max_agee: 1d }") });
  expect(await run("headgate fleet plan -f shop.yaml")).toMatchObject(failing(/^shop.yaml:3: /));
  write({ "shop.yaml": streamsYaml("EVENTS"), "settings.yaml": "variables: {}\ndefaultLabelz: {}\n" });
  expect(await run("headgate fleet plan --settings settings.yaml")).toMatchObject(failing(/^settings.yaml:2: /));
  const planned = await run(`headgate fleet plan -f shop.yaml ${where} --detailed-exitcode`);
  expect(planned).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/1 tenant: 2 changes.*discards 1 message.*2 tenants: 2 changes/s),
  });
  const id = /fleet apply (\S+)/.exec(planned.stdout)[1];
  expect(await run(`headgate fleet apply ${id} --yes`)).toMatchObject(failing(/must be acknowledged/));
  expect(await names()).toEqual([["ORDERS"], ["ORDERS"], ["ORDERS"]]);

  const rollout = await json(`headgate fleet apply ${id} --yes --ack data-loss --waves 33,100`);
  expect(rollout.waves.map((wave) => wave.length)).toEqual([1, 2]);
  expect(await names()).toEqual([["EVENTS"], ["EVENTS"], ["EVENTS"]]);
  expect(await out(`headgate rollouts show ${rollout.id}`)).toMatch(/^succeeded +3 tenants/);
  expect(await out("headgate rollouts list; headgate fleet list")).toMatch(
    new RegExp(`${rollout.id} +succeeded.*${id} +applied`, "s"),
  );
  expect(await out(`headgate fleet status --search ${tenants[0].slug}`)).toMatch(/reachable +1 +0 +0 +0 +succeeded/);

  await ok(api.patch(`${tenants[2].path}/connections/default`, { auth: { password: "wrong" } }));
  const partial = await run(`headgate fleet apply --label env=prod ${where} --yes --json`);
  expect(partial).toMatchObject(failing(/missed 1 tenant/));
  expect(parseJson(partial.stdout)).toMatchObject({ status: "partial", tenants: { [tenants[2].slug]: "skipped" } });
  const givenUp = parseJson(partial.stdout).id;
  expect(await out(`headgate rollouts cancel ${givenUp}`)).toMatch(/in use by 2 tenants.*cancelled/s);
  expect(await out(`headgate fleet status --search ${tenants[0].slug}`)).toMatch(/settings draft \w{7}/);
  await ok(api.put(`${tenants[2].path}/connections/default`, tenants[2].profile));
  const again = await json(`headgate fleet again ${parseJson(partial.stdout).fleetPlanId}`);
  expect(again).toMatchObject({ draft: { settings: { defaultLabels: { env: "prod" } } }, tenants: { ready: 1 } });
  expect((await json(`headgate plans again ${again.plans[tenants[0].slug]}`)).status).toBe("empty");
  expect((await json(`headgate rollouts move-back ${givenUp}`)).ahead).toEqual([]);
  expect((await tenants[1].jsm.streams.info("EVENTS")).config.metadata.env).toBe("prod");

  write({ "shop.yaml": streamsYaml("EVENTS", "CANARY") });
  await out(`headgate fleet apply -f shop.yaml --where 'tenant.slug == "${tenants[0].slug}"' --yes`);
  expect(await run("headgate blueprints put -f shop.yaml")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(`moves ${tenants[0].slug} back`),
  });
});
