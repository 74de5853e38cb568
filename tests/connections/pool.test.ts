import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { NatsPool } from "../../apps/api/src/nats/pool.ts";
import { readUserInfo } from "../../apps/api/src/nats/read.ts";
import {
  freePort,
  startCluster,
  startHubAndLeaf,
  startNats,
  startProxy,
  startSilentListener,
  type TestNats,
  until,
} from "../support/nats.ts";

let nats: TestNats;
beforeAll(async () => {
  nats = await startNats({ accounts: 16 });
});
afterAll(() => nats.close());

function closing(thing) {
  onTestFinished(() => thing.close());
  return thing;
}

/** A pool, and a profile that reaches a fresh account through a proxy. */
async function setUp(options?, accountOptions?) {
  const account = await nats.account(accountOptions);
  const proxy = closing(await startProxy(nats));
  const pool = closing(new NatsPool(options));
  const profile = (settings = {}, more = {}) => ({
    tenantId: "t",
    name: "default",
    etag: "1",
    settings: { ...account.profile, servers: [proxy.url], ...settings },
    secrets: () => ({ "auth.password": account.profile.auth.password }),
    ...more,
  });
  const call = (api, body?, as = profile(), timeoutMs?) =>
    pool.use(as, undefined, (session) => session.request(api, body, { timeoutMs }));
  return { account, proxy, pool, profile, call };
}

test("64-bit integers stay exact, and an error keeps the server's words and code", async () => {
  const { account, call } = await setUp();
  const max_age = 31_536_000_000_000_001n;
  expect((await call("STREAM.CREATE.S", { name: "S", max_age })).config.max_age).toBe(max_age);
  expect((await account.request("STREAM.INFO.S")).config.max_age).toBe(max_age);
  await expect(call("STREAM.INFO.NONE")).rejects.toMatchObject({
    code: "api",
    natsCode: 10059,
    message: "stream not found (10059)",
  });
});

test("thousands of calls at once share one connection, and each gets its own answer", async () => {
  const { account, proxy, call, profile } = await setUp();
  const names = ["A", "B", "C"];
  for (const name of names) await account.request(`STREAM.CREATE.${name}`, { name });
  const asked = Array.from({ length: 3_000 }, (_, index) => names[index % 3]);
  const answers = await Promise.all(asked.map((name) => call(`STREAM.INFO.${name}`, undefined, profile(), 30_000)));
  expect(answers.map(({ config }) => config.name)).toEqual(asked);
  expect(proxy.accepted()).toBe(1);
});

test("a denied call fails alone", async () => {
  const { call } = await setUp({}, { permissions: { publish: { deny: ["$JS.API.STREAM.NAMES"] } } });
  const [denied, allowed] = await Promise.allSettled([call("STREAM.NAMES"), call("INFO")]);
  expect([denied.reason.code, allowed.status]).toEqual(["permission", "fulfilled"]);
});

test("a login that may not receive replies writes nothing", async () => {
  const { account, call } = await setUp({}, { permissions: { subscribe: ["other.>"] } });
  await expect(call("STREAM.CREATE.S", { name: "S" })).rejects.toMatchObject({ code: "permission" });
  expect((await account.request("INFO")).streams).toBe(0);
});

test("tenants share no connection, and a changed profile gets a new one", async () => {
  const { proxy, call, profile, pool } = await setUp();
  await call("INFO");
  await call("INFO", undefined, profile({}, { tenantId: "other" }));
  await call("INFO", undefined, profile({}, { etag: "2" }));
  expect(proxy.accepted()).toBe(3);
  await until(() => proxy.open() === 2);
  pool.drop("other");
  await until(() => proxy.open() === 1);
});

test("idle connections close past the pool's size, and after their time", async () => {
  const small = await setUp({ size: 2 });
  for (const dialled of [3, 4]) {
    for (const tenantId of ["a", "b", "c"]) await small.call("INFO", undefined, small.profile({}, { tenantId }));
    expect(small.proxy.accepted()).toBe(dialled);
    await until(() => small.proxy.open() === 2);
  }

  const brief = await setUp({ idleMs: 10 });
  await brief.call("INFO");
  await until(() => brief.proxy.open() === 0);
});

test("a connection past the pool's size stays open while its tenant is held", async () => {
  const { pool, proxy, call, profile } = await setUp({ size: 0 });
  const ask = (tenantId) => call("INFO", undefined, profile({}, { tenantId }));
  const letGo = pool.hold("running");
  await ask("running");
  await ask("other");
  await until(() => proxy.open() === 1);
  await ask("running");
  expect(proxy.accepted()).toBe(2);
  letGo();
  await until(() => proxy.open() === 0);
});

test("a write whose connection is cut fails, and is never sent again", async () => {
  const { account, proxy, call } = await setUp();
  proxy.intercept((sent) => (sent.includes("STREAM.CREATE") ? "cut" : "pass"));
  await expect(call("STREAM.CREATE.S", { name: "S" })).rejects.toMatchObject({ code: "closed" });
  proxy.intercept();
  expect((await call("INFO")).streams).toBe(0);
  expect((await account.request("INFO")).streams).toBe(0);
});

