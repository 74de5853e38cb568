// A customer's life under an operator. These run on every server version, and on a cluster.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createAccount, createUser, encodeAccount, encodeGeneric, fmtCreds, newScopedSigner } from "@nats-io/jwt";
import { expect, test } from "vitest";
import { ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { until } from "../support/nats.ts";
import { JETSTREAM, NO_LIMITS, RECONNECTING, type TestOperator, text } from "../support/operator.ts";
import {
  account,
  actionsOf,
  closed,
  hazardsOf,
  messagesIn,
  newTenant,
  publish,
  stream,
  tenantAt,
  user,
} from "./support.ts";

export async function lifeCases(nats: TestOperator) {
  const { api } = sharedHeadgate();
  const operator = await nats.register(api);
  const tenant = (document = {}) => newTenant(api, nats, operator, document);

  test("one plan makes the account, its user and its streams, and the credential has the user's permissions", async () => {
    const acme = await tenant();
    const app = user({ pub: { allow: ["orders.>"] }, sub: { allow: ["_INBOX.>"] } });
    const worker = { kind: "consumer", stream: "ORDERS", name: "billing" };
    const entry = { kind: "kv-entry", bucket: "flags", name: "mode", config: { value: "on" } };
    const resources = [
      account({ conn: 50, disk_storage: "1GiB" }),
      app,
      stream("ORDERS", { max_bytes: "500MiB" }),
      worker,
    ];
    const plan = await acme.deploy([...resources, { kind: "kv", name: "flags" }, entry]);
    expect(plan.changes.filter(({ deferred }) => deferred)).toEqual([]);
    expect(plan.changes.find(({ address }) => address === "account/main").fields).toMatchObject([
      { path: "limits.conn", after: 50 },
      { path: "limits.disk_storage", after: 2 ** 30 },
    ]);
    const claims = await acme.claims();
    expect(claims.name).toBe(acme.slug);
    expect(claims.nats.limits).toMatchObject({ ...NO_LIMITS, ...JETSTREAM, conn: 50, disk_storage: 2 ** 30 });

    const client = await acme.logIn();
    expect((await client.js.publish("orders.new", "x")).stream).toBe("ORDERS");
    await expect(client.request("STREAM.DELETE.ORDERS")).rejects.toThrow(/Permissions Violation/);
    const { items } = await ok(api.get(`${acme.path}/accounts`));
    expect(items).toMatchObject([{ address: "account/main", limits: { conn: 50 }, use: { conn: 1, streams: 2 } }]);
    const listed = await ok(api.get(`${acme.path}/resources`));
    expect(listed.items.filter(({ state }) => state !== "in-sync")).toEqual([]);
  });

  test("streams are checked against the limits that the account will have", async () => {
    const acme = await tenant();
    const tier = (disk, bytes) => [account({ disk_storage: disk }), stream("ORDERS", { max_bytes: bytes })];
    expect((await acme.plan(tier("1MiB", "2MiB"))).blockers).toMatchObject([
      { code: "limit", address: "stream/ORDERS" },
    ]);
    await acme.deploy(tier("2MiB", "1MiB"));
    await acme.deploy(tier("100MiB", "50MiB"));
    await acme.deploy(tier("3MiB", "2MiB"));
  });

  test("a lower conn counts the clients that it cuts off, and a full account can still be given more", async () => {
    const acme = await tenant();
    // NATS 2.10.27 takes no such limit beside a stream.
    const kept = nats.nodes[0].version.startsWith("2.10.") ? [] : [stream()];
    const withConn = (conn) => [account({ conn }), user(), ...kept];
    await acme.deploy(withConn(-1));
    const { creds } = await acme.issue();
    const clients = [];
    for (let count = 0; count < 5; count++) clients.push(await nats.logIn(creds, { servers: nats.nodes[0].url }));
    const plan = await acme.plan(withConn(2));
    expect(hazardsOf(plan)).toMatchObject([{ address: "account/main", code: "disconnect", connections: 3 }]);
    expect((await acme.tryApply(plan, { acknowledge: [] })).body.code).toBe("hazards-unacknowledged");
    await acme.apply(plan);
    const open = () => clients.filter(({ client }) => !client.isClosed());
    await until(() => open().length === 2, "three clients to be closed");
    for (const { client } of open()) await client.flush();

    expect(actionsOf(await acme.plan())).toEqual([]);
    await acme.deploy([...withConn(10), stream("MORE")]);
    expect(await messagesIn(open()[0], "MORE")).toBe(0);
  });

  test("any write of the account counts the clients whose subscriptions are at their limit", async () => {
    const acme = await tenant();
    await acme.deploy([account(), user({ subs: 2 })]);
    const [full, spare] = [await acme.logIn(), await acme.logIn()];
    for (const subject of ["a", "b"]) full.client.subscribe(subject);
    await full.client.flush();
    expect((await acme.credentials()).map(({ alsoCloses }) => alsoCloses)).toEqual([1, 0]);
    const plan = await acme.deploy([account(), user({ subs: 2 }), user({}, "other")]);
    expect(hazardsOf(plan)).toMatchObject([{ address: "user/other", code: "disconnect", connections: 1 }]);
    await closed(full);
    await spare.client.flush();
  });

  test("a limit below today's use is an interruption", async () => {
    const acme = await tenant();
    const rest = [user(), stream("A"), stream("B")];
    await acme.deploy([account(), ...rest]);
    await publish(await acme.logIn(), "a.x", 20, "x".repeat(1000));
    const plan = await acme.plan([account({ streams: 1, disk_storage: "10KiB" }), ...rest]);
    expect(hazardsOf(plan).map(({ code, detail }) => `${code} ${detail.split(" ")[0]}`)).toEqual([
      "interruption limits.streams",
      "interruption limits.disk_storage",
    ]);
    expect(hazardsOf(await acme.plan([account({ streams: 2, disk_storage: "1MiB" }), ...rest]))).toEqual([]);
  });

  test("new permissions reach the credentials that are out, and cut off only that user's clients", async () => {
    const acme = await tenant();
    const rest = [account(), user({}, "other"), stream("A"), stream("B")];
    await acme.deploy([...rest, user({ pub: { allow: ["a.>"] } })]);
    const { creds } = await acme.issue();
    const [mine, other] = [await nats.logIn(creds), await acme.logIn("other")];
    const plan = await acme.deploy([...rest, user({ pub: { allow: ["b.>"] } })]);
    expect(hazardsOf(plan)).toMatchObject([{ address: "user/app", code: "disconnect", connections: 1 }]);
    await closed(mine);
    await other.client.flush();
    const again = await nats.logIn(creds);
    await again.js.publish("b.x");
    await expect(again.js.publish("a.x")).rejects.toThrow(/Permissions Violation/);
  });

  test("credentials rotate with no downtime, and a revoked one stays revoked", async () => {
    const acme = await tenant();
    await acme.deploy([account(), user(), stream()]);
    const old = await acme.issue("app", { name: "old" });
    const before = await nats.jwtOf(await acme.key());
    const [first, straggler] = [await nats.logIn(old.creds), await nats.logIn(old.creds)];
    const pair = createUser();
    const fresh = await acme.issue("app", { name: "new", expiresIn: "90d", publicKey: pair.getPublicKey() });
    expect(fresh.creds).toBeUndefined();
    const second = await nats.logIn(text(fmtCreds(fresh.jwt, pair)));
    const open = async () =>
      (await acme.credentials()).map(({ name, status, connections }) => `${name} ${status} ${connections}`);
    expect(await open()).toEqual(["new active 1", "old active 2"]);
    await first.client.close();
    await until(async () => (await open())[1] === "old active 1");

    await ok(api.delete(`${acme.path}/credentials/${old.id}`));
    await closed(straggler);
    await second.js.publish("orders.new");
    expect(await open()).toEqual(["new active 1", "old revoked 0"]);
    expect(actionsOf(await acme.plan())).toEqual([]);

    await nats.push(before);
    const drift = await acme.deploy();
    expect(drift.changes).toMatchObject([{ fields: [{ path: "missingRevocations", before: 1, drift: true }] }]);
    await expect(nats.logIn(old.creds)).rejects.toThrow(/Authorization/);

    // With no plan, the next check is enough.
    await nats.push(before);
    await until(async () => {
      await api.get(`${acme.path}/health`);
      return (await acme.claims()).nats.revocations?.[old.publicKey];
    }, "the revocation to be sent again");
  });

  test("a removed user that an old JWT brings back is drift, and goes again", async () => {
    const acme = await tenant();
    await acme.deploy([account(), user(), user({}, "former")]);
    const before = await nats.jwtOf(await acme.key());
    await acme.deploy([account(), user()]);
    await nats.push(before);
    const { changes } = await acme.deploy();
    expect(changes).toMatchObject([{ fields: [{ path: "undeclaredUsers", before: ["former"], drift: true }] }]);
    expect((await acme.claims()).nats.signing_keys.map(({ role }) => role)).toEqual(["headgate", "app"]);
  });

  test("a deleted user's credentials do not come back with a new user of that name", async () => {
    const acme = await tenant();
    await acme.deploy([account(), user()]);
    const { creds } = await acme.issue();
    const client = await nats.logIn(creds);
    expect(hazardsOf(await acme.deploy([account()]))).toMatchObject([{ code: "disconnect", connections: 1 }]);
    await closed(client);
    await acme.deploy([account(), user()]);
    await expect(nats.logIn(creds)).rejects.toThrow(/Authorization/);
    expect(await acme.credentials()).toMatchObject([{ status: "revoked" }]);
  });

  test("of two accounts whose names give one slug, the one that is written so gets it", async () => {
    const slug = uniqueSlug("legacy");
    const [spaced, exact] = [await nats.addAccount(slug.toUpperCase().replace("-", " ")), await nats.addAccount(slug)];
    const { items } = await ok(api.get(`/operators/${operator}/accounts`));
    expect([spaced, exact].map(({ key }) => items.find((account) => account.key === key).slug)).toEqual([
      `${slug}-${spaced.key.slice(-8).toLowerCase()}`,
      slug,
    ]);
  });

  test("accounts that nsc made are adopted with no client disconnected and no claim lost", async () => {
    const group = uniqueSlug("Shop");
    const claims = {
      limits: { ...NO_LIMITS, ...JETSTREAM, conn: 20, disk_storage: 1e8, leaf: 0 },
      signing_keys: [
        createAccount().getPublicKey(),
        newScopedSigner(createAccount(), "app", { pub: { allow: ["x"] } }),
      ],
      exports: [{ name: "news", subject: "news.>", type: "stream" }],
      mappings: { "old.*": [{ subject: "new.$1", weight: 100 }] },
      revocations: { [createUser().getPublicKey()]: 1_700_000_000 },
      tags: ["region:eu"],
      a_later_claim: { deep: [1] },
    };
    const tiered = { limits: { ...NO_LIMITS, tiered_limits: { R1: { ...JETSTREAM, disk_storage: 1e7 } } } };
    const made = [await nats.addAccount(`${group} (Uni)`, claims), await nats.addAccount(`${group} tiered`, tiered)];
    const client = await nats.logIn(made[0].creds);
    // A cluster's leader may learn of the account after the node that took the login.
    await until(() => client.request("STREAM.CREATE.OLD", { name: "OLD", subjects: ["legacy.>"] }));
    await publish(client, "legacy.x", 3);

    const adopt = () => ok(api.post(`/operators/${operator}/adopt`, { accounts: [`${group} *`] }));
    const slugs = (await adopt()).items.map(({ tenant }) => tenant);
    expect(slugs).toEqual([`${group}-uni`, `${group}-tiered`].map((slug) => slug.toLowerCase()));
    expect((await adopt()).items.map(({ tenant, slug }) => [tenant, slug])).toEqual(slugs.map((slug) => [slug, null]));
    const [first, second] = slugs.map((slug) => tenantAt(api, nats, slug));
    const plan = await first.deploy([
      stream("OLD", { subjects: ["legacy.>"] }, { adopt: true }),
      user(),
      stream("NEW"),
    ]);
    expect(actionsOf(plan)).toEqual([
      "import account/main",
      "create stream/NEW",
      "import stream/OLD",
      "create user/app",
    ]);
    expect(hazardsOf(plan)).toEqual([]);
    await second.deploy();

    expect(await messagesIn(client, "OLD")).toBe(3);
    const { signing_keys: keys, tags, ...rest } = (await first.claims()).nats;
    const { signing_keys: ownKeys, tags: ownTags, ...others } = claims;
    expect(rest).toEqual({ ...others, type: "account", version: 2 });
    expect([keys.slice(0, 2), tags.slice(0, 1)]).toEqual([ownKeys, ownTags]);
    expect((await second.claims()).nats.limits).toEqual(tiered.limits);

    // The JWT from before has no key of Headgate's, and one plan still sees the streams and puts it all back.
    const { creds } = await first.issue();
    await nats.push(made[0].jwt);
    await until(async () => (await first.plan()).changes.length > 0);
    expect(actionsOf(await first.deploy())).toEqual(["update account/main", "create user/app"]);
    await publish(await nats.logIn(creds), "new.x", 1);
    await client.client.flush();
  });

  test("a push from elsewhere is drift, and putting it back keeps that push's revocation", async () => {
    const acme = await tenant();
    await acme.deploy([account({ conn: 10 }), user()]);
    const { creds, publicKey } = await acme.issue();
    const { nats: live, sub, iat } = await acme.claims();
    const edited = { ...live, limits: { ...live.limits, conn: 99 }, revocations: { [publicKey]: iat + 100 } };
    await nats.push(await encodeAccount(acme.slug, sub, edited, { signer: nats.signer }));
    const repair = await ok(
      api.post(`${acme.path}/drift`, { address: "account/main", paths: ["limits.conn"], resolution: "revert" }),
    );
    expect(repair.changes).toMatchObject([{ fields: [{ path: "limits.conn", before: 99, after: 10, drift: true }] }]);
    await acme.apply(repair);
    expect((await acme.claims()).nats.limits.conn).toBe(10);
    await expect(nats.logIn(creds)).rejects.toThrow(/Authorization/);
  });

  test("offboarding an account that someone else has deleted says that its files stay", async () => {
    const acme = await tenant();
    await acme.deploy([account()]);
    const key = await acme.key();
    const request = await encodeGeneric("delete", nats.signer, "generic", { accounts: [key] });
    await nats.system.request("$SYS.REQ.CLAIMS.DELETE", request, { timeout: 30_000 });
    const warned = async () =>
      (await acme.plan(undefined, { mode: "destroy" })).warnings.find(({ code }) => code === "files-left");
    expect((await until(warned)).detail).toContain(`ACCOUNT.PURGE.${key}`);
  });

  test("offboarding saves every stream, managed or not, and leaves no account, file or credential", async () => {
    const acme = await tenant();
    await acme.deploy([account(), user(), stream()]);
    const [key, { creds }] = [await acme.key(), await acme.issue()];
    const client = await nats.logIn(creds);
    await client.request("STREAM.CREATE.OWN", { name: "OWN", subjects: ["own.>"] });
    await publish(client, "orders.x", 4);
    await publish(client, "own.x", 7);

    await ok(api.patch(acme.path, { defaultProtect: true, overrides: { "stream/ORDERS": { protect: false } } }));
    const guarded = await acme.plan(undefined, { mode: "destroy" });
    expect(guarded.blockers).toMatchObject([{ code: "protected", address: "account/main" }]);
    await ok(api.patch(acme.path, { defaultProtect: null, overrides: null }));

    const plan = await acme.plan(undefined, { mode: "destroy" });
    const losses = hazardsOf(plan).filter(({ messages }) => messages);
    expect(losses).toMatchObject([
      { address: "account/main", stream: "OWN", messages: 7, recoverable: true },
      { address: "stream/ORDERS", messages: 4, recoverable: true },
    ]);
    const run = await acme.apply(plan);
    expect(run.steps.find(({ address }) => address === "account/main").discarded).toBe(7);
    const { items } = await ok(api.get(`${acme.path}/snapshots`));
    expect(items.map(({ messages }) => messages).sort()).toEqual([4, 7]);
    await closed(client);
    await expect(nats.logIn(creds, { timeout: 10_000 })).rejects.toThrow(/Authorization/);
    expect(await nats.accountKeys()).not.toContain(key);
    const folders = nats.nodes.map((_, index) => join(nats.folder, `n${index}/store/jetstream/${key}`));
    await until(
      () => folders.every((at) => !existsSync(at) || readdirSync(at, { recursive: true }).length < 2),
      "no files",
    );

    // The same profile makes the same key again, and that revives nothing.
    await acme.deploy([account(), user(), stream()]);
    await expect(nats.logIn(creds)).rejects.toThrow(/Authorization/);
    expect(await messagesIn(await acme.logIn(), "ORDERS")).toBe(0);
  });

  test("turning JetStream off is a loss of every stream, and is refused while one is defined", async () => {
    const acme = await tenant();
    await acme.deploy([account(), user(), stream()]);
    const client = await acme.logIn();
    await client.request("STREAM.CREATE.OWN", { name: "OWN", subjects: ["own.>"] });
    await publish(client, "own.x", 2);
    const off = account({ disk_storage: 0, mem_storage: 0 });
    expect((await acme.plan([off, user(), stream()])).blockers).toMatchObject([{ code: "conflict" }]);
    const plan = await acme.deploy([off, user()]);
    expect(hazardsOf(plan)).toContainEqual(expect.objectContaining({ code: "data-loss", stream: "OWN", messages: 2 }));
    await expect(client.request("INFO")).rejects.toThrow();
    await acme.deploy([account(), user(), stream()]);
  });

  test("a shared stream and bucket reach chosen tenants, and stop when they are taken back", async () => {
    const group = uniqueSlug();
    const [hub, one, two, outsider] = await Promise.all(
      ["hub", "eu-1", "eu-2", "us"].map((name) => newTenant(api, nats, operator, {}, `${group}-${name}`)),
    );
    const sharing = (shareWith) => [
      account(),
      user(),
      stream("PRICES", {}, { shareWith }),
      { kind: "kv", name: "rates", shareWith },
    ];
    const from = { name: "PRICES", tenant: hub.slug };
    const copying = [
      account(),
      user(),
      { kind: "stream", name: "ALL", config: { mirror: from } },
      { kind: "stream", name: "GOLD", config: { sources: [{ ...from, filter_subject: "prices.gold" }] } },
      { kind: "kv", name: "rates", config: { mirror: { name: "rates", tenant: hub.slug } } },
    ];
    await hub.deploy(sharing([`${group}-eu-*`]));
    await one.deploy(copying);
    await two.deploy(copying);
    const refusal = async (resources) =>
      (await outsider.plan(resources)).blockers.map(({ code, detail }) => [code, detail]);
    const [[code, detail]] = await refusal(copying.slice(0, 3));
    const nowhere = { kind: "stream", name: "ALL", config: { mirror: { name: "PRICES", tenant: "nobody" } } };
    expect(await refusal([account(), user(), nowhere])).toEqual([[code, detail.replace(hub.slug, "nobody")]]);
    expect(code).toBe("invalid");

    const [owner, first, second] = await Promise.all([hub, one, two].map((each) => each.logIn("app", RECONNECTING)));
    // Enough that the copies have to answer flow control.
    for (let round = 0; round < 8; round++) await publish(owner, "prices.silver", 10, "x".repeat(500_000));
    await publish(owner, "prices.gold", 2);
    await publish(owner, "$KV.rates.eur", 1);
    const counts = (client) => Promise.all(["ALL", "GOLD", "KV_rates"].map((name) => messagesIn(client, name)));
    for (const client of [first, second])
      await until(async () => String(await counts(client)) === "82,2,1", "the copies");
    const { api: prefix } = (await first.request("STREAM.INFO.ALL")).config.mirror.external;
    await expect(first.client.request(`${prefix}.CONSUMER.CREATE.PRICES`, "{}")).rejects.toThrow(
      /Permissions Violation/,
    );

    const narrowing = await hub.deploy(sharing([one.slug]));
    expect(hazardsOf(narrowing).map(({ address, code, copies }) => `${address} ${code} ${copies}`)).toEqual([
      "share/KV_rates interruption 1",
      "share/PRICES interruption 2",
    ]);
    await publish(owner, "prices.gold", 3);
    await until(async () => String(await counts(first)) === "85,5,1", "the copies that still have the share");
    expect(await counts(second)).toEqual([82, 2, 1]);
    expect((await two.plan()).blockers.map(({ code }) => code)).toEqual(["invalid", "invalid"]);
    await two.deploy([account(), user()]);
    expect((await two.claims()).nats.imports).toBeUndefined();

    const shared = await nats.jwtOf(await hub.key());
    await hub.deploy(sharing([]));
    await publish(owner, "prices.gold", 1);
    await owner.client.flush();
    expect(await counts(first)).toEqual([85, 5, 1]);
    await nats.push(shared);
    expect((await hub.deploy()).changes).toMatchObject([{ fields: [{ path: "undeclaredShares", drift: true }] }]);
    expect((await hub.claims()).nats.exports).toBeUndefined();
  });
}
