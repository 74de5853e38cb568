import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { http, ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { newAuthority, newNkey, newOperator } from "../support/nats-logins.ts";

const { api, url } = sharedHeadgate();
const slug = uniqueSlug();
const [authority, another] = [newAuthority("One"), newAuthority("Another")];
const { cert, key } = authority.issue();
// Saving never dials, so these hosts need not exist.
const [A, B] = ["nats://a.example:4222", "nats://b.example:4222"];
const user = { type: "user", user: "app" };
const auth = { ...user, password: "first-secret" };

beforeAll(() => ok(api.put(`/tenants/${slug}`, {})));
afterAll(() => [authority, another].map((each) => each.remove()));

async function saved(profile?) {
  const path = `/tenants/${slug}/connections/${uniqueSlug("p")}`;
  if (profile) await ok(api.put(path, profile));
  return path;
}

const faultsOf = ({ status, body }) => [
  status,
  ...(body.errors ?? []).map(({ pointer, detail }) => `${pointer} ${detail}`),
];

test("a profile is created, listed, read without its secrets, and deleted", async () => {
  const path = await saved();
  const created = await api.put(path, { servers: [A], auth, tls: { ca: authority.ca, cert, key }, domain: "hub" });
  expect([created.status, created.body]).toEqual([
    201,
    {
      name: path.split("/").at(-1),
      pending: false,
      servers: [A],
      auth: user,
      tls: { ca: authority.ca, cert },
      domain: "hub",
      secrets: ["auth.password", "tls.key"],
      updatedAt: expect.any(String),
    },
  ]);
  expect(await ok(api.get(path))).toEqual(created.body);
  expect((await ok(api.get(`/tenants/${slug}/connections`))).items).toContainEqual(created.body);
  expect((await api.delete(path, { "if-match": '"other"' })).status).toBe(412);
  expect((await api.delete(path)).status).toBe(204);
  expect((await api.get(path)).status).toBe(404);
});

test("an identical write keeps the ETag, a new password changes it, and it tells nothing of the password", async () => {
  const profile = { servers: [A], auth };
  const path = await saved(profile);
  const etagOf = async (call) => (await call).headers.get("etag");
  const first = await etagOf(api.get(path));
  expect(await etagOf(api.put(path, profile))).toBe(first);
  expect(await etagOf(api.put(path, await ok(api.get(path))))).toBe(first);
  expect(await etagOf(api.patch(path, { auth: { password: "second-secret" } }))).not.toBe(first);
  expect((await api.put(path, profile, { "if-match": first })).status).toBe(412);
  expect(await etagOf(api.put(path, profile))).not.toBe(first);
});

test("a pending profile takes its first address, which a repeated PUT keeps and null clears", async () => {
  const path = await saved();
  expect(await ok(api.put(path, { auth }))).toMatchObject({ pending: true });
  expect(await ok(api.patch(path, { servers: [A] }))).toMatchObject({ pending: false, secrets: ["auth.password"] });
  expect(await ok(api.put(path, { auth }))).toMatchObject({ servers: [A] });
  expect(await ok(api.put(path, { auth, servers: [] }))).toMatchObject({ servers: [A] });
  expect(await ok(api.patch(path, { domain: "hub" }))).toMatchObject({ servers: [A] });
  expect(await ok(api.patch(path, { servers: null }))).toMatchObject({ pending: true, secrets: ["auth.password"] });
});

describe("a secret that is left out", () => {
  const tls = { ca: authority.ca, handshakeFirst: true };
  const tlsA = A.replace("nats:", "tls:");

  test.each([
    ["fewer servers", { servers: [A, B] }, { servers: [B] }],
    ["another spelling", { servers: [A] }, { servers: ["A.example"] }],
    ["tls:// in place of nats://", { servers: [A] }, { servers: [tlsA] }],
    ["fewer authorities", { servers: [A], tls: { ca: authority.ca + another.ca } }, { tls: { ca: another.ca } }],
    ["fewer allowServers", { servers: [A], allowServers: ["a.*", "b.*"] }, { allowServers: ["a.*"] }],
    ["another domain and user", { servers: [A] }, { domain: "leaf", auth: { user: "other" } }],
  ])("is kept with %s", async (_, before, patch) => {
    expect(await ok(api.patch(await saved({ ...before, auth }), patch))).toMatchObject({ secrets: ["auth.password"] });
  });

  test.each([
    ["adds b.example:4222 to servers", { servers: [A] }, { servers: [A, B] }],
    ["adds a.example:4223 to servers", { servers: [A] }, { servers: ["a.example:4223"] }],
    ["adds * to allowServers", { servers: [A] }, { allowServers: ["*"] }],
    ["stops requiring TLS", { servers: [tlsA] }, { servers: [A] }],
    ["stops requiring TLS", { servers: [A], tls }, { tls: null }],
    ["changes whom tls.ca trusts", { servers: [A], tls }, { tls: { ca: another.ca } }],
    ["changes whom tls.ca trusts", { servers: [A], tls }, { tls: { ca: null } }],
    ["changes whom tls.ca trusts", { servers: [tlsA] }, { tls: { ca: another.ca } }],
    ["turns tls.handshakeFirst off", { servers: [A], tls }, { tls: { handshakeFirst: false } }],
  ])("is refused by an update that %s, also after the address was cleared", async (why, before, patch) => {
    const path = await saved({ ...before, auth });
    const refusal = [
      422,
      `/auth/password This ${why}, so the stored auth.password is not carried over. Send it again.`,
    ];
    const stored = await ok(api.get(path));
    expect(faultsOf(await api.patch(path, patch))).toEqual(refusal);
    expect(await ok(api.get(path))).toEqual(stored);
    await ok(api.patch(path, { servers: null }));
    expect(faultsOf(await api.patch(path, patch))).toEqual(refusal);
    await ok(api.patch(path, { ...patch, auth }));
  });

  test("is refused by a PUT with no login at all, and for a client key too", async () => {
    const path = await saved({ servers: [A], auth, tls: { cert, key } });
    const { body } = await api.put(path, { servers: [B], tls: { cert } });
    expect(body.errors.map((error) => error.pointer)).toEqual(["/auth/password", "/tls/key"]);
  });

  test("goes with its type of login, or its certificate", async () => {
    const path = await saved({ servers: [A], auth, tls: { cert, key } });
    expect(faultsOf(await api.patch(path, { auth: { password: null } }))).toEqual([
      422,
      expect.stringMatching(/required/),
    ]);
    const patched = await ok(api.patch(path, { auth: { type: "token", token: "t" }, tls: { cert: null } }));
    expect([patched.auth, patched.secrets]).toEqual([{ type: "token" }, ["auth.token"]]);
    expect(faultsOf(await api.patch(path, { auth: user }))).toEqual([422, expect.stringMatching(/required/)]);
    expect(await ok(api.patch(path, { auth: null }))).toMatchObject({ auth: { type: "none" }, secrets: [] });
  });
});

test("bad input is refused at its pointer, and is not quoted", async () => {
  const { seed, publicKey } = newNkey();
  const { creds } = await newOperator();
  const damagedSeed = seed.slice(0, 20) + (seed[20] === "A" ? "B" : "A") + seed.slice(21);
  const path = await saved();
  for (const [profile, fault] of [
    [{ servers: ["nats://app:first-secret@a.example"] }, /^\/servers\/0 .*cannot hold a login/],
    [{ servers: [`${A},${B}`] }, /^\/servers\/0 .*without commas/],
    [{ servers: ["wss://a.example"] }, /^\/servers\/0 WebSocket/],
    [{ servers: ["a.example:99999"] }, /^\/servers\/0 .*not a server's address/],
    [{ server: [A] }, /^\/server .*Did you mean "servers"/],
    [{ auth: "first-secret" }, /^\/auth A login is a map/],
    [{ auth: { ...user, pasword: "first-secret" } }, /^\/auth\/pasword .*Did you mean "password"/],
    [{ auth: { ...user, password: 90210555 } }, /^\/auth\/password .*quotes/],
    [{ auth: { type: "nkey", seed: publicKey } }, /^\/auth\/seed This is a public key/],
    [{ auth: { type: "nkey", seed: damagedSeed } }, /^\/auth\/seed .*checksum/],
    [{ auth: { type: "creds", creds: "app.creds" } }, /^\/auth\/creds .*contents, not its path/],
    [{ auth: { type: "creds", creds: creds.replace(/SU[A-Z2-7]{56}/, seed) } }, /^\/auth\/creds .*same user/],
    [{ tls: { ca: authority.caFile } }, /^\/tls\/ca .*contents, not its path/],
    [{ tls: { caFile: authority.caFile } }, /^\/tls\/caFile Unknown key/],
    [{ tls: { ca: authority.ca.slice(0, 200) } }, /^\/tls\/ca .*no END line/],
    [{ tls: { cert } }, /^\/tls\/key .*required/],
    [{ tls: { key } }, /^\/tls\/cert A key needs its certificate/],
    [{ tls: { cert, key: authority.issue().key } }, /^\/tls\/key .*does not belong/],
    [{ domain: "hub", apiPrefix: "JS.API" }, /^\/apiPrefix .*not both/],
    [{ inboxPrefix: "_INBOX.>" }, /^\/inboxPrefix .*no wildcard/],
    [{ auth: { type: "token", token: { $env: "TOKEN" } } }, /^\/auth\/token .*no environment variables/],
  ]) {
    const answer = await api.put(path, profile);
    expect(faultsOf(answer)).toEqual([422, expect.stringMatching(fault)]);
    for (const secret of ["first-secret", "90210555", seed, damagedSeed]) expect(answer.text).not.toContain(secret);
  }
  expect((await api.get(path)).status).toBe(404);
});

test("a key that is bundled with a certificate does not come back with it", async () => {
  const answer = await ok(api.put(await saved(), { tls: { cert: key + cert, key: key + cert } }));
  expect(answer.tls).toEqual({ cert });
});

test("only an admin writes a profile or checks an unsaved one", async () => {
  const { token } = await ok(api.post("/tokens", { name: uniqueSlug(), role: "operator", tenants: [slug] }));
  const operator = http(url, token);
  const path = await saved({ auth });
  expect((await operator.post(`${path}/check`)).status).toBe(200);
  expect((await operator.post(`${path}/check`, { auth })).status).toBe(403);
  expect((await operator.patch(path, { servers: [A] })).status).toBe(403);
});

test("a profile that a managed resource uses cannot be deleted", async () => {
  const nats = await startNats({ accounts: 1 });
  onTestFinished(() => nats.close());
  const tenant = `/tenants/${uniqueSlug()}`;
  await ok(api.put(tenant, {}));
  await ok(api.put(`${tenant}/connections/default`, (await nats.login()).profile));
  await ok(
    api.post(`${tenant}/apply`, { draft: { manifests: { main: { resources: [{ kind: "stream", name: "S" }] } } } }),
  );
  const refused = await api.delete(`${tenant}/connections/default`);
  expect([refused.status, refused.body.code]).toEqual([409, "in-use"]);
  await ok(api.post(`${tenant}/apply`, { mode: "forget" }));
  expect((await api.delete(`${tenant}/connections/default`)).status).toBe(204);
});
