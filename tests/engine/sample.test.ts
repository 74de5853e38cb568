// What docs/recipes.md says of the sample.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { connect, credsAuthenticator } from "@nats-io/transport-node";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Headgate, ok, startHeadgate } from "../support/headgate.ts";
import { rawRequests, until } from "../support/nats.ts";
import { changeOf, codesOf, hazardsOf, statusesOf } from "./support/scene.ts";

let sample: Headgate;
let server: string;
beforeAll(async () => {
  sample = await startHeadgate({ args: ["--sample"] });
  server = await until(() => /Sample NATS: +(\S+)\s+Sample login: .+\n/.exec(sample.output())?.[1], "the sample");
});
afterAll(() => sample?.stop());

const planOf = (slug, body = {}) => ok(sample.api.post(`/tenants/${slug}/plans`, body));
const apply = (plan, query = "") =>
  ok(sample.api.post(`/plans/${plan.id}/apply${query}`, { acknowledge: codesOf(hazardsOf(plan)) }));

async function ask(account, api) {
  const folder = dirname(/Sample login: (.+\.creds)/.exec(sample.output())[1]);
  const authenticator = credsAuthenticator(readFileSync(join(folder, `${account}.creds`)));
  const client = await connect({ servers: server, authenticator });
  return rawRequests(client)(api).finally(() => client.close());
}
const sourcesOf = async (account, stream) =>
  (await ask(account, `STREAM.INFO.${stream}`)).config.sources.map(({ name }) => name);

test("stark is in trouble, and nobody else", async () => {
  const { items } = await until(async () => {
    const health = await ok(sample.api.get("/fleet/health"));
    return health.unchecked === 0 && health.items.length >= 2 && health;
  }, "the findings");
  expect(new Set(items.map(({ tenant }) => tenant))).toEqual(new Set(["stark"]));
  expect(items[0]).toMatchObject({ address: "stream/ORDERS", code: "near-limit", severity: "critical" });
});

test("umbrella waits for its server, imports what is not there yet, and computes sources from a variable", async () => {
  const plan = await planOf("umbrella");
  expect(changeOf(plan, "stream/KV_visitors")).toMatchObject({ action: "import", parent: "kv/visitors" });
  expect(changeOf(plan, "stream/UPLOADS")).toMatchObject({ action: "import", deferred: true });
  const run = `/runs/${(await apply(plan, "?wait=0")).id}`;
  await until(async () => (await ok(sample.api.get(run))).status === "waiting", "the run to wait");
  expect(await sourcesOf("umbrella", "FUNNEL")).toEqual(["ALL_ORDERS", "CLICKS_app", "CLICKS_web"]);

  await ok(sample.api.patch("/tenants/umbrella/connections/dedicated", { servers: [server] }));
  expect(statusesOf(await ok(sample.api.get(`${run}?wait=50`)))).toMatchObject({ "stream/UPLOADS": "succeeded" });
  expect((await ask("umbrella-dedicated", "STREAM.NAMES")).streams).toEqual(["EVENTS", "UPLOADS"]);
  expect(await planOf("umbrella")).toMatchObject({ status: "empty" });
});

test("initech's downgrade removes one region, and the other stays protected", async () => {
  const plan = await planOf("initech");
  expect(codesOf(hazardsOf(plan))).toEqual(["data-loss:stream/ORDERS_us", "unprotect:stream/ORDERS_us"]);
  await apply(plan);
  expect((await ask("initech", "INFO")).limits.max_streams).toBe(20);
  expect(await sourcesOf("initech", "ALL_ORDERS")).toEqual(["ORDERS_eu"]);
  expect(codesOf((await planOf("initech", { mode: "destroy" })).blockers)).toEqual(["protected:stream/ORDERS_eu"]);
});

test("globex is blocked until an override frees its stream, which has labels from every layer", async () => {
  const plan = await planOf("globex");
  expect(codesOf(plan.blockers)).toEqual(["protected:stream/PAYMENTS"]);
  expect(changeOf(plan, "stream/PAYMENTS").effectiveLabels).toMatchObject({
    customer: { value: "globex", origin: "settings" },
    team: { origin: "manifest" },
    support: { origin: "tenant" },
  });
  await apply(await planOf("globex", { draft: { tenant: { overrides: { "stream/PAYMENTS": { protect: "once" } } } } }));
  expect((await ask("globex", "STREAM.INFO.PAYMENTS")).state.messages).toBe(100);
});

test("acme's source resource joins the streams that a label selects", async () => {
  await apply(await planOf("acme"));
  expect(await sourcesOf("acme", "ALL_ORDERS")).toEqual(["ORDERS_eu", "ORDERS_us", "REFUNDS"]);
});

test("acme mirrors the catalog's prices, and hooli's account waits to be adopted", async () => {
  await until(async () => (await ask("acme", "STREAM.INFO.PRICES")).state.messages === 40, "the mirror");
  await ok(sample.api.post("/operators/sample/adopt", { accounts: ["hooli"] }));
  await apply(await planOf("hooli"));
  expect((await ask("hooli", "STREAM.NAMES")).streams).toEqual(["VIDEOS"]);
});
