import {
  type Failure,
  type FleetPlan,
  parseJson,
  type Rollout,
  type RolloutStatus,
  type RolloutTenantStatus,
  type RunStatus,
} from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { tenantsAhead } from "../documents/revisions/index.ts";
import { parseStored, type rows, type Tx } from "../platform/index.ts";
import { finishedBy } from "./finished-by.ts";
import type { RolloutOptions } from "./rollout-start.ts";

export type RolloutRow = rows.Rollout;

export interface TenantRun {
  slug: string;
  tenantId: string;
  runId: string | null;
  status: RunStatus | null;
  error: string | null;
}

/** Each tenant of a fleet plan, with its run if it has one yet. */
export function runsOf(tx: Tx, fleetPlanId: string): Promise<TenantRun[]> {
  return tx.$queryRaw<TenantRun[]>`
    SELECT tenants.slug, tenants.id::text AS "tenantId", runs.id::text AS "runId", runs.status, runs.error
    FROM plans JOIN tenants ON tenants.id = plans.tenant_id LEFT JOIN runs ON runs.id = plans.run_id
    WHERE plans.fleet_plan_id = ${fleetPlanId}::uuid ORDER BY tenants.slug`;
}

export function rolloutHead(row: Omit<RolloutRow, "options">) {
  return {
    id: row.id,
    fleetPlanId: row.fleetPlanId,
    status: row.status as RolloutStatus,
    author: parseJson<Actor>(row.author).name,
    createdAt: row.createdAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
  };
}

export async function rolloutView(tx: Tx, row: RolloutRow): Promise<Rollout> {
  const { waves, skipped, untouched } = parseStored<RolloutOptions>("rollout", row.options);
  const [tenants, runs, reasons] = [
    new Map<string, RolloutTenantStatus>(),
    new Map<string, string>(),
    new Map(Object.entries(skipped)),
  ];
  const unreached = row.status === "cancelled" ? "cancelled" : row.endedAt ? "halted" : "queued";
  const settled = new Set(untouched);
  for (const { slug, runId, status, error } of await runsOf(tx, row.fleetPlanId)) {
    if (runId) runs.set(slug, runId);
    if (error) reasons.set(slug, parseJson<Failure>(error).detail);
    if (Object.hasOwn(skipped, slug) || status === "stale") tenants.set(slug, "skipped");
    else tenants.set(slug, status ?? (settled.has(slug) ? "succeeded" : unreached));
  }
  // A folder's rollout makes no tenant that it skips, and deletes those that it has offboarded.
  const folder = await tx.fleetPlan.findFirst({
    where: { id: row.fleetPlanId, folder: { isNot: null } },
    select: { body: true },
  });
  for (const { document, tenant = "", action } of (folder && parseJson<FleetPlan>(folder.body).documents) || []) {
    if (document !== "tenant" || tenants.has(tenant)) continue;
    if (Object.hasOwn(skipped, tenant)) tenants.set(tenant, "skipped");
    else if (action === "delete") tenants.set(tenant, "succeeded");
  }
  const planned = waves.flat().filter((slug) => tenants.has(slug));
  const done = planned.filter(
    (slug) =>
      (runs.has(slug) || tenants.get(slug) === "succeeded") &&
      !["queued", "running", "waiting"].includes(tenants.get(slug) ?? ""),
  );
  const missed = [...tenants.keys()].filter((slug) => tenants.get(slug) !== "succeeded");
  return {
    ...rolloutHead(row),
    tenants: Object.fromEntries(tenants),
    waves,
    runs: Object.fromEntries(runs),
    reasons: Object.fromEntries(reasons),
    ahead: row.endedAt ? [...new Set((await tenantsAhead(tx, row.fleetPlanId)).map(({ slug }) => slug))] : [],
    finishedBy: row.endedAt ? await finishedBy(tx, row, missed) : null,
    progress: { done: done.length, total: planned.length },
  };
}
