// Bad input, and callers who may not: each gets its cause before anything is written.
import { createAccount, createOperator, createUser } from "@nats-io/jwt";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { startOperator, text } from "../support/operator.ts";
import { newToken } from "../support/people.ts";
import { account, actionsOf, draftOf, hazardsOf, newTenant, stream, tenantAt, user } from "./support.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const nats = await startOperator({ jetstream: { max_file_store: 100_000_000 } });
afterAll(() => nats.close());
const operator = await nats.register(api);
const tenant = () => newTenant(api, nats, operator);
const seedOf = (pair) => text(pair.getSeed());
const adopting = (key) => account(undefined, { adopt: true, config: { key } });

test.each([
  ["signingKey", seedOf(createAccount()), /but an account's seed/],
  ["signingKey", createOperator().getPublicKey(), /public key. The seed starts with SO/],
  ["signingKey", `${seedOf(createOperator()).slice(0, -4)}AAAA`, /checksum/],
  ["signingKey", "/etc/nats/headgate.nk", /not its path/],
  ["systemCreds", seedOf(createUser()), /has no JWT/],
])("a wrong %s is refused, and not repeated: %#", async (key, value, cause) => {
  const { status, body, text } = await api.put(`/operators/${uniqueSlug()}`, { ...nats.document, [key]: value });
  expect([status, body.errors]).toMatchObject([422, [{ pointer: `/${key}`, detail: expect.stringMatching(cause) }]]);
  expect(text).not.toContain(value);
});

test("an operator's secrets are kept when left out, but not for a new host", async () => {
  const path = `/operators/${await nats.register(api)}`;
  const stored = await api.get(path);
  expect(stored.text).not.toContain(nats.document.signingKey);
  await ok(api.put(path, stored.body));
  const pasted = `\uFEFF  ${nats.document.signingKey}\r\n\r\n`;
  await ok(api.patch(path, { signingKey: pasted }));
  expect((await api.get(path)).headers.get("etag")).toBe(stored.headers.get("etag"));
  expect(await ok(api.post(`${path}/check`))).toMatchObject({ ok: true, systemAccount: nats.systemKey, warnings: [] });
  const moved = await api.patch(path, { servers: ["nats://127.0.0.1:1"] });
  expect(moved.body.errors.map(({ pointer }) => pointer)).toEqual(["/systemCreds", "/signingKey"]);
  await ok(api.delete(path));
});

async function expectRefused(server, changes, cause) {
  const name = uniqueSlug();
  await ok(api.put(`/operators/${name}`, { ...server.document, ...changes }));
  expect((await ok(api.post(`/operators/${name}/check`))).error.detail).toMatch(cause);
  const { blockers } = await (await newTenant(api, server, name)).plan([account(), user(), stream()]);
  expect(blockers.map(({ detail }) => detail)).toEqual(Array(3).fill(expect.stringMatching(cause)));
}

test("a key that the operator does not list", () =>
  expectRefused(nats, { signingKey: seedOf(createOperator()) }, /does not list the signing key/));

test("creds of another account", async () =>
  expectRefused(
    nats,
    { systemCreds: (await nats.addAccount("other")).creds },
    /another account than the system account/,
  ));

test("a resolver that takes no updates", async () => {
  const fixed = await startOperator({ resolver: "MEMORY" });
  onTestFinished(fixed.close);
  await expectRefused(fixed, {}, /takes no updates/);
});

test("a resolver that does not delete blocks offboarding, and nothing else", async () => {
  const keeping = await startOperator({ resolver: { allow_delete: false } });
  onTestFinished(keeping.close);
  const acme = await newTenant(api, keeping, await keeping.register(api));
  await acme.deploy([account(), stream()]);
  expect((await acme.plan([])).blockers).toMatchObject([
    { code: "unsupported", detail: expect.stringMatching(/allow_delete/) },
  ]);
});

test("storage that the server cannot promise is blocked, or put back if two plans each had room", async () => {
  const [one, two] = [await tenant(), await tenant()];
  expect((await one.plan([account({ disk_storage: "1GiB" })])).blockers).toMatchObject([{ code: "limit" }]);
  await two.deploy([account({ disk_storage: "1MB" }), user(), stream()]);
  const wanted = account({ disk_storage: "60MB" });
  const plans = [await one.plan([wanted]), await two.plan([wanted, user(), stream()])];
  await one.apply(plans[0]);
  const { status, body } = await two.tryApply(plans[1]);
  expect(status).toBeGreaterThan(399);
  expect(JSON.stringify(body)).toMatch(/promised/);
  expect((await two.claims()).nats.limits.disk_storage).toBe(1e6);
  await (await two.logIn()).js.publish("orders.new");
  await one.deploy([]);
});

test.each([
  [account({ connections: 5 }), /Did you mean "conn"/],
  [account({ payload: 100 }), /Headgate's own login/],
  [account({ streams: 1, tiered_limits: { R1: { disk_storage: -1, mem_storage: 0 } } }), /Set it in a tier/],
  [adopting(seedOf(createAccount())), /This is a seed/],
  [user({ pub: { allow: [] } }), /reads as "everything"/],
  [user({ pub: { deny: ["a b"] } }), /not a subject/],
  [user({}, "headgate"), /logs in as/],
  [stream("A", {}, { shareWith: ["Acme Ltd"] }), /can match no tenant/],
  [{ kind: "share", name: "A" }, /kind is one of/],
])("a manifest's fault is named: %#", async (resource, cause) => {
  const answer = await api.post(`${(await tenant()).path}/plans`, draftOf([resource]));
  expect([answer.status, answer.body.detail]).toEqual([422, expect.stringMatching(cause)]);
  expect(answer.text).not.toMatch(/S[A-Z2-7]{57}/);
});

test("what cannot be done under this profile is blocked", async () => {
  const acme = await tenant();
  const causes = async (resources) => (await acme.plan(resources)).blockers.map(({ detail }) => detail).join(" ");
  expect(await causes([user()])).toMatch(/no document defines one/);
  expect(await causes([account(), { ...account(), name: "second" }])).toMatch(/the same object/);
  expect(await causes([adopting(nats.systemKey)])).toMatch(/system account/);
  expect(await causes([adopting(createAccount().getPublicKey())])).toMatch(/have no account/);
  expect(await causes([account(), stream("Q", { retention: "workqueue" }, { shareWith: ["*"] })])).toMatch(
    /retention: limits/,
  );
  await acme.deploy([account(), stream()]);
  expect(await causes([adopting((await nats.addAccount("next")).key), stream()])).toMatch(/a key cannot change/);
  expect(await causes([stream()])).toMatch(/would stay defined/);
  expect((await api.put(`${acme.path}/connections/default`, { servers: nats.document.servers })).status).toBe(409);
  expect((await api.delete(`/operators/${operator}`)).status).toBe(409);
  await ok(api.put(`${acme.path}/connections/plain`, { servers: nats.document.servers }));
  expect(await causes([account(), stream(), { ...user(), connection: "plain" }])).toMatch(/names an operator/);
});

test("an override changes one limit, and a limit above 2^53 stays exact", async () => {
  const acme = await tenant();
  await ok(api.patch(acme.path, { overrides: { "account/main": { config: { limits: { conn: 7 } } } } }));
  await acme.deploy([account({ conn: 5, streams: 3, data: 2n ** 63n - 1n })]);
  const jwt = Buffer.from((await nats.jwtOf(await acme.key())).split(".")[1], "base64url").toString();
  for (const limit of ['"conn":7', '"streams":3', '"data":9223372036854775807']) expect(jwt).toContain(limit);
});

test("each kind is applied by its own role", async () => {
  const [acme, hub] = [await tenant(), await tenant()];
  const [admin, plain] = await Promise.all(
    ["admin", "operator"].map((role) => newToken(headgate, { role, tenants: [acme.slug] })),
  );
  const status = async ({ api }, resources) => (await api.post(`${acme.path}/apply`, draftOf(resources))).status;
  expect(await status(admin, [account()])).toBe(403);
  await acme.deploy([account()]);
  await hub.deploy([account(), stream("NEWS", {}, { shareWith: [acme.slug] })]);
  const copy = { kind: "stream", name: "NEWS", config: { mirror: { name: "NEWS", tenant: hub.slug } } };
  expect(await status(plain, [account(), copy])).toBe(200);
  for (const added of [user(), stream("A", {}, { shareWith: ["*"] })]) {
    expect(await status(plain, [account(), added])).toBe(403);
    expect(
      (await admin.api.post(`${acme.path}/apply`, { ...draftOf([account(), added]), acknowledge: ["data-loss:*"] }))
        .status,
    ).toBe(200);
  }
  expect((await admin.api.put(`${acme.path}/connections/second`, { operator })).status).toBe(403);
  expect((await admin.api.put(`${acme.path}/connections/default`, {})).status).toBe(403);
});

test("another's account is read only for an admin for all tenants, and taking it over shuts its tenant out", async () => {
  const [owner, other] = [await tenant(), await tenant()];
  await owner.deploy([account({ conn: 4242 }), user(), stream("SECRET")]);
  const resources = [adopting(await owner.key())];
  const { api: theirs } = await newToken(headgate, { role: "admin", tenants: [other.slug] });
  await ok(theirs.put(`${other.path}/manifests/app`, { resources }));
  const plan = await tenantAt(theirs, nats, other.slug).plan();
  expect(plan.changes).toMatchObject([{ action: "import", deferred: true, hazards: [] }]);
  const seen = await Promise.all(
    ["resources", "resources/account/main", "accounts"].map((at) => theirs.get(`${other.path}/${at}`)),
  );
  for (const shown of [JSON.stringify(plan), ...seen.map(({ text }) => text)])
    expect(shown).not.toMatch(new RegExp(`4242|SECRET|${owner.slug}`));

  const taking = await other.deploy();
  expect([actionsOf(taking), hazardsOf(taking)]).toMatchObject([["import account/main"], [{ code: "takeover" }]]);
  expect((await api.post(`${owner.path}/credentials`, { user: "app" })).status).toBe(409);
  const { api: former } = await newToken(headgate, { role: "admin", tenants: [owner.slug] });
  expect((await former.get(`${owner.path}/resources/stream/SECRET/messages`)).status).toBe(502);
});

test("a credential's faults are named", async () => {
  const acme = await tenant();
  await acme.deploy([account(), user()]);
  const detail = async (body) => (await api.post(`${acme.path}/credentials`, { user: "app", ...body })).body.detail;
  expect(await detail({ user: "ap" })).toMatch(/Did you mean "app"/);
  expect(await detail({ expiresIn: "soon" })).toMatch(/expiresIn/);
  expect(await detail({ publicKey: seedOf(createUser()) })).toMatch(/This is a seed/);
  const { publicKey } = await acme.issue();
  expect(await detail({ publicKey })).toMatch(/has had a credential before/);
});

test("under a domain that no server has, streams are unreachable, and not gone", async () => {
  const name = await nats.register(api);
  const own = await newTenant(api, nats, name);
  await own.deploy([account(), stream()]);
  await ok(api.patch(`/operators/${name}`, { domain: "nope" }));
  const cause = expect.stringContaining('No server of the JetStream domain "nope"');
  const [check, ...plans] = await Promise.all([
    ok(api.post(`/operators/${name}/check`)),
    own.plan(),
    own.plan(undefined, { mode: "destroy" }),
  ]);
  expect(check.warnings).toEqual([cause]);
  for (const { blockers } of plans)
    expect(blockers).toContainEqual(expect.objectContaining({ code: "unreachable", detail: cause }));
});
