// A token that is limited to some manifests changes, blocks and approves only what those own.
import { afterAll, expect, test } from "vitest";
import { ok, sharedHeadgate, uniqueSlug } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { newToken } from "../support/people.ts";
import { addTenant } from "../support/tenant.ts";

const headgate = sharedHeadgate();
const { api } = headgate;
const nats = await startNats();
afterAll(() => nats.close());

const as = async (role, manifests?) => (await newToken(headgate, { role, manifests })).api;
const [shop, shopAdmin, planner] = [
  await as("operator", ["shop-*"]),
  await as("admin", ["shop-*"]),
  await as("planner"),
];
const stream = (name, config = {}, more = {}) => ({ kind: "stream", name, config, ...more });
const draftOf = (...resources) => ({ manifests: { "shop-eu": { resources } } });
const [scope, acknowledge] = [{ manifests: ["shop-eu"] }, ["data-loss:*", "takeover:*", "unprotect:*"]];
const consumer = (name, more = {}) => ({ kind: "consumer", stream: name, name: "mine", ...more });
const SHOP = stream("SHOP", { subjects: ["shop.>"] });

const BILLING = [
  stream("LEDGER", { subjects: ["ledger.>"] }, { protect: true }),
  stream("INVOICES", { subjects: ["invoices.>"] }),
  stream("PAY", { subjects: ["pay.>"], republish: { src: "pay.>", dest: "paid.>" } }),
  { kind: "consumer", stream: "PAY", name: "pushed", config: { deliver_subject: "PUSHED" } },
  stream("JOBS", { subjects: ["jobs.>"], retention: "workqueue" }),
  stream("SIGNALS", { subjects: ["signals.>"], retention: "interest" }),
  stream("AUDIT", { sources: [{ select: { labels: { audit: "yes" } } }] }, { protect: true }),
  stream("REPORTS", { sources: [{ select: { labels: { report: "yes" } } }] }),
  stream("TAX_${each.key}", {}, { forEach: "${vars.regions}" }),
  { kind: "kv", name: "rates" },
  { kind: "consumer", stream: "SHOP", name: "billing" },
];

/** Another team's manifest and a blueprint, applied, beside the shop's own stream. */
async function scene() {
  const blueprint = uniqueSlug("base");
  await ok(api.put(`/blueprints/${blueprint}`, { resources: [stream("EVENTS", { subjects: ["events.>"] })] }));
  const tenant = await addTenant(api, nats, { blueprints: [blueprint], variables: { regions: ["eu", "us"] } });
  await ok(
    api.post(`${tenant.path}/apply`, {
      draft: { manifests: { billing: { resources: BILLING }, ...draftOf(SHOP).manifests } },
    }),
  );
  for (const subject of ["events.a", "events.b", "jobs.a", "ledger.a", "shop.a"]) await tenant.js.publish(subject, "x");
  return tenant;
}

const shared = await scene();
await ok(api.put(`${shared.path}/connections/twin`, shared.profile));
await shared.jsm.streams.add({ name: "APP_JOBS", retention: "workqueue" });
await shared.jsm.streams.add({ name: "APP_SIGNALS", retention: "interest" });
await shared.jsm.streams.add({ name: "APP_COPY", sources: [{ name: "LEDGER" }] });
const outcome = ({ status, body }) => `${status} ${body.detail}`;

async function expectUntouched({ path, jsm }) {
  expect((await ok(api.post(`${path}/plans`))).status).toBe("empty");
  for (const [name, messages] of Object.entries({ EVENTS: 2, JOBS: 1, LEDGER: 1 }))
    expect((await jsm.streams.info(name)).state.messages).toBe(messages);
}

/** In one call; and, where another's plan for it is ready, by applying or approving that. */
async function expectRefused({ path }, request, cause, client = shop) {
  const plan = await ok(planner.post(`${path}/plans`, request));
  const answers = [await client.post(`${path}/apply`, { ...request, acknowledge })];
  if (plan.status === "blocked") return expect(answers[0].body.code).toBe("plan-blocked");
  answers.push(
    await client.post(`/plans/${plan.id}/apply`, { acknowledge }),
    await client.post(`/plans/${plan.id}/approve`),
  );
  for (const answer of answers) expect(outcome(answer)).toMatch(new RegExp(`^403 .*${cause}`));
}

