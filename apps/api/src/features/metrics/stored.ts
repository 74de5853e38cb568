// Figures that are read from the database for each scrape, and so are the same on every replica.
import { hasEnded, RUN_STATUSES } from "@headgate/shared";
import { Gauge, Registry } from "prom-client";
import { type Actor, visibleSlugs } from "../../access/index.ts";
import { countFindings } from "../../fleet/index.ts";
import type { Db } from "../../platform/index.ts";
import type { Services } from "../../state/index.ts";
import { ownStanding } from "../backups/index.ts";

function addGauge(registry: Registry, name: string, help: string, label: string, values: [string, number][]): void {
  const gauge = new Gauge({ name: `headgate_${name}`, help, labelNames: [label], registers: [registry] });
  for (const [key, value] of values) gauge.set({ [label]: key }, value);
}

export async function installationMetrics(services: Services): Promise<Registry> {
  const { db, jobs } = services.platform;
  const registry = new Registry();
  const runs = await db.run.groupBy({ by: ["status"], where: { endedAt: null }, _count: true });
  const going = RUN_STATUSES.filter((status) => !hasEnded(status)).map((status): [string, number] => [
    status,
    runs.find((group) => group.status === status)?._count ?? 0,
  ]);
  addGauge(registry, "runs", "Runs that have not ended.", "status", going);

  addGauge(registry, "queue_depth", "Jobs that are due, and that no worker has taken.", "queue", await jobs.backlog());

  const webhooks = await db.webhook.findMany({
    select: { name: true, _count: { select: { deliveries: { where: { status: "pending" } } } } },
  });
  const pending = webhooks.map(({ name, _count }): [string, number] => [name, _count.deliveries]);
  addGauge(registry, "webhook_pending_deliveries", "Deliveries that await an attempt.", "webhook", pending);

  const { status } = await ownStanding(services);
  addGauge(registry, "own_backup", "1 for how the backups of Headgate's own database stand.", "status", [[status, 1]]);
  return registry;
}

/** What the last check of each tenant found. A scrape asks no NATS server. */
export async function tenantMetrics(db: Db, actor: Actor): Promise<Registry> {
  const registry = new Registry();
  const checks = await db.tenantCheck.findMany({
    where: { tenant: { slug: visibleSlugs(actor) } },
    include: { tenant: { select: { slug: true } } },
  });
  const add = (name: string, help: string, figure: (check: (typeof checks)[number]) => number, among = checks) => {
    const values = among.map((check): [string, number] => [check.tenant.slug, figure(check)]);
    addGauge(registry, `tenant_${name}`, help, "tenant", values);
  };
  const asked = checks.filter(({ reachability }) => reachability === "reachable" || reachability === "unreachable");
  add("reachable", "1 if its servers answered, else 0.", (check) => Number(check.reachability === "reachable"), asked);
  add("resources", "Resources that it defines or manages.", ({ resources }) => resources);
  add("pending_changes", "Changes that wait to be applied.", ({ pending }) => pending);
  add("drifted_resources", "Resources that were changed outside Headgate.", ({ drifted }) => drifted.length);
  add("blockers", "What blocks its plan.", ({ blockers }) => blockers);
  add("checked_timestamp_seconds", "When it was last checked.", ({ checkedAt }) => checkedAt.getTime() / 1000);
  const findings = new Gauge({
    name: "headgate_tenant_health_findings",
    help: "Its health findings that are not silenced.",
    labelNames: ["tenant", "code", "severity"],
    registers: [registry],
  });
  for (const { count, ...labels } of await countFindings(db, actor.tenants)) findings.set(labels, count);
  return registry;
}
