import { createUser, encodeUser, fmtCreds } from "@nats-io/jwt";
import { afterAll, test } from "vitest";
import { account, newTenant, publish, stream, user } from "../accounts/support.ts";
import { ok, sharedHeadgate } from "../support/headgate.ts";
import { JETSTREAM, NO_LIMITS, startOperator, text } from "../support/operator.ts";
import { watch } from "./support.ts";

const { api } = sharedHeadgate();
const nats = await startOperator();
const operator = await nats.register(api);
afterAll(() => nats.close());

test.concurrent("a credential that expires soon counts only while it is in use", async ({ expect }) => {
  const tenant = watch(api, await newTenant(api, nats, operator));
  expect(await tenant.afresh()).toEqual([]);
  await tenant.deploy([account(), user()]);
  const soon = await tenant.issue("app", { name: "billing", expiresIn: "7d" });
  await nats.logIn((await tenant.issue("app", { expiresIn: "15d" })).creds);
  expect(await tenant.afresh()).toEqual([]);

  const { client } = await nats.logIn(soon.creds);
  const [finding] = await tenant.has("credentials-expiring user/app");
  expect(finding).toMatchObject({ severity: "warning", remedy: "credentials" });
  expect(finding.detail).toMatch(/^Its credential "billing" expires on .*, and has 1 open connection\.$/);
  await client.close();
  await tenant.has();
});

test.concurrent("so does the login of a connection", async ({ expect }) => {
  const [made, key] = [await nats.addAccount("made-elsewhere"), createUser()];
  const jwt = await encodeUser("headgate", key, made.account, {}, { exp: Math.floor(Date.now() / 1000) + 3600 });
  const tenant = watch(api, await newTenant(api, nats, operator));
  const profile = { servers: nats.document.servers, auth: { type: "creds", creds: text(fmtCreds(jwt, key)) } };
  await ok(api.put(`${tenant.path}/connections/own`, profile));
  expect(await tenant.has("credentials-expiring connection/own")).toMatchObject([{ severity: "critical" }]);
});

test.concurrent("an account with tiers is judged by the tier of each stream", async ({ expect }) => {
  const tiered_limits = { R1: { ...JETSTREAM, streams: 2 }, R3: { ...JETSTREAM, streams: 1 } };
  const { creds } = await nats.addAccount("tiered", { limits: { ...NO_LIMITS, tiered_limits } });
  const tenant = watch(api, await newTenant(api, nats, operator));
  await ok(
    api.put(`${tenant.path}/connections/own`, { servers: nats.document.servers, auth: { type: "creds", creds } }),
  );
  const { jsm } = await nats.logIn(creds);
  await jsm.streams.add({ name: "A" });
  expect(await tenant.afresh()).toEqual([]);
  await jsm.streams.add({ name: "B" });
  const [{ detail }] = await tenant.has("near-limit connection/own");
  expect(detail).toBe("The account has reached its max_streams in R1 (2 of 2), and refuses new streams.");
});

test.concurrent("an account that has no connection left for Headgate is still looked into", async ({ expect }) => {
  const tenant = watch(api, await newTenant(api, nats, operator));
  await tenant.deploy([account({ conn: 2 }), user(), stream("ORDERS", { max_msgs: 1, discard: "new" })]);
  const { creds } = await tenant.issue();
  await publish(await nats.logIn(creds), "orders.new", 1);
  // Headgate gives its own place up after a moment.
  await expect.poll(() => nats.logIn(creds), { timeout: 60_000, interval: 300 }).toBeDefined();
  const found = await tenant.has("near-limit account/main", "near-limit stream/ORDERS");
  expect(found[1].detail).toBe("The account has reached its conn (2 of 2), and refuses new connections.");
});
