import { addTenant } from "../e2e/support/tenant.ts";
import { type Http, ok } from "../tests/support/headgate.ts";
import type { TestNats } from "../tests/support/nats.ts";

const shop = ({ later }: { later: boolean }) => `defaultLabels: { team: shop }
resources:
  - kind: stream
    forEach: [eu, us]
    name: ORDERS_\${each.key}
    protect: \${each.key == "eu"}
    labels: { team: checkout }
    config:
      subjects: ["orders.\${each.key}.>"${later ? `, "\${each.key == 'eu' ? 'returns' : 'refunds'}.>"` : ""}]
      max_age: ${later ? "90d" : "30d"}
      max_bytes: 1MiB
  - kind: stream
    name: ALL_ORDERS
    config: { sources: [{ name: ORDERS_eu }, { name: ORDERS_us }] }
  - { kind: stream, name: EU_BACKUP, config: { mirror: { name: ORDERS_eu } } }
  - { kind: consumer, stream: ALL_ORDERS, name: billing, config: { ack_wait: 1m } }
  - { kind: stream, name: CLICKS, config: { subjects: ["clicks.>"], max_msgs: ${later ? 500 : 2000} } }
  - { kind: kv, name: carts, config: { history: 5, ttl: 1h } }
${later ? "  - { kind: consumer, stream: ALL_ORDERS, name: shipping, config: { ack_wait: 45s, max_deliver: 5 } }" : ""}
`;

const events = (rest: string) =>
  `resources:\n  - { kind: stream, name: EVENTS, config: { subjects: [events] } }\n${rest}`;

/** Fills a Headgate with tenants in every state worth a picture, and gives the pages by name. */
export async function stageScene(api: Http, nats: TestNats): Promise<Record<string, string>> {
  await ok(api.patch("/settings", { defaultLabels: { env: "production", team: "platform" } }));
  await ok(api.put("/blueprints/baseline", `description: What every customer gets\n${events("")}`));
  const tenant = (slug: string, name: string) => addTenant(api, nats, slug, { name });
  const start = async (plan: string) => (await api.post(`${plan}/apply?wait=2`)).body;

  const acme = await tenant("acme", "Acme Retail");
  const first = await acme.apply(shop({ later: false }));
  await acme.publish("orders.eu.created", 3200);
  await acme.publish("orders.us.created", 840);
  await acme.publish("clicks.home", 1860);
  await acme.jsm.streams.add({ name: "LEGACY_EXPORTS", subjects: ["exports.>"] });
  await acme.jsm.streams.update("CLICKS", { max_msg_size: 4096 });
  await acme.save(shop({ later: true }));

  const globex = await tenant("globex", "Globex");
  await globex.apply(
    events(`  - { kind: stream, name: LEDGER, protect: true, config: { subjects: [ledger] } }
  - { kind: stream, name: CACHE, config: { subjects: [cache] } }`),
  );
  await globex.publish("ledger", 120);
  await globex.save(events("  - { kind: stream, name: CACHE, config: { subjects: [cache], storage: memory } }"));

  const initech = await tenant("initech", "Initech");
  const stale = await initech.plan(events("  - { kind: kv, name: sessions }"));
  await initech.apply(events(""));
  await api.post(`${stale}/apply`);

  const hooli = await tenant("hooli", "Hooli");
  const failed = await start(
    await hooli.plan(events("  - { kind: stream, name: VIDEO, config: { max_bytes: 900PiB } }")),
  );

  const stark = await tenant("stark", "Stark Logistics");
  const waiting = await start(await stark.plan(events("  - { kind: stream, name: SCANS, adopt: only }")));

  const umbrella = await tenant("umbrella", "Umbrella Labs");
  await umbrella.apply(events(""));
  await ok(api.patch(`${umbrella.path}/connections/default`, { auth: { password: "expired" } }));
  await ok(api.put("/tenants/wayne", { name: "Wayne Freight" }));

  const soylent = await tenant("soylent", "Soylent Foods");
  const recipes = (config: string) => `  - { kind: stream, name: RECIPES, ${config} }\n`;
  await soylent.apply(events(`${recipes("")}  - { kind: stream, name: OLD }\n  - { kind: stream, name: MENUS }`));
  for (const subject of ["RECIPES", "OLD", "MENUS"]) await soylent.publish(subject, 250);
  await ok(api.post(`${soylent.path}/snapshots`, { address: "stream/MENUS" }));
  const migrated = recipes("onReplace: migrate, config: { storage: memory }");
  const migration = await soylent.plan(
    events(`${migrated}  - { kind: stream, name: MENUS, config: { storage: memory } }`),
  );
  const undoable = await ok(api.post(`${migration}/apply`, { acknowledge: ["data-loss", "interruption"] }));
  const snapshotId = undoable.steps.find(({ action }: { action: string }) => action === "delete").snapshotId;
  const restore = await ok(api.post(`/snapshots/${snapshotId}/restore`, {}));
  await ok(api.patch(hooli.path, { requireApproval: "all" }));
  const unapproved = await hooli.plan(events("  - { kind: kv, name: flags }"));

  const orders = `${acme.path}/resources/stream/ORDERS_eu`;
  return {
    tenants: "/tenants",
    health: "/health",
    usage: "/usage",
    charts: `${orders}?view=charts&show=hour`,
    resources: acme.path,
    "resources-refused": umbrella.path,
    "resources-empty": "/tenants/wayne",
    resource: orders,
    "resource-history": `${orders}?view=history`,
    "resource-messages": `${orders}?view=messages`,
    "resource-unprotected": `${acme.path}/resources/stream/ORDERS_us`,
    "resource-consumer": `${acme.path}/resources/consumer/ALL_ORDERS.billing`,
    "resource-bucket": `${acme.path}/resources/kv/carts`,
    "resource-unmanaged": `${acme.path}/resources/stream/LEGACY_EXPORTS`,
    graph: `${acme.path}/graph`,
    plan: await acme.plan(),
    "plan-safe": await initech.plan(events("  - { kind: kv, name: sessions, config: { ttl: 1h } }")),
    "plan-blocked": await globex.plan(),
    "plan-deferred": await stark.plan(),
    "plan-stale": stale,
    plans: `${acme.path}/plans`,
    run: `/runs/${first.id}`,
    "run-failed": `/runs/${(failed.run ?? failed).id}`,
    "run-waiting": `/runs/${waiting.id}`,
    runs: `${hooli.path}/runs`,
    manifests: `${acme.path}/manifests`,
    editor: `${acme.path}/manifests/main`,
    connections: `${acme.path}/connections`,
    "tenant-settings": `${acme.path}/settings`,
    import: `${acme.path}/import`,
    blueprints: "/blueprints",
    blueprint: "/blueprints/baseline",
    settings: "/settings",
    welcome: "/welcome",
    "not-found": "/tenants/nobody",
    "plan-migration": migration,
    "plan-restore": `/plans/${restore.id}`,
    "plan-approval": unapproved,
    "run-undo": `/runs/${undoable.id}`,
    snapshots: `${soylent.path}/snapshots`,
    "resource-drift": `${acme.path}/resources/stream/CLICKS`,
    ...(await stageTeam(api)),
    ...(await stageFleet(api, nats)),
    ...(await stagePolicies(api, nats)),
    "sign-in": "/sign-in",
  };
}

