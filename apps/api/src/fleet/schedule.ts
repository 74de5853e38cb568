import { type Change, repairOf } from "@headgate/shared";
import { SYSTEM_ACTOR } from "../access/index.ts";
import { makePlan, needsApproval, storePlans, toRow } from "../plans/index.ts";
import { isDatabaseDown, repeat } from "../platform/index.ts";
import { applyPlan, optionsOf, type RunWorker } from "../runs/index.ts";
import type { Services, TenantState } from "../state/index.ts";
import type { DriftChecks } from "./checks.ts";

const LONGEST_TICK_MS = 1000;
const CHECKS_PER_TICK = 100;
/** A replica that is behind leaves the due tenants to the others. */
const MOST_UNDER_WAY = 300;
/** Storing a check sets the tenant's next turn. If the replica that took it dies first, another takes it after this long. */
const LEASE_MS = 30_000;
const LONGEST_UNJOINED_MS = 15_000;

/** Checks each tenant once in every interval. Replicas take due tenants from one table, so they share the work. */
export function scheduleChecks(services: Services, checks: DriftChecks, runs: RunWorker, intervalMs: number): void {
  const { db, log, stopping } = services.platform;
  const failure = "A scheduled drift check failed";
  const leaseMs = Math.min(LEASE_MS, intervalMs);
  let underWay = 0;
  let joinedAt = 0;

  repeat(services.platform, { pauseMs: Math.min(LONGEST_TICK_MS, intervalMs / 2), failure }, async () => {
    if (Date.now() - joinedAt >= Math.min(LONGEST_UNJOINED_MS, intervalMs / 60)) {
      // A random first turn spreads the tenants over the interval, and they stay spread.
      await db.$executeRaw`
        INSERT INTO tenant_checks (tenant_id, version, reachability, resources, pending, drifted, blockers, checked_at, due_at)
        SELECT id, '', 'unknown', 0, 0, '{}', 0, 'epoch', now() + random() * ${intervalMs} * interval '1 millisecond'
        FROM tenants WHERE NOT EXISTS (SELECT FROM tenant_checks WHERE tenant_id = tenants.id) ON CONFLICT DO NOTHING`;
      joinedAt = Date.now();
    }
    const due = await db.$queryRaw<{ id: string }[]>`
      UPDATE tenant_checks SET due_at = now() + (0.9 + random() / 10) * ${leaseMs} * interval '1 millisecond'
      WHERE tenant_id IN (
        SELECT tenant_id FROM tenant_checks WHERE due_at <= now() OR due_at > now() + ${intervalMs} * interval '2 milliseconds'
        ORDER BY due_at LIMIT ${Math.min(CHECKS_PER_TICK, MOST_UNDER_WAY - underWay)} FOR UPDATE SKIP LOCKED)
      RETURNING tenant_id::text AS id`;
    for (const { id } of due) {
      checks.countAsTurn(id);
      if (checks.isRunning(id)) continue;
      underWay++;
      checks
        .check(id)
        .finally(() => underWay--)
        .then((checked) =>
          checked?.state.documents.tenant.autoRepair
            ? repairDrift(services, runs, checked.state, checked.drifted)
            : undefined,
        )
        .catch((err) => stopping.aborted || isDatabaseDown(err) || log.warn({ err }, failure));
    }
  });
}

/** Puts back what was last applied, wherever that takes an update with no hazard and no blocker. */
async function repairDrift(services: Services, runs: RunWorker, state: TenantState, drifted: Change[]): Promise<void> {
  const { db } = services.platform;
  const repair = repairOf(drifted);
  // A run that is under way may be what the check saw.
  if (Object.keys(repair).length === 0 || (await db.run.count({ where: { tenantId: state.id, due: true } })) > 0)
    return;
  const planRepair = () =>
    makePlan(services, state, { type: "drift", repair }, { actor: SYSTEM_ACTOR, ref: "automatic repair" });
  let plan = await planRepair();
  const { changes, blockers } = plan;
  const unsafe = [...changes.filter(({ action, hazards }) => action !== "update" || hazards.length > 0), ...blockers];
  for (const each of unsafe) delete repair[("parent" in each ? each.parent : undefined) ?? each.address ?? ""];
  if (unsafe.length > 0) plan = await planRepair();
  if (plan.verdict !== "ready" || plan.hasHazards || needsApproval(state.documents, plan)) return;
  await storePlans(db, [await toRow(plan)]);
  await applyPlan({ services, worker: runs, actor: SYSTEM_ACTOR, options: optionsOf({}) }, plan.id);
}
