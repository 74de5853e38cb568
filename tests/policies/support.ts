import { afterAll, afterEach } from "vitest";
import { ok } from "../support/headgate.ts";
import { startNats } from "../support/nats.ts";
import { startOwnHeadgate } from "../support/postgres.ts";
import { addTenant } from "../support/tenant.ts";

export const BOUNDED = {
  name: "bounded",
  where: 'resource.kind == "stream" && tenant.tags.env == "prod"',
  require: "resource.config.max_bytes > 0",
  message: "Production streams need a max_bytes.",
};
export const LIMITED = { config: { max_bytes: "1MiB" } };

/** Each notice of a broken rule, as its address and rule. */
export const broken = (notices) =>
  notices.filter(({ code }) => code === "policy").map(({ address, rule }) => `${address} ${rule}`);

/** Policies judge every tenant, so their tests have a Headgate to themselves. Each test starts with no policy. */
export async function startPoliced(env = {}) {
  const [headgate, nats] = await Promise.all([startOwnHeadgate(env), startNats()]);
  const { api } = headgate;
  afterAll(() => Promise.all([headgate.kill(), nats.close()]));
  afterEach(async () => {
    for (const { name } of (await ok(api.get("/policies"))).items) await ok(api.delete(`/policies/${name}`));
  });

  async function newTenant(document: object = { tags: { env: "prod" } }) {
    const tenant = await addTenant(api, nats, document);
    return {
      ...tenant,
      where: `tenant.slug == "${tenant.slug}"`,
      plan: (body = {}) => ok(api.post(`${tenant.path}/plans`, body)),
      apply: (body = {}) => ok(api.post(`${tenant.path}/apply`, body)),
      compliance: () => ok(api.get(`/fleet/compliance?tenant=${tenant.slug}`)),
    };
  }
  const saveRules = (...rules) => ok(api.put("/policies/house", { rules }));
  return { headgate, api, nats, newTenant, saveRules };
}
