import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { ok, runHeadgate, startHeadgate, temporaryFolder, uniqueSlug } from "../support/headgate.ts";
import { startProxy, until } from "../support/nats.ts";
import { startOperator } from "../support/operator.ts";
import { query, startPostgres } from "../support/postgres.ts";
import {
  account,
  actionsOf,
  closed,
  EVERY_HAZARD,
  hazardsOf,
  messagesIn,
  newTenant,
  publish,
  stream,
  tenantAt,
  user,
} from "./support.ts";

const [nats, postgres] = await Promise.all([startOperator(), startPostgres()]);
const env = await postgres.createDatabase();
const headgate = await startHeadgate({ env });
afterAll(async () => {
  await Promise.all([headgate.kill(), nats.close()]);
  await postgres.stop();
});
const refused = (server, creds, options = {}) => expect(server.logIn(creds, options)).rejects.toThrow(/Authorization/);

const WRITE =
  /^PUB (\$SYS\.REQ\.CLAIMS\.UPDATE|\$JS\.API\.ACCOUNT\.PURGE|\$JS\.API\.STREAM\.UPDATE)|^PUB \$SYS\.REQ\.CLAIMS\.DELETE \S+ [5-9]\d\d/;

/** A tenant whose run Headgate never hears the end of: its nth write is lost, or the answer to it. */
async function tenantBreakingAt(nth, verdict) {
  const proxy = await startProxy(nats.nodes[0], { byMessage: true });
  onTestFinished(proxy.close);
  const operator = uniqueSlug();
  await ok(headgate.api.put(`/operators/${operator}`, { ...nats.document, servers: [proxy.url] }));
  const tenant = await newTenant(headgate.api, nats, operator);
  async function start(resources) {
    const plan = await tenant.plan(resources);
    let seen = 0;
    proxy.intercept((sent) => (seen >= nth ? "drop" : WRITE.test(sent) && ++seen === nth ? verdict : "pass"));
    const run = await ok(headgate.api.post(`/plans/${plan.id}/apply?wait=0`, { acknowledge: EVERY_HAZARD }));
    await until(() => seen === nth, `write ${nth}`);
    return run;
  }
  return { ...tenant, start, mend: () => proxy.intercept() };
}

async function crashIn(tenants, resources) {
  const runs = await Promise.all(tenants.map((tenant) => tenant.start(resources)));
  await sleep(200);
  await headgate.kill();
  for (const tenant of tenants) tenant.mend();
  // What waiting out the dead process would come to.
  await query(
    env.HEADGATE_DATABASE_URL,
    "UPDATE turns SET expires_at = 'epoch'; UPDATE accounts SET held_until = 'epoch'",
  );
  await headgate.restart();
  for (const { id } of runs) {
    const { status, error } = await ok(headgate.api.get(`/runs/${id}?wait=60`));
    expect([status, error ?? null]).toEqual(["succeeded", null]);
  }
  for (const tenant of tenants) expect(actionsOf(await tenant.plan())).toEqual([]);
}

const atEachOf = (writes) =>
  Promise.all(
    Array.from({ length: writes }, (_, at) =>
      ["drop", "swallow"].map((verdict) => tenantBreakingAt(at + 1, verdict)),
    ).flat(),
  );

test("after kill -9 at any write of an onboarding, there is one account, and it works", async () => {
  const before = (await nats.accountKeys()).length;
  const tenants = await atEachOf(1);
  await crashIn(tenants, [account({ conn: 9 }), user(), stream()]);
  expect((await nats.accountKeys()).length).toBe(before + tenants.length);
  for (const tenant of tenants) await publish(await tenant.logIn(), "orders.new", 1);
  // Only a user that comes later has a write of its own.
  const later = await atEachOf(1);
  for (const tenant of later) await tenant.deploy([account()]);
  await crashIn(later, [account(), user()]);
  for (const tenant of later) await tenant.logIn();
});

test("after kill -9 at any write of a change of limits, it is finished", async () => {
  const tenants = await atEachOf(2);
  for (const tenant of tenants) await tenant.deploy([account({ conn: 9, streams: 5 })]);
  await crashIn(tenants, [account({ conn: 20, streams: 2 })]);
  for (const tenant of tenants) expect((await tenant.claims()).nats.limits).toMatchObject({ conn: 20, streams: 2 });
});

test("after kill -9 at any write of an offboarding, no account is left, and its messages are saved", async () => {
  const tenants = await atEachOf(5);
  const keys = [];
  for (const tenant of tenants) {
    await tenant.deploy([account(), user()]);
    const client = await tenant.logIn();
    await client.request("STREAM.CREATE.OWN", { name: "OWN", subjects: ["own.>"] });
    await publish(client, "own.x", 3);
    keys.push(await tenant.key());
  }
  await crashIn(tenants, []);
  expect((await nats.accountKeys()).filter((key) => keys.includes(key))).toEqual([]);
  for (const { path } of tenants)
    expect((await ok(headgate.api.get(`${path}/snapshots`))).items).toMatchObject([{ messages: 3 }]);
});

