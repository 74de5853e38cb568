import { afterAll, beforeAll, expect, test } from "vitest";
import { type Headgate, ok, startHeadgate } from "../support/headgate.ts";
import { startNats, type TestNats } from "../support/nats.ts";
import { SECOND, stream } from "./support/define.ts";
import { readDoc, recipe, yamlBlocks } from "./support/docs.ts";
import { valueAt } from "./support/entries.ts";
import { changeOf, Scene, statusesOf } from "./support/scene.ts";

// These write settings and blueprints, so they have a Headgate of their own.
let headgate: Headgate;
let nats: TestNats;
beforeAll(async () => {
  [headgate, nats] = await Promise.all([startHeadgate(), startNats({ accounts: 8 })]);
});
afterAll(() => Promise.all([headgate?.stop(), nats?.close()]));

const open = () => Scene.open(nats, undefined, headgate);
const send = (scene, { method, path, body }) =>
  ok(scene.api.request(method, path.replace("/tenants/acme", scene.path), body));
const namesOfSources = async (scene) => (await scene.config("stream/ALL_ORDERS")).sources.map(({ name }) => name);

test("a server that is not there yet", async ({ onTestFinished }) => {
  const scene = await open();
  const [instance, edge] = await Promise.all([0, 1].map(() => startNats({ start: false, accounts: 1 })));
  onTestFinished(() => Promise.all([instance.close(), edge.close()]));
  const [login, edgeLogin] = [await instance.login(), await edge.login()];
  await scene.connect("instance", { auth: login.profile.auth, allowServers: ["127.0.0.1"] });
  await scene.patch({ variables: { edge: edge.url } });
  await send(scene, recipe("A server that is not there yet")[0]);

  const plan = await scene.plan();
  expect(plan.changes.filter(({ deferred }) => !deferred).map(({ address }) => address)).toEqual(["stream/AUDIT"]);
  expect(plan.warnings.map(({ code, connection }) => [code, connection])).toEqual(
    Array(2).fill(["deferred", "instance"]),
  );
  const run = await scene.applyAndWait(plan);
  expect(statusesOf(run)).toMatchObject({ "stream/AUDIT": "succeeded", "stream/ORDERS": "waiting" });

  await ok(scene.api.patch(`${scene.path}/connections/instance`, { servers: [instance.url] }));
  await instance.start();
  const halfway = await scene.runReaches(run.id, (now) => statusesOf(now)["consumer/ORDERS.billing"] === "succeeded");
  expect(statusesOf(halfway)["kv/sessions"]).toBe("waiting");
  await edge.start();
  expect(await scene.ended(run)).toMatchObject({ status: "succeeded" });

  expect(await (await login.connect()).request("CONSUMER.INFO.ORDERS.billing")).toMatchObject({ name: "billing" });
  expect((await (await edgeLogin.connect()).request("STREAM.NAMES")).streams).toEqual(["KV_sessions"]);
  expect((await scene.account.request("STREAM.NAMES")).streams).toEqual(["AUDIT"]);
  expect(await scene.plan()).toMatchObject({ status: "empty" });
});

test("protection that follows a licence", async () => {
  const scene = await open();
  const [manifest, downgrade, override] = recipe("Protection that follows a licence");
  const each = (code, ...regions) => regions.map((region) => `${code}:stream/ORDERS_${region}`);
  await send(scene, manifest);
  await scene.go({ tenant: { variables: { tier: "enterprise" } } });
  for (const region of ["eu", "us"]) await scene.publish(`orders.${region}.1`, 5);

  await scene.go({ manifests: { regions: null }, blockers: each("protected", "eu", "us", "ap"), hazards: "any" });
  await scene.go({
    manifests: { regions: manifest.body.replace("forEach: ${vars.regions[vars.tier]}", "forEach: [eu, us]") },
    blockers: each("protected", "ap"),
    hazards: "any",
  });
  expect(statusesOf(await send(scene, downgrade))).toEqual({
    "stream/ORDERS_ap": "succeeded",
    "stream/ORDERS_us": "succeeded",
  });
  expect((await scene.account.request("STREAM.NAMES")).streams).toEqual(["ORDERS_eu"]);
  await scene.go({ manifests: { regions: null }, blockers: each("protected", "eu"), hazards: "any" });

  await send(scene, override);
  await scene.go({ changes: { "stream/ORDERS_eu": "update max_msgs" }, hazards: each("data-loss", "eu"), drops: 3 });
  expect((await scene.read()).overrides).toEqual({ "stream/ORDERS_eu": { config: { max_msgs: 2 } } });
  await scene.go({ manifests: { regions: null }, blockers: each("protected", "eu"), hazards: "any" });
});