test("a connection that goes silent times out, and is replaced", async () => {
  const { proxy, call, profile } = await setUp();
  proxy.intercept((sent) => (sent.includes("STREAM.NAMES") ? "swallow" : "pass"));
  await expect(call("STREAM.NAMES", undefined, profile(), 50)).rejects.toMatchObject({ code: "timeout" });
  await call("INFO");
  expect(proxy.accepted()).toBe(2);
  await until(() => proxy.open() === 1);
});

test("a restarted server is seen as a new one", async () => {
  const { pool, profile } = await setUp();
  const serverId = () => pool.use(profile(), undefined, async (session) => session.server.id);
  const before = await serverId();
  await nats.restart();
  expect(await serverId()).not.toBe(before);
});

test("the live server is found among dead ones, and silent ones leave no socket and delay nobody", async () => {
  const { proxy, call, profile } = await setUp();
  const mute = closing(await startSilentListener());
  const greets = closing(await startSilentListener({ greeting: 'INFO {"version":"2.10.0"}\r\n' }));
  const dead = [mute.url, greets.url, `nats://127.0.0.1:${await freePort()}`];
  let gaveUp = false;
  const stuck = call("INFO", undefined, profile({ servers: dead }, { tenantId: "stuck" })).catch((failure) => {
    gaveUp = true;
    return failure;
  });
  await call("INFO", undefined, profile({ servers: [...dead, proxy.url] }));
  expect(gaveUp).toBe(false);
  expect(await stuck).toMatchObject({ code: "timeout" });
  expect([mute.accepted(), greets.accepted()]).toEqual([2, 2]);
  await until(() => mute.open() + greets.open() === 0);
});

test("what is not NATS is hung up on at once, while another server is still being tried", async () => {
  const { call, profile } = await setUp();
  const wrong = closing(await startSilentListener({ greeting: "SSH-2.0\r\n" }));
  const mute = closing(await startSilentListener());
  const dialling = call("INFO", undefined, profile({ servers: [wrong.url, mute.url] })).catch((failure) => failure);
  await until(() => wrong.accepted() === 1 && wrong.open() === 0 && mute.open() === 1);
  expect(await Promise.race([dialling, "still dialling"])).toBe("still dialling");
});

test("a server that is only advertised is never dialled", async () => {
  const advertised = closing(await startSilentListener());
  const config = { client_advertise: `127.0.0.1:${advertised.port}` };
  const cluster = closing(await startCluster({ config, accounts: 1 }));
  const { profile: settings } = await cluster.login();
  const secrets = () => ({ "auth.password": settings.auth.password });
  const profile = { tenantId: "t", name: "n", etag: "1", secrets, settings: { ...settings, servers: [cluster.url] } };
  const pool = closing(new NatsPool());
  await pool.use(profile, undefined, async ({ connection }) => {
    expect(connection.info.connect_urls).toContain(config.client_advertise);
    await cluster.nodes[0].kill();
    await connection.closed();
  });
  await expect(pool.use(profile, undefined, async () => {})).rejects.toMatchObject({ code: "refused" });
  expect(advertised.accepted()).toBe(0);
});

test("inline servers are dialled only if the profile and the installation allow them", async () => {
  const { proxy, pool, profile } = await setUp();
  const inline = (as, through = pool) => through.use(as, [proxy.url], (session) => session.request("INFO"));
  await expect(inline(profile({ servers: [nats.url] }))).rejects.toMatchObject({ code: "not-allowed" });
  const narrow = closing(new NatsPool({ allowHosts: ["*.example.com"] }));
  await expect(inline(profile(), narrow)).rejects.toThrow(/HEADGATE_ALLOW_HOSTS/);
  expect(proxy.accepted()).toBe(0);
  await expect(inline(profile({ servers: [proxy.url.replace("nats:", "tls:")] }))).rejects.toMatchObject({
    code: "tls",
  });
  expect(await inline(profile({ servers: undefined, allowServers: ["127.0.0.*"] }))).toMatchObject({ streams: 0 });
});

test("closing the pool ends a dial that is under way", async () => {
  const { pool, call, profile } = await setUp();
  const mute = closing(await startSilentListener());
  const dialling = call("INFO", undefined, profile({ servers: [mute.url] })).catch((failure) => failure.code);
  await until(() => mute.accepted());
  await pool.close();
  expect(await dialling).toBe("closed");
  await until(() => mute.open() === 0);
});

test("a login's permissions are its own, and not those of a leaf node's link", async () => {
  const [{ profiles }, pool] = [closing(await startHubAndLeaf()), closing(new NatsPool())];
  const secrets = () => ({ "auth.password": profiles.hub.auth.password });
  const profile = { tenantId: "t", name: "hub", etag: "1", settings: profiles.hub, secrets };
  const asked = Array.from({ length: 200 }, () => pool.use(profile, undefined, (session) => readUserInfo(session)));
  for (const user of await Promise.all(asked)) expect([user.user, user.permissions]).toEqual(["plain", undefined]);
});
