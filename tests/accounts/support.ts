import { expect } from "vitest";
import { type Http, ok, uniqueSlug } from "../support/headgate.ts";
import { until } from "../support/nats.ts";
import type { TestOperator } from "../support/operator.ts";

export const account = (limits?, more = {}) => ({ kind: "account", name: "main", config: { limits }, ...more });
export const user = (config = {}, name = "app") => ({ kind: "user", name, config });
export const stream = (name = "ORDERS", config = {}, more = {}) => ({
  kind: "stream",
  name,
  config: { subjects: [`${name.toLowerCase()}.>`], ...config },
  ...more,
});

export const draftOf = (resources) => ({ draft: { manifests: { app: { resources } } } });
export const actionsOf = ({ changes }) => changes.map(({ action, address }) => `${action} ${address}`);
export const hazardsOf = ({ changes }) =>
  changes.flatMap(({ address, hazards }) => hazards.map((hazard) => ({ address, ...hazard })));
export const EVERY_HAZARD = ["data-loss", "disconnect", "interruption", "missing", "takeover", "unprotect"];

export const closed = ({ client }) => until(() => client.isClosed(), "the server to close a connection");

/** What a test does with one tenant under an operator. */
export function tenantAt(api: Http, nats: TestOperator, slug: string) {
  const path = `/tenants/${slug}`;
  const plan = (resources?, more = {}) =>
    ok(api.post(`${path}/plans`, { ...(resources && draftOf(resources)), ...more }));
  const tryApply = ({ id }, body = {}) => api.post(`/plans/${id}/apply`, { acknowledge: EVERY_HAZARD, ...body });
  const issue = (name = "app", more = {}) => ok(api.post(`${path}/credentials`, { user: name, ...more }));
  const key = async () => (await ok(api.get(`${path}/accounts`))).items[0].key;
  async function apply(stored) {
    expect(stored.blockers).toEqual([]);
    return ok(tryApply(stored));
  }
  return {
    slug,
    path,
    plan,
    tryApply,
    apply,
    issue,
    key,
    claims: async () => nats.claims(await key()),
    credentials: async () => (await ok(api.get(`${path}/credentials`))).items,
    logIn: async (name = "app", options = {}) => nats.logIn((await issue(name)).creds, options),
    /** Plans and applies, and proves that nothing is left to do. */
    async deploy(resources?) {
      const stored = await plan(resources);
      await apply(stored);
      const { changes, blockers } = await plan();
      expect([...changes, ...blockers]).toEqual([]);
      return stored;
    },
  };
}

export async function newTenant(api: Http, nats: TestOperator, operator: string, document = {}, slug = uniqueSlug()) {
  await ok(api.put(`/tenants/${slug}`, document));
  await ok(api.put(`/tenants/${slug}/connections/default`, { operator }));
  return tenantAt(api, nats, slug);
}

export const publish = ({ js }, subject, count, body = "x") =>
  Promise.all(Array.from({ length: count }, () => js.publish(subject, body)));
export const messagesIn = async ({ request }, name) => (await request(`STREAM.INFO.${name}`)).state.messages;
