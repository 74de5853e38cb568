import { atLeast } from "@headgate/shared";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import {
  freePort,
  natsBinary,
  startConfigured,
  startHubAndLeaf,
  startNats,
  startSilentListener,
  type TestNats,
} from "../support/nats.ts";
import { newAuthority, newNkey, newOperator } from "../support/nats-logins.ts";

const { api } = sharedHeadgate();
const slug = uniqueSlug();
const authority = newAuthority("Private CA");
const stranger = newAuthority("Another CA");
let nats: TestNats;

beforeAll(async () => {
  await ok(api.put(`/tenants/${slug}`, {}));
  nats = await startNats({ accounts: 8 });
});
afterAll(async () => {
  authority.remove();
  stranger.remove();
  await nats.close();
});

async function serve(config, version?) {
  const server = await startConfigured({ jetstream: {}, ...config }, version);
  onTestFinished(server.close);
  return [server.url];
}

/** Saves the profile first, so that its secrets go through the database. */
async function check(profile) {
  const path = `/tenants/${slug}/connections/${uniqueSlug("p")}`;
  await ok(api.put(path, profile));
  return ok(api.post(`${path}/check`));
}

const failure = (code, words) => ({ ok: false, error: { code, detail: expect.stringMatching(words) } });
const refusedLogin = failure("unauthorized", /refused the login/);
const asSavedOnWindows = (text) => `\uFEFF${text.trimEnd().replaceAll("\n", "\r\n")}`;

describe("logins", () => {
  test("none", async () => {
    expect(await check({ servers: await serve({}) })).toMatchObject({ ok: true, tls: false });
  });

  test("user and password", async () => {
    const servers = await serve({ authorization: { user: "app", password: "pä ss" } });
    expect(await check({ servers, auth: { type: "user", user: "app", password: "pä ss" } })).toMatchObject({
      ok: true,
    });
    expect(await check({ servers, auth: { type: "user", user: "app", password: "wrong" } })).toEqual(refusedLogin);
    expect(await check({ servers })).toEqual(failure("unauthorized", /It needs one/));
  });

  test("token", async () => {
    const servers = await serve({ authorization: { token: "the-token" } });
    expect(await check({ servers, auth: { type: "token", token: "the-token" } })).toMatchObject({ ok: true });
    expect(await check({ servers, auth: { type: "token", token: "wrong" } })).toEqual(refusedLogin);
  });

  test("nkey, bare or as a file", async () => {
    const { seed, publicKey } = newNkey();
    const servers = await serve({ authorization: { users: [{ nkey: publicKey }] } });
    const file = `-----BEGIN USER NKEY SEED-----\n${seed}\n------END USER NKEY SEED------\n`;
    for (const text of [seed, asSavedOnWindows(file)]) {
      expect(await check({ servers, auth: { type: "nkey", seed: text } })).toMatchObject({ ok: true });
    }
    expect(await check({ servers, auth: { type: "nkey", seed: newNkey().seed } })).toEqual(refusedLogin);
  });

  test("creds, also with a byte-order mark, CRLF and no last newline", async () => {
    const { config, creds } = await newOperator();
    const servers = await serve(config);
    for (const text of [creds, asSavedOnWindows(creds)]) {
      expect(await check({ servers, auth: { type: "creds", creds: text } })).toMatchObject({ ok: true });
    }
    const other = (await newOperator()).creds;
    expect(await check({ servers, auth: { type: "creds", creds: other } })).toEqual(refusedLogin);
  });

  test("expired creds are told from wrong ones", async () => {
    const { config, credsWith } = await newOperator();
    const creds = await credsWith({ exp: Date.UTC(2020, 0, 2) / 1000 });
    expect(await check({ servers: await serve(config), auth: { type: "creds", creds } })).toEqual(
      failure("unauthorized", /expired at 2020-01-02.*Issue new ones/),
    );
  });
});