test("importing what does not exist yet", async () => {
  const scene = await open();
  await send(scene, recipe("Importing what does not exist yet")[0]);
  const plan = await scene.plan({ draft: { tenant: { blueprints: ["shop"] } } });
  expect(plan.changes.map(({ address, action, deferred }) => [address, action, deferred])).toEqual([
    ["kv/carts", "create", false],
    ["stream/KV_carts", "import", false],
    ["stream/EVENTS", "import", true],
    ["consumer/EVENTS.worker", "import", true],
  ]);
  const run = await scene.applyAndWait(plan);
  expect(await scene.config("kv/carts")).toMatchObject({ duplicate_window: 30 * SECOND, max_msgs_per_subject: 5 });

  await scene.byHand("stream/EVENTS", { subjects: ["events.>"], storage: "memory" });
  await scene.runReaches(run.id, (now) => statusesOf(now)["stream/EVENTS"] === "succeeded");
  await scene.byHand("consumer/EVENTS.worker", { ack_policy: "all" });
  expect(await scene.ended(run)).toMatchObject({ status: "succeeded" });
  await scene.go({
    given: () => scene.byHand("stream/KV_carts", { duplicate_window: SECOND }),
    changes: { "stream/KV_carts": "update duplicate_window" },
    live: {
      "stream/EVENTS": { subjects: ["events.>"], storage: "memory", description: "Made by the shop" },
      "consumer/EVENTS.worker": { ack_policy: "all", max_deliver: 5 },
    },
    check: (_scene, { changes }) => expect(changes[0].fields[0].drift).toBe(true),
  });
});

test("computed sources", async () => {
  const scene = await open();
  const [orders, refunds] = recipe("Computed sources");
  await send(scene, orders);
  await scene.go({});
  expect(await namesOfSources(scene)).toEqual(["LEGACY", "ORDERS_eu", "ORDERS_us", "RETURNS_eu", "RETURNS_us"]);
  await scene.go({ tenant: { variables: { regions: ["us", "eu"] } }, changes: {} });

  await scene.patch({ variables: { regions: ["us", "ap", "eu"] } });
  await send(scene, refunds);
  await scene.go({
    scope: ["refunds"],
    changes: { "stream/REFUNDS": "create", "stream/ALL_ORDERS": "update sources" },
  });
  expect(await namesOfSources(scene)).toHaveLength(6);
  await scene.go({ changes: { "stream/ORDERS_ap": "create", "stream/ALL_ORDERS": "update sources" } });
  for (const subject of ["orders.ap.1", "refunds.open", "refunds.paid"]) await scene.publish(subject);
  await scene.holds("ALL_ORDERS", 2);
});

test("variables: the blueprint's, the settings', the manifest's, then the tenant's", async () => {
  const scene = await open();
  const layers = (value, keys) => Object.fromEntries([...keys].map((key) => [key, value]));
  const shows = (name) => [stream(name, { description: "${vars.a} ${vars.b} ${vars.c} ${vars.d}" })];
  await ok(
    scene.api.put("/blueprints/layers", {
      variables: layers("blueprint", "abcd"),
      resources: [...shows("B"), stream("M")],
    }),
  );
  await ok(scene.api.put("/settings", { variables: layers("settings", "bcd") }));
  const main = (variables) => ({ main: { variables, resources: shows("M") } });
  const tenant = { blueprints: ["layers"], variables: { d: "tenant" } };
  await scene.go({ tenant, manifests: main({}), blockers: ["invalid:stream/M"], says: /vars.a is not set/ });
  await scene.go({
    tenant,
    manifests: main(layers("manifest", "acd")),
    warns: ["shadowed"],
    live: {
      "stream/B": { description: "blueprint settings settings tenant" },
      "stream/M": { description: "manifest settings manifest tenant" },
    },
  });
  await scene.go({ manifests: { main: null }, changes: { "stream/M": "update description document" } });
});

