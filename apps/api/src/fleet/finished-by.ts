import { parseJson } from "@headgate/shared";
import type { rows, Tx } from "../platform/index.ts";
import { SETTINGS } from "../state/index.ts";
import type { FleetBasis } from "./plan.ts";

/** The later rollout of the same work that reached the last of the tenants which this one `missed`. */
export async function finishedBy(
  tx: Tx,
  { fleetPlanId, createdAt }: rows.Rollout,
  missed: string[],
): Promise<string | null> {
  if (missed.length === 0) return null;
  const later = await tx.$queryRaw<{ id: string; basis: string; reached: string[] }[]>`
    SELECT rollouts.id::text, fleet_plans.basis, array_agg(tenants.slug) AS reached FROM rollouts
    JOIN fleet_plans ON fleet_plans.id = rollouts.fleet_plan_id JOIN plans ON plans.fleet_plan_id = fleet_plans.id
    JOIN tenants ON tenants.id = plans.tenant_id LEFT JOIN runs ON runs.id = plans.run_id
    WHERE rollouts.created_at > ${createdAt} AND tenants.slug = ANY(${missed}::text[])
      AND (runs.status = 'succeeded' OR (runs.id IS NULL AND verdict = 'empty' AND rollouts.status IN ('succeeded', 'partial')))
    GROUP BY rollouts.id, fleet_plans.id ORDER BY rollouts.created_at`;
  const own = await tx.fleetPlan.findUniqueOrThrow({ where: { id: fleetPlanId }, select: { basis: true } });
  const { drafted } = parseJson<FleetBasis>(own.basis);
  const left = new Set(missed);
  for (const { id, basis, reached } of later) {
    if (!carriesOn(drafted, parseJson<FleetBasis>(basis).drafted)) continue;
    for (const slug of reached) left.delete(slug);
    if (left.size === 0) return id;
  }
  return null;
}

/** Any later draft of a blueprint takes an earlier one's place, but patches of the settings add up. */
function carriesOn(earlier: FleetBasis["drafted"], later: FleetBasis["drafted"]): boolean {
  if (Object.keys(earlier).length === 0) return Object.keys(later).length === 0;
  return Object.entries(earlier).every(([document, { revision }]) =>
    document === SETTINGS ? later[document]?.revision === revision : document in later,
  );
}