test("runs on one replica and revocations on another never undo each other", async () => {
  const second = await startHeadgate({ env: { ...env, HEADGATE_ADMIN_TOKEN: headgate.token } });
  onTestFinished(second.kill);
  const acme = await newTenant(headgate.api, nats, await nats.register(headgate.api));
  await acme.deploy([account(), user()]);
  const issued = [];
  while (issued.length < 30) issued.push(await acme.issue());
  const names = Array.from({ length: 30 }, (_, index) => `u${index}`);
  const plan = await acme.plan([account({ conn: 77 }), user(), ...names.map((name) => user({}, name))]);
  const revoking = issued.map(({ id }, index) =>
    sleep(index * 10).then(() => ok(second.api.delete(`${acme.path}/credentials/${id}`))),
  );
  await Promise.all([acme.apply(plan), ...revoking]);
  const { limits, revocations, signing_keys: keys } = (await acme.claims()).nats;
  expect([limits.conn, keys.length]).toEqual([77, names.length + 2]);
  expect(Object.keys(revocations).sort()).toEqual(issued.map(({ publicKey }) => publicKey).sort());
  expect(actionsOf(await acme.plan())).toEqual([]);
});

test("a revocation that the server missed reaches it when it is back, and a lost account comes back whole", async () => {
  const own = await startOperator();
  onTestFinished(own.close);
  const acme = await newTenant(headgate.api, own, await own.register(headgate.api));
  await acme.deploy([account({ conn: 9 }), user()]);
  const [key, revoked, kept] = [await acme.key(), await acme.issue(), await acme.issue()];
  await own.nodes[0].stop();
  expect((await acme.plan()).blockers.map(({ code }) => code)).toEqual(["unreachable", "unreachable"]);
  expect((await headgate.api.delete(`${acme.path}/credentials/${revoked.id}`)).status).toBe(502);
  await own.nodes[0].start();
  await until(async () => (await own.claims(key)).nats.revocations?.[revoked.publicKey], "the revocation");

  await own.nodes[0].stop();
  rmSync(join(own.folder, `jwt0/${key}.jwt`));
  await own.nodes[0].start();
  expect(hazardsOf(await acme.deploy()).map(({ code }) => code)).toEqual(["missing", "missing"]);
  await own.logIn(kept.creds);
  await refused(own, revoked.creds);
});

test("with one node of a cluster down, accounts are made and changed, and the node undoes nothing when it is back", async () => {
  const cluster = await startOperator({ nodes: 3, resolver: { interval: "1h" } });
  onTestFinished(cluster.close);
  const operator = await cluster.register(headgate.api);
  const [acme, later] = [
    await newTenant(headgate.api, cluster, operator),
    await newTenant(headgate.api, cluster, operator),
  ];
  const withConn = (conn) => [account({ conn }), user(), stream("ORDERS", { num_replicas: 3 })];
  await acme.deploy(withConn(10));
  const [revoked, kept] = [await acme.issue(), await acme.issue()];
  const [up, , down] = cluster.nodes;
  const client = await cluster.logIn(revoked.creds, { servers: up.url });
  await down.kill();
  await until(async () => (await acme.plan()).status === "empty", "the cluster to recover");

  await acme.deploy(withConn(20));
  await later.deploy([account(), user()]);
  await ok(headgate.api.delete(`${acme.path}/credentials/${revoked.id}`));
  await closed(client);
  expect((await later.plan([])).blockers).toMatchObject([{ code: "unreachable", address: "account/main" }]);

  await down.start();
  await until(() => refused(cluster, revoked.creds, { servers: down.url }).then(() => true), "the node to learn of it");
  await until(async () => (await acme.plan()).status === "empty", "the cluster to recover");
  expect(await messagesIn(await cluster.logIn(kept.creds, { servers: down.url }), "ORDERS")).toBe(0);
  await later.logIn("app", { servers: down.url });
});

test("keys outlive a key rotation, a backup and a move, and no seed is stored, logged or audited in clear", async () => {
  const first = await startHeadgate({ env: { HEADGATE_LOG_LEVEL: "debug" } });
  const acme = await newTenant(first.api, nats, await nats.register(first.api));
  await acme.deploy([account(), user(), stream()]);
  const { creds } = await acme.issue();
  const audit = await first.api.get("/audit/export");
  await first.stop();
  const [file, restored] = [join(temporaryFolder(), "headgate.backup"), temporaryFolder()];
  const target = await postgres.createDatabase();
  const run = async (args, more = {}) => expect(await runHeadgate(args, more)).toMatchObject({ code: 0 });
  const key = { HEADGATE_SECRET_KEY: target.HEADGATE_SECRET_KEY };
  await run(["rotate-key", "--data-dir", first.dataDir], { HEADGATE_NEW_SECRET_KEY: key.HEADGATE_SECRET_KEY });
  await run(["backup", file, "--data-dir", first.dataDir], key);
  await run(["restore-backup", file, "--data-dir", restored, "--take-over"], key);
  await run(["move-database", target.HEADGATE_DATABASE_URL, "--data-dir", restored], key);

  const last = await startHeadgate({ env: target });
  onTestFinished(last.kill);
  const moved = tenantAt(last.api, nats, acme.slug);
  await moved.deploy([account({ conn: 5 }), user(), stream()]);
  await publish(await moved.logIn(), "orders.new", 1);
  await nats.logIn(creds);
  const tables = await query(target.HEADGATE_DATABASE_URL, "SELECT database_to_xml(true, false, '')::text AS all");
  expect(tables[0].all).toContain(acme.slug);
  for (const kept of [tables[0].all, audit.text, first.output(), last.output()])
    expect(kept).not.toMatch(/\bS[OAU][A-Z2-7]{56}\b/);
});