test.for([
  [
    "shadow a blueprint's stream and trim it",
    stream("EVENTS", { subjects: ["events.>"], max_msgs: 1 }),
    "stream/EVENTS",
  ],
  ["take a protected stream's subjects", stream("LEDGER", { subjects: ["other.>"] }), "manifest/billing"],
  ["repeat another's address", stream("INVOICES"), "block the plans of manifest/billing"],
  ["take another's name on the server", stream("MINE", { name: "INVOICES" }, { adopt: true }), "stream/INVOICES"],
  ["take a bucket's stream", stream("MINE", { name: "KV_rates" }, { adopt: true }), "kv/rates"],
  ["overlap another's subjects", stream("MINE", { subjects: ["invoices.eu"] }), "stream/INVOICES"],
  ["attach a source to a protected stream", { kind: "source", stream: "LEDGER", name: "SHOP" }, "is protected"],
  ["label its way into a protected stream", stream("MINE", {}, { labels: { audit: "yes" } }), "is protected"],
  [
    "republish into a protected stream",
    stream("MINE", { subjects: ["m.>"], republish: { src: "m.>", dest: "ledger.>" } }),
    "is protected",
  ],
  [
    "republish into it through another profile",
    stream("MINE", { subjects: ["m.>"], republish: { src: "m.>", dest: "ledger.>" } }, { connection: "twin" }),
    "is protected",
  ],
  [
    "publish on the server's own subjects",
    { kind: "consumer", stream: "SHOP", name: "mine", config: { deliver_subject: "$JS.mine" } },
    "the server's own",
  ],
  ["source another's stream", stream("MINE", { sources: [{ name: "LEDGER" }] }), "copy the messages of stream/LEDGER"],
  ["drain another's work queue by copying it", stream("MINE", { sources: [{ name: "JOBS" }] }), "stream/JOBS"],
  ["mirror another's stream", stream("MINE", { mirror: { name: "INVOICES" } }), "stream/INVOICES"],
  [
    "mirror it through another profile",
    stream("MINE", { mirror: { name: "LEDGER" } }, { connection: "twin" }),
    "LEDGER",
  ],
  ["mirror another's bucket", { kind: "kv", name: "mine", config: { mirror: { name: "rates" } } }, "kv/rates"],
  ["select another's stream", stream("MINE", { sources: [{ select: { name: "LED*" } }] }), "stream/LEDGER"],
  ["attach another's stream to its own", { kind: "source", stream: "SHOP", name: "LEDGER" }, "stream/LEDGER"],
  ["attach another's stream to a third", { kind: "source", stream: "REPORTS", name: "LEDGER" }, "stream/LEDGER"],
  [
    "copy a stream that is yet to come",
    stream("MINE", { sources: [{ name: "LATER" }] }),
    "LATER, which belongs to none",
  ],
  [
    "copy from another domain",
    stream("MINE", { sources: [{ name: "SHOP", external: { api: "$JS.hub.API" } }] }),
    "another account or domain",
  ],
  ["adopt a copy of another's stream", stream("APP_COPY", {}, { adopt: true }), "a copy of stream/LEDGER"],
  ["store what another's stream republishes", stream("MINE", { subjects: ["paid.eu"] }), "stream/PAY"],
  ["store what another's consumer pushes", stream("PUSHED"), "consumer/PAY.pushed"],
  ["store others' replies", stream("MINE", { subjects: ["_INBOX.app.>"] }), "others' messages pass"],
  ["push another's messages", consumer("LEDGER", { config: { deliver_subject: "shop.in" } }), "push the messages"],
  ["consume another's work queue", consumer("JOBS"), "work queue stream/JOBS"],
  ["consume it through another profile", consumer("JOBS", { connection: "twin" }), "work queue JOBS"],
  ["consume another's interest stream", consumer("SIGNALS"), "interest stream stream/SIGNALS"],
  ["consume an unmanaged work queue", consumer("APP_JOBS"), "work queue APP_JOBS"],
  ["consume an unmanaged interest stream", consumer("APP_SIGNALS"), "interest stream APP_SIGNALS"],
  ["consume a stream that is yet to come", consumer("LATER"), "may be a work queue"],
])("it cannot %s, by saving or by a draft", async ([, resource, cause]) => {
  const draft = draftOf(SHOP, resource);
  const saved = await shop.put(`${shared.path}/manifests/shop-eu`, draft.manifests["shop-eu"]);
  expect(outcome(saved)).toMatch(new RegExp(`^403 .*${cause}`));
  await expectRefused(shared, { draft, scope }, cause);
  await expectUntouched(shared);
});