describe("TLS", () => {
  const { ca, caFile } = authority;
  const serverTls = (names?) => {
    const { certFile, keyFile } = authority.issue(names);
    return { cert_file: certFile, key_file: keyFile, timeout: 10 };
  };

  test("a private authority is trusted only if the profile names it", async () => {
    const servers = await serve({ tls: serverTls() });
    expect(await check({ servers, tls: { ca: asSavedOnWindows(ca) } })).toMatchObject({ ok: true, tls: true });
    expect(await check({ servers })).toEqual(failure("tls", /not trusted.*tls\.ca/));
    expect(await check({ servers, tls: { ca: stranger.ca } })).toEqual(failure("tls", /not trusted/));
  });

  test("the certificate is held against the name, not against the address that it resolves to", async () => {
    const [url] = await serve({ tls: serverTls("DNS:localhost") });
    expect(await check({ servers: [url.replace("127.0.0.1", "localhost")], tls: { ca } })).toMatchObject({ ok: true });
    expect(await check({ servers: [url], tls: { ca } })).toEqual(failure("tls", /another host/));
  });

  test("a client certificate", async () => {
    const servers = await serve({ tls: { ...serverTls(), ca_file: caFile, verify: true } });
    const [own, foreign] = [authority.issue(), stranger.issue()];
    expect(await check({ servers, tls: { ca, cert: own.cert, key: own.key } })).toMatchObject({ ok: true });
    expect(await check({ servers, tls: { ca } })).toEqual(failure("tls", /TLS.*require a client certificate/));
    expect(await check({ servers, tls: { ca, cert: foreign.cert, key: foreign.key } })).toEqual(
      failure("tls", /not accept the client certificate/),
    );
  });

  test("tls:// and tls settings never fall back to plain text", async () => {
    const [url] = await serve({});
    expect(await check({ servers: [url.replace("nats:", "tls:")] })).toEqual(failure("tls", /does not offer TLS/));
    expect(await check({ servers: [url], tls: {} })).toEqual(failure("tls", /does not offer TLS/));
    expect(await check({ servers: [url], tls: { handshakeFirst: true } })).toEqual(
      failure("tls", /handshakeFirst off/),
    );
  });

  test("handshakeFirst", async () => {
    const version = atLeast((await natsBinary()).version, "2.10") ? undefined : "2.10";
    const servers = await serve({ tls: { ...serverTls(), handshake_first: true } }, version);
    expect(await check({ servers, tls: { ca, handshakeFirst: true } })).toMatchObject({ ok: true, tls: true });
    expect(await check({ servers, tls: { ca } })).toEqual(failure("timeout", /set tls\.handshakeFirst/));
  });
});

test("a domain or an API prefix reaches the leaf, as a user limited to one inbox prefix", async () => {
  const { profiles, onLeaf, close } = await startHubAndLeaf();
  onTestFinished(close);
  await onLeaf("STREAM.CREATE.S", { name: "S" });
  expect(await check(profiles.hub)).toMatchObject({ domain: "hub", use: { streams: 0 } });
  expect(await check(profiles.leafByDomain)).toMatchObject({ domain: "leaf", use: { streams: 1 } });
  expect(await check(profiles.leafByPrefix)).toMatchObject({ domain: "leaf", use: { streams: 1 } });
  expect(await check({ ...profiles.leafByDomain, inboxPrefix: undefined })).toEqual(
    failure("permission", /inboxPrefix/),
  );
  expect(await check({ ...profiles.leafByDomain, domain: "typo" })).toEqual(failure("no-jetstream", /domain "typo"/));
});

describe("check", () => {
  test("gives the version, the account, its limits and its use", async () => {
    const account = await nats.account({ limits: { max_streams: 3, max_file: 1 << 20 } });
    await account.request("STREAM.CREATE.S", { name: "S" });
    await account.js.publish("S", "hello");
    const { storage } = await account.request("INFO");
    expect(await check(account.profile)).toMatchObject({
      ok: true,
      server: `127.0.0.1:${nats.port}`,
      version: nats.version,
      account: atLeast(nats.version, "2.10") ? account.name : null,
      limits: { streams: 3, storage: 1 << 20, consumers: -1 },
      use: { streams: 1, storage },
    });
  });

  test("gives limits that go by replica count", async () => {
    const { config, creds } = await newOperator({ tiered_limits: { R1: { disk_storage: 4096, streams: 2 } } });
    const answer = await check({ servers: await serve(config), auth: { type: "creds", creds } });
    expect(answer.tiers.R1.limits).toMatchObject({ storage: 4096, streams: 2 });
  });

  test("names each cause of failure", async () => {
    const [silent, web] = [await startSilentListener(), await startSilentListener({ greeting: "HTTP/1.1 400\r\n" })];
    onTestFinished(() => Promise.all([silent.close(), web.close()]));
    const denied = { publish: { deny: ["$JS.API.STREAM.LIST"] } };
    const cases = [
      [{}, "pending", /no address yet/],
      [{ servers: [`127.0.0.1:${await freePort()}`] }, "refused", /refused the connection/],
      [{ servers: [web.url] }, "refused", /not a NATS server/],
      [{ servers: await serve({ jetstream: undefined }) }, "no-jetstream", /JetStream enabled/],
      [(await nats.login({ limits: false })).profile, "no-jetstream", /account/],
      [(await nats.login({ permissions: denied })).profile, "permission", /publish to \$JS\.API\.STREAM\.LIST/],
      [{ servers: [silent.url] }, "timeout", /did not answer/],
    ];
    for (const [profile, code, words] of cases) expect(await check(profile)).toEqual(failure(code, words));
  });

  test("of an unsaved profile saves nothing, and uses stored secrets only where a PUT would", async () => {
    const { profile } = await nats.login();
    const path = `/tenants/${slug}/connections/unsaved`;
    expect(await ok(api.post(`${path}/check`, profile))).toMatchObject({ ok: true });
    expect((await api.get(path)).status).toBe(404);

    await ok(api.put(path, profile));
    const auth = { type: "user", user: profile.auth.user };
    expect(await ok(api.post(`${path}/check`, { ...profile, auth }))).toMatchObject({ ok: true });
    const elsewhere = await startSilentListener();
    onTestFinished(elsewhere.close);
    const refused = await api.post(`${path}/check`, { servers: [elsewhere.url], auth });
    expect([refused.status, refused.body.errors[0].pointer, elsewhere.accepted()]).toEqual([422, "/auth/password", 0]);
  });
});
