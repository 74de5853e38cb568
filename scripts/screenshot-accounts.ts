import { type Http, ok } from "../tests/support/headgate.ts";
import type { TestOperator } from "../tests/support/operator.ts";

const customer = (limits: string, more: string) => `resources:
  - { kind: account, name: main, config: { limits: ${limits} } }
  - { kind: user, name: app, config: { pub: { allow: ["prices.>"] } } }
  - { kind: stream, name: PRICES, ${more} }
`;
const LIMITS = "{ conn: 10, streams: 20, disk_storage: 1MiB }";
const PRICES = 'config: { subjects: ["prices.>"] }';

/** Adds tenants under an operator, and gives their pages by name. */
export async function stageAccounts(api: Http, nats: TestOperator): Promise<Record<string, string>> {
  await ok(api.put("/operators/prod", nats.document));
  const draftOf = (main: string) => ({ draft: { manifests: { main } } });
  async function tenant(slug: string, name: string, manifest?: string) {
    const path = `/tenants/${slug}`;
    await ok(api.put(path, { name }));
    await ok(api.put(`${path}/connections/default`, { operator: "prod" }));
    if (manifest) await ok(api.post(`${path}/apply`, draftOf(manifest)));
    return path;
  }
  const hub = await tenant("tyrell", "Tyrell", customer(LIMITS, `${PRICES}, shareWith: [wonka]`));
  const tiers = "{ tiered_limits: { R1: { disk_storage: 1GiB, mem_storage: 0, streams: 5 } } }";
  const copy = await tenant("wonka", "Wonka", customer(tiers, "config: { mirror: { name: PRICES, tenant: tyrell } }"));
  const fresh = await tenant("vandelay", "Vandelay");

  const issue = (name: string, expiresIn?: string) =>
    ok(api.post(`${hub}/credentials`, { user: "app", name, expiresIn }));
  await ok(api.delete(`${hub}/credentials/${(await issue("laptop")).id}`));
  await issue("pricing-old");
  const { creds } = await issue("pricing", "90d");
  for (let count = 0; count < 4; count++) await (await nats.logIn(creds)).js.publish("prices.eu", "x".repeat(90_000));

  for (const name of ["Cyberdyne", "Oscorp", "Pied Piper"]) await nats.addAccount(name);
  await ok(api.post("/operators/prod/adopt", { accounts: ["Cyberdyne", "Oscorp"] }));
  const adoption = await ok(api.post("/fleet/plans", { where: 'tenant.slug in ["cyberdyne","oscorp"]' }));
  const lowered = await ok(api.post(`${hub}/plans`, draftOf(customer("{ conn: 2, disk_storage: 2GiB }", PRICES))));
  return {
    operators: "/operators",
    operator: "/operators/prod",
    "operator-editor": "/operators/prod?view=edit",
    "fleet-plan-adoption": `/fleet/plans/${adoption.id}`,
    "tenant-account": `${hub}/account`,
    "tenant-account-tiers": `${copy}/account`,
    "resources-account": hub,
    "resource-account": `${hub}/resources/account/main`,
    "resource-share": `${hub}/resources/share/PRICES`,
    "resource-feed": `${copy}/resources/feed/PRICES@tyrell`,
    "graph-share": `${hub}/graph`,
    "graph-feed": `${copy}/graph`,
    "plan-disconnect": `/plans/${lowered.id}`,
    "editor-account": `${hub}/manifests/main?pointer=/resources/0/config/limits/conn`,
    "connection-operator": `${hub}/connections?edit=default`,
    "welcome-operator": `/welcome?tenant=${fresh.split("/").at(-1)}&step=resources`,
  };
}