test("it cannot recreate another's consumer with its own stream", async () => {
  const draft = draftOf(stream("SHOP", { ...SHOP.config, storage: "memory" }));
  await expectRefused(shared, { draft, scope }, "SHOP.billing");
  await expectUntouched(shared);
});

test("defining a stream's name does not make that stream its own", async () => {
  const namesake = stream("MINE", { name: "INVOICES" }, { connection: "twin", adopt: true });
  const copy = stream("COPY", { mirror: { name: "INVOICES" } }, { connection: "twin" });
  const adopted = await shop.post(`${shared.path}/apply`, { draft: draftOf(SHOP, namesake), scope });
  expect(adopted.body.plan.blockers).toMatchObject([{ code: "conflict" }]);
  await expectRefused(shared, { draft: draftOf(SHOP, namesake, copy), scope, only: ["stream/COPY"] }, "INVOICES");
  const draft = draftOf(SHOP, stream("APP_JOBS"), consumer("APP_JOBS"));
  await expectRefused(shared, { draft, scope, only: ["consumer/*"] }, "work queue APP_JOBS");
  await expectUntouched(shared);
});

test("a copy of another's stream takes a login for both, and the token then keeps it as it is", async () => {
  const tenant = await scene();
  const { path, jsm } = tenant;
  const all = (config = {}) => stream("ALL", { sources: [{ select: { name: "SHOP*" } }], ...config });
  await ok(shop.post(`${path}/apply`, { draft: draftOf(SHOP, all()), scope }));
  await ok(api.put(`${path}/manifests/billing`, { resources: [...BILLING, stream("SHOP_FEES")] }));
  await ok(api.post(`${path}/apply`, { scope: { manifests: ["billing"] } }));
  await expectRefused(tenant, { scope }, "copy the messages of stream/SHOP_FEES");

  await ok(api.post(`${path}/apply`, { scope }));
  await ok(shop.post(`${path}/apply`, { draft: draftOf(SHOP, all({ description: "Both" })), scope }));
  expect((await jsm.streams.info("ALL")).config).toMatchObject({ description: "Both", sources: [{}, {}] });
  const filtered = all({ sources: [{ name: "SHOP_FEES", filter_subject: "SHOP_FEES" }] });
  await expectRefused(tenant, { draft: draftOf(SHOP, filtered), scope }, "stream/SHOP_FEES");
});

test.for([
  [{ variables: { regions: ["eu"] } }, "stream/TAX_us"],
  [{ variables: { regions: null } }, "manifest/billing"],
  [{ defaultLabels: { team: "shop" } }, "which belongs to"],
  [{ overrides: { "stream/LEDGER": { protect: false } } }, "stream/LEDGER"],
  [{ overrides: { "stream/LATER": { protect: false } } }, "stream/LATER"],
  [{ requireApproval: "hazards" }, "requireApproval"],
])("not even an admin's patches the tenant with %j", async ([tenant, cause]) => {
  expect(outcome(await shopAdmin.patch(shared.path, tenant))).toMatch(new RegExp(`^403 .*${cause}`));
  await expectRefused(shared, { draft: { tenant }, scope }, cause, shopAdmin);
  await expectUntouched(shared);
});

test("it neither ships, approves nor cancels what others have saved, and undoes none of their drift", async () => {
  const tenant = await scene();
  const { path } = tenant;
  await ok(api.put(`${path}/manifests/billing`, { resources: BILLING.filter(({ name }) => name !== "INVOICES") }));
  await expectRefused(tenant, {}, "delete stream/INVOICES");
  // Nor does it take the stream over before its owner has let it go.
  expect((await shop.put(`${path}/manifests/shop-us`, { resources: [stream("INVOICES")] })).status).toBe(403);
  const fleetPlan = await ok(planner.post("/fleet/plans", { where: `tenant.slug == "${tenant.slug}"` }));
  expect((await shop.post(`/fleet/plans/${fleetPlan.id}/approve`)).status).toBe(403);
  await ok(api.put(`${path}/manifests/billing`, { resources: BILLING }));

  await tenant.jsm.streams.update("INVOICES", { subjects: ["by.hand"] });
  await expectRefused(tenant, {}, "update stream/INVOICES");
  const attach = { draft: draftOf(SHOP, { kind: "source", stream: "INVOICES", name: "SHOP" }), scope };
  await shop.post(`${path}/apply`, attach);
  expect((await tenant.jsm.streams.info("INVOICES")).config.subjects).toEqual(["by.hand"]);

  const later = { manifests: { later: { resources: [stream("LATER", {}, { adopt: "only" })] } } };
  const run = await ok(api.post(`${path}/apply?wait=0`, { draft: later, scope: { manifests: ["later"] } }));
  expect((await shop.post(`/runs/${run.id}/cancel`)).status).toBe(403);
  await ok(api.post(`/runs/${run.id}/cancel`));
});