test("the settings' defaultProtect holds until the tenant's says otherwise", async ({ onTestFinished }) => {
  const scene = await open();
  await scene.go({ resources: [stream("A")] });
  await ok(scene.api.put("/settings", { defaultProtect: true }));
  onTestFinished(() => ok(scene.api.put("/settings", {})));
  await scene.go({ resources: [], blockers: ["protected:stream/A"], hazards: "any", says: /settings' defaultProtect/ });
  await scene.go({ changes: { "stream/A": "update protect" } });
  await scene.go({ tenant: { defaultProtect: false }, hazards: ["unprotect:stream/A"] });
});

test("labels on everything", async () => {
  const scene = await open();
  for (const request of recipe("Labels on everything")) await send(scene, request);
  const plan = await scene.go({});
  const labelsOf = (address) =>
    Object.entries(changeOf(plan, address).effectiveLabels)
      .map(([key, { value, origin }]) => `${key}=${value} ${origin}`)
      .sort();
  const common = ["company=example settings", `customer=${scene.slug} tenant`, "env=staging tenant"];
  const expected = {
    "stream/ORDERS": ["cost-centre=sales resource", "team=shop manifest"],
    "consumer/ORDERS.billing": ["cost-centre=shared settings", "team=finance resource"],
    "kv/carts": ["team=shop manifest"],
    "object-store/invoices": ["cost-centre=shared settings", "source=base blueprint"],
  };
  for (const [address, own] of Object.entries(expected)) {
    expect(labelsOf(address)).toEqual([...common, ...own].sort());
    const labels = Object.fromEntries(labelsOf(address).map((text) => text.split(/[= ]/)));
    if (scene.since("2.10")) expect((await scene.config(address)).metadata).toMatchObject(labels);
  }

  await ok(scene.api.patch("/settings", { defaultLabels: { "cost-centre": null, env: "hidden" } }));
  await scene.go({
    tenant: { overrides: { "stream/ORDERS": { labels: { team: "ops" } } } },
    changes: {
      "consumer/ORDERS.billing": "update labels.cost-centre",
      "object-store/invoices": "update labels.cost-centre",
      "stream/ORDERS": "update labels.team",
    },
  });
  expect((await scene.config("object-store/invoices")).metadata ?? {}).not.toHaveProperty("cost-centre");
});

test("the examples of docs/manifests.md", async () => {
  await ok(headgate.api.put("/settings", {}));
  const scene = await open();
  const [shop, renamed, entries, expressions, lists, override] = yamlBlocks(readDoc("manifests.md"));
  await scene.go({ manifests: { shop }, live: { "stream/ARCHIVE": null } });
  await ok(scene.api.request("PATCH", scene.path, override));
  await scene.go({ changes: { "stream/ARCHIVE": "create", "stream/ORDERS_us": "update labels.audit max_age" } });
  await scene.go({
    manifests: { shop: shop.replace(/^.*kind: kv.*\n/m, ""), renamed },
    changes: { "kv/baskets": "move" },
  });

  const other = await open();
  await other.go({
    manifests: { entries, expressions, lists },
    check: async () => expect(await valueAt(other, "limits")).toBe('{"orders":10,"regions":["eu","us"]}'),
    live: {
      [`stream/${other.slug.toUpperCase()}_EVENTS`]: {
        subjects: ["events.created", "events.paid"],
        max_bytes: 10 * 2 ** 20,
      },
      "stream/SHARDS": { subjects: ["control.>", "orders.a.>", "returns.b.>"] },
      "stream/PAID": { sources: [{ name: "SHARDS", filter_subject: "orders.*.paid" }] },
    },
  });
});
