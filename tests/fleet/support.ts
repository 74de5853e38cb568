import { onTestFinished } from "vitest";
import { ok, startHeadgate, uniqueSlug } from "../support/headgate.ts";
import { startProxy } from "../support/nats.ts";
import { query } from "../support/postgres.ts";

export const ordersWith = (config = {}, more = {}) => ({
  resources: [{ kind: "stream", name: "ORDERS", config: { subjects: ["orders.>"], ...config }, ...more }],
});

export const DESCRIBED = ordersWith({ description: "new" });
export const descriptions = ({ tenants }) =>
  Promise.all(tenants.map(async ({ config }) => (await config()).description));

/** Holds a tenant's requests of one kind until `release` is called. */
export async function hold(through, nats, tenant, api = "STREAM.UPDATE") {
  const proxy = await startProxy(nats, { byMessage: true });
  await ok(through.api.put(`${tenant.path}/connections/default`, { ...tenant.profile, servers: [proxy.url] }));
  const held = { on: true, seen: 0, release: () => {}, close: proxy.close };
  const gate = new Promise((resolve) => Object.assign(held, { release: resolve }));
  proxy.intercept(async (sent) => {
    if (!held.on || !sent.includes(api)) return "pass";
    held.seen++;
    await gate;
    return "pass";
  });
  return held;
}

/** Plans DESCRIBED, and holds the listing with which the tenant's run will check that plan. */
export async function planAndHoldChecks(through, nats, fleet, tenant) {
  const held = await hold(through, nats, tenant, "STREAM.LIST");
  held.on = false;
  const plan = await fleet.plan(DESCRIBED);
  held.on = true;
  return { plan, held };
}

/** Tenants that share a blueprint of their own, and that `where` tells from any other test's. */
export async function newFleet({ api }, nats, size, blueprint = ordersWith()) {
  const name = uniqueSlug("fleet");
  await ok(api.put(`/blueprints/${name}`, blueprint));
  const where = `"${name}" in tenant.blueprints`;

  async function add(suffix, profile?) {
    const slug = `${name}-${suffix}`;
    const account = await nats.account();
    const path = `/tenants/${slug}`;
    await ok(api.put(path, { blueprints: [name] }));
    await ok(api.put(`${path}/connections/default`, { ...account.profile, ...profile }));
    const config = async (stream = "ORDERS") => (await account.request(`STREAM.INFO.${stream}`)).config;
    return {
      ...account,
      slug,
      path,
      config,
      plan: () => ok(api.post(`${path}/plans`)),
      byHand: async (changes, stream = "ORDERS") =>
        account.request(`STREAM.UPDATE.${stream}`, { ...(await config(stream)), ...changes }),
      publish: (count) => Promise.all(Array.from({ length: count }, () => account.js.publish("orders.new", "x"))),
    };
  }

  const tenants = [];
  for (let index = 0; index < size; index++) tenants.push(await add(index));
  const plan = (body?, more = {}) =>
    ok(api.post("/fleet/plans", { where, draft: body && { blueprints: { [name]: body } }, ...more }));
  const apply = ({ id }, body = {}, query = "") => api.post(`/fleet/plans/${id}/apply${query}`, body);
  const saved = () => ok(api.get(`/blueprints/${name}`));
  return { name, where, tenants, add, plan, apply, saved, applyAll: async () => ok(apply(await plan())) };
}

/** A Headgate for one test, with a database of its own and no scheduled check. */
export async function startUnchecked(postgres) {
  const env = { ...(await postgres.createDatabase()), HEADGATE_DRIFT_INTERVAL: "0" };
  const headgate = await startHeadgate({ env });
  onTestFinished(() => headgate.kill());
  const plan = (body = {}) => ok(headgate.api.post("/fleet/plans", body));
  const partOf = ({ plans }, { slug }) => ok(headgate.api.get(`/plans/${plans[slug]}`));
  return { headgate, plan, partOf, sql: (text) => query(env.HEADGATE_DATABASE_URL, text) };
}

export const seen = ({ status, summary, changes, blockers, warnings }) => ({
  status,
  summary,
  changes,
  blockers,
  warnings,
});