/** Its rules are for tagged tenants alone, so that they leave the other pages as they are. */
async function stagePolicies(api: Http, nats: TestNats): Promise<Record<string, string>> {
  const tenant = await addTenant(api, nats, "nakatomi", { name: "Nakatomi", tags: { env: "prod" } });
  await tenant.apply(events(""));
  await tenant.jsm.streams.add({ name: "SCRATCH" });
  await tenant.save(events("  - { kind: stream, name: AUDIT, labels: { owner: legal } }\n"));
  const production = `description: What production needs
rules:
  - name: bounded
    where: resource.kind == "stream" && tenant.tags.env == "prod"
    require: resource.config.max_bytes > 0
    message: Production streams need a max_bytes.
  - name: owned
    where: tenant.tags.env == "prod"
    require: has(resource.labels.owner)
    message: Add the label owner.
    enforce: warn
`;
  await ok(api.put("/policies/production", production));
  return {
    policies: "/policies",
    policy: "/policies/production",
    compliance: "/compliance",
    "plan-policy": await tenant.plan(),
    "editor-policy": `${tenant.path}/manifests/main?line=3`,
    "tenant-tags": `${tenant.path}/settings`,
  };
}

async function stageTeam(api: Http): Promise<Record<string, string>> {
  const { invitation } = await ok(api.post("/users", { email: "on-call@example.com", role: "operator" }));
  await ok(api.post("/users", { email: "support@example.com", role: "viewer", tenants: ["acme", "globex"] }));
  await ok(api.post("/tokens", { name: "deploy", role: "operator", tenants: ["acme"], manifests: ["orders"] }));
  await ok(api.post("/tokens", { name: "pull requests", role: "planner", expiresIn: "90d" }));
  // Disabled, so that nothing is sent to it.
  await ok(api.put("/webhooks/on-call", { url: "https://hooks.example.com/headgate", enabled: false }));
  const [entry] = (await ok(api.get("/audit?action=manifest&tenant=acme"))).items;
  return {
    team: "/team",
    tokens: "/team/tokens",
    sessions: "/team/sessions",
    account: "/account",
    invitation: invitation.url,
    audit: "/audit",
    "audit-entry": `/audit?entry=${entry.id}`,
    webhooks: "/webhooks",
    webhook: "/webhooks/on-call",
  };
}

async function stageFleet(api: Http, nats: TestNats): Promise<Record<string, string>> {
  const store = (config: string) => `resources: [{ kind: stream, name: SALES, config: { ${config} } }]`;
  const plan = (config: string) =>
    ok(
      api.post("/fleet/plans", {
        where: 'tenant.slug.startsWith("store-")',
        draft: { blueprints: { store: store(config) } },
      }),
    );
  await ok(api.put("/blueprints/store", store("max_age: 7d")));
  for (let index = 1; index <= 12; index++) {
    const tenant = await addTenant(api, nats, `store-${String(index).padStart(2, "0")}`, { blueprints: ["store"] });
    await ok(api.post(`${tenant.path}/apply`, {}));
    if (index % 5 === 0) await tenant.publish("SALES", 700);
  }
  await ok(api.patch("/tenants/store-07/connections/default", { auth: { password: "expired" } }));
  const { id } = await plan("max_age: 30d");
  const rollout = (await api.post(`/fleet/plans/${id}/apply`, { waves: [10, 50, 100] })).body;
  return {
    fleet: "/fleet",
    "fleet-plan": `/fleet/plans/${(await plan("max_age: 30d, max_msgs: 500")).id}`,
    rollout: `/rollouts/${(rollout.rollout ?? rollout).id}`,
  };
}
