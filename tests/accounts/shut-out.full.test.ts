// An account that refuses every login, or that its servers no longer load, is neither in order nor empty.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { encodeAccount } from "@nats-io/jwt";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { until } from "../support/nats.ts";
import { startOperator, text } from "../support/operator.ts";
import { account, actionsOf, hazardsOf, messagesIn, newTenant, publish, stream, user } from "./support.ts";

const { api } = sharedHeadgate();
const nats = await startOperator();
afterAll(() => nats.close());
const now = () => Math.floor(Date.now() / 1000);
const WORKER = { kind: "consumer", stream: "ORDERS", name: "worker" };

async function deployed(servers = nats) {
  const operator = await servers.register(api);
  const acme = await newTenant(api, servers, operator);
  await acme.deploy([account(), user(), stream(), WORKER]);
  const issued = await acme.issue();
  await publish(await servers.logIn(issued.creds), "orders.new", 3);
  const fleetPlan = () => ok(api.post("/fleet/plans", { where: `tenant.slug == "${acme.slug}"` }));
  expect((await fleetPlan()).status).toBe("empty");
  async function pushByHand(claims, dates = {}) {
    const { name, sub, nats: own } = await acme.claims();
    await servers.push(await encodeAccount(name, sub, { ...own, ...claims }, { signer: servers.signer, ...dates }));
  }
  const messages = async () => messagesIn(await servers.logIn(issued.creds), "ORDERS");
  return { ...acme, operator, issued, fleetPlan, pushByHand, messages };
}

async function ownServers() {
  const servers = await startOperator();
  onTestFinished(servers.close);
  return { servers, restart: () => servers.nodes[0].stop().then(() => servers.nodes[0].start()) };
}

test.each([
  ["revokes every login until", () => [{ revocations: { "*": now() + 3600 } }]],
  ["is not valid before", () => [{}, { nbf: now() + 3600 }]],
])("a JWT that %s a later time blocks plans and new credentials, but can be forgotten", async (words, edit) => {
  const acme = await deployed();
  await acme.pushByHand(...edit());
  const blocker = { code: "unauthorized", detail: expect.stringContaining(words) };
  expect((await acme.fleetPlan()).groups[0].blockers[0]).toMatchObject(blocker);
  const { changes, blockers } = await acme.plan();
  expect([changes, blockers[0]]).toMatchObject([[], blocker]);
  expect((await ok(api.get(`${acme.path}/accounts`))).items[0].error).toContain(words);
  expect((await api.post(`${acme.path}/credentials`, { user: "app" })).body.detail).toContain(words);
  await acme.apply(await acme.plan(undefined, { mode: "forget" }));
});

test("an expired account is never in order, and its streams are not missing", async () => {
  const acme = await deployed();
  const exp = now() + 8;
  await acme.pushByHand({}, { exp });
  expect((await acme.fleetPlan()).status).toBe("empty");
  await until(() => now() >= exp, "the expiry");
  expect((await acme.fleetPlan()).status).not.toBe("empty");

  // As the resolver does within a minute.
  rmSync(join(nats.folder, `jwt0/${await acme.key()}.jwt`), { force: true });
  expect(hazardsOf(await acme.deploy()).map(({ address }) => address)).toEqual(["account/main", "user/app"]);
  expect(await acme.messages()).toBe(3);
});

test("an account that expires with the JWT that Headgate last wrote comes back with its streams", async () => {
  const { servers, restart } = await ownServers();
  const acme = await deployed(servers);
  const exp = now() + 12;
  await acme.pushByHand({}, { exp });
  await acme.deploy([account({ conn: 50 }), user(), stream(), WORKER]);
  await until(() => now() > exp, "the expiry");
  await restart();
  const plan = await until(async () => {
    const made = await acme.plan();
    return made.status === "ready" && made;
  }, "a plan");
  expect(hazardsOf(plan).find(({ address }) => address === "stream/ORDERS").detail).toContain("still have its files");
  await acme.apply(plan);
  expect([actionsOf(await acme.plan()), await acme.messages()]).toEqual([[], 3]);
});

test("a recovery keeps the newer messages that come back with their account", async () => {
  const { servers, restart } = await ownServers();
  const acme = await deployed(servers);
  await ok(api.post(`${acme.path}/snapshots`, { address: "stream/ORDERS" }));
  await publish(await acme.logIn(), "orders.new", 2);
  rmSync(join(servers.folder, `jwt0/${await acme.key()}.jwt`));
  await restart();
  const { body } = await acme.tryApply(await acme.plan(undefined, { mode: "recover" }));
  expect(body.detail).toContain("already in use");
  expect([actionsOf(await acme.plan()), await acme.messages()]).toEqual([[], 5]);
});

test("an account whose signer is no longer trusted says how it is signed again", async () => {
  const { servers } = await ownServers();
  const acme = await deployed(servers);
  await servers.trustOnly(servers.spareSigner);
  await ok(api.patch(`/operators/${acme.operator}`, { signingKey: text(servers.spareSigner.getSeed()) }));
  expect((await acme.plan()).blockers[0].detail).toContain('only: ["account/main"]');
  await acme.apply(await acme.plan(undefined, { only: ["account/main"] }));
  expect([(await acme.fleetPlan()).status, await acme.messages()]).toEqual(["empty", 3]);
});

test.each(["its key", "*"])("a credential that someone else has revoked by %s is listed as revoked", async (how) => {
  const acme = await deployed();
  const time = now();
  await acme.pushByHand({ revocations: { [how === "*" ? how : acme.issued.publicKey]: time } });
  await until(() => now() > time, "the next second");
  await acme.logIn();
  await expect(acme.messages()).rejects.toThrow(/Authorization/);
  expect(await acme.credentials()).toMatchObject([
    { status: "active" },
    { status: "revoked", revokedAt: new Date(time * 1000).toISOString() },
  ]);
});