test("it does all that is its own, attaches a source, and reads another's stream with a consumer", async () => {
  const { path, jsm, js } = await scene();
  const own = [
    stream("SHOP", { ...SHOP.config, max_msgs: "${vars.most}" }, { labels: { report: "yes" } }),
    { kind: "kv", name: "carts" },
    { kind: "source", stream: "INVOICES", name: "SHOP" },
    { kind: "consumer", stream: "LEDGER", name: "shop" },
    { kind: "consumer", stream: "APP_LOG", name: "shop" },
    stream("TASKS", { retention: "workqueue" }),
    { kind: "consumer", stream: "TASKS", name: "shop" },
    stream("DEAD", { subjects: ["$JS.EVENT.ADVISORY.CONSUMER.MAX_DELIVERIES.TASKS.*"] }),
    { kind: "kv", name: "carts-copy", config: { mirror: { name: "carts" } } },
  ];
  await jsm.streams.add({ name: "APP_LOG" });
  await ok(shop.patch(path, { variables: { most: 50 } }));
  const plan = await ok(planner.post(`${path}/plans`, { draft: draftOf(...own), scope }));
  await ok(shop.post(`/plans/${plan.id}/approve`));
  const run = await ok(shop.post(`/plans/${plan.id}/apply`, { acknowledge }));
  await ok(shop.post(`/runs/${run.id}/cancel`));
  expect((await jsm.streams.info("INVOICES")).config.sources).toMatchObject([{ name: "SHOP" }]);
  await ok(shopAdmin.patch(path, { overrides: { "stream/SHOP": { config: { max_msgs: 60 } } } }));

  // The consumer that it is granted alone holds this message of another's stream.
  const granted = consumer("SIGNALS");
  await ok(api.post(`${path}/apply`, { draft: draftOf(...own, granted), scope }));
  await js.publish("signals.a", "x");
  await expectRefused({ path }, { draft: draftOf(...own), scope }, "stream/SIGNALS");
  await ok(shop.post(`${path}/apply`, { draft: draftOf(own[0], granted), scope, acknowledge }));
  expect((await jsm.streams.info("INVOICES")).config.sources).toBeUndefined();
});

test("it reaches only its own messages and snapshots", async () => {
  const { path } = shared;
  const messages = async (address) => (await shop.get(`${path}/resources/${address}/messages`)).status;
  expect(await Promise.all(["stream/SHOP", "stream/LEDGER", "kv/rates", "stream/KV_rates"].map(messages))).toEqual([
    200, 403, 403, 403,
  ]);
  expect((await shop.post(`${path}/snapshots`, { address: "stream/LEDGER" })).status).toBe(403);
  const theirs = await ok(api.post(`${path}/snapshots`, { address: "stream/INVOICES" }));
  expect((await shopAdmin.post(`/snapshots/${theirs.id}/restore`)).status).toBe(403);
  expect((await shopAdmin.delete(`/snapshots/${theirs.id}`)).status).toBe(403);
  const restore = await ok(api.post(`/snapshots/${theirs.id}/restore`));
  expect((await shopAdmin.post(`/plans/${restore.id}/apply`, { acknowledge })).status).toBe(403);
  const own = await ok(shop.post(`${path}/snapshots`, { address: "stream/SHOP" }));
  await ok(shopAdmin.post(`/snapshots/${own.id}/restore`));
  await ok(shopAdmin.delete(`/snapshots/${own.id}`));
});

test("it sees nobody else's sessions, nor what the audit log says of access", async () => {
  expect((await ok(shopAdmin.get("/audit?action=token"))).items).toEqual([]);
  await ok(api.post("/session", { token: headgate.token }));
  expect((await ok(shopAdmin.get("/sessions"))).items).toEqual([]);
  expect((await shopAdmin.post(`${shared.path}/connections/default/check`, shared.profile)).status).toBe(403);
});
