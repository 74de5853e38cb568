import { type DraftedRevision, SETTINGS } from "../documents/revisions/index.ts";
import type { rows, Tx } from "../platform/index.ts";

export interface Finisher {
  id: string;
  /** The tenants that have only had another draft, with its document. */
  replaced: Map<string, string>;
}

/** The later rollout of the same work that reached the last of the tenants which this one `missed`. */
export async function finishedBy(
  tx: Tx,
  { fleetPlanId, createdAt }: rows.Rollout,
  missed: string[],
): Promise<Finisher | undefined> {
  if (missed.length === 0) return undefined;
  const later = await tx.$queryRaw<{ id: string; planId: string; reached: string[]; isRival: boolean }[]>`
    SELECT rollouts.id::text, rollouts.fleet_plan_id::text AS "planId", array_agg(tenants.slug) AS reached,
      min(plans.created_at) < ${createdAt} AS "isRival" FROM rollouts
    JOIN plans ON plans.fleet_plan_id = rollouts.fleet_plan_id
    JOIN tenants ON tenants.id = plans.tenant_id LEFT JOIN runs ON runs.id = plans.run_id
    WHERE rollouts.created_at > ${createdAt} AND tenants.slug = ANY(${missed}::text[])
      AND (runs.status = 'succeeded' OR (runs.id IS NULL AND verdict = 'empty' AND rollouts.status IN ('succeeded', 'partial')))
    GROUP BY rollouts.id ORDER BY rollouts.created_at`;
  const ids = [fleetPlanId, ...later.map(({ planId }) => planId)];
  const drafted = await tx.draftedRevision.findMany({ where: { fleetPlanId: { in: ids } } });
  const draftedBy = (planId: string) => drafted.filter((each) => each.fleetPlanId === planId);
  const [ours, left] = [draftedBy(fleetPlanId), new Set(missed)];
  const finisher: Finisher = { id: "", replaced: new Map() };
  for (const { id, planId, reached, isRival } of later) {
    const theirs = draftedBy(planId);
    if (!supersedes(ours, theirs, isRival)) continue;
    const other = ours.find(({ revision }) => theirs.every((each) => each.revision !== revision));
    for (const slug of reached) {
      const isNews = left.delete(slug) || (!other && finisher.replaced.delete(slug));
      if (!isNews) continue;
      finisher.id = id;
      if (other) finisher.replaced.set(slug, other.document);
    }
  }
  return left.size === 0 ? finisher : undefined;
}

/**
 * A corrected draft of a blueprint takes an earlier one's place, but patches of the settings add up. A rival was planned
 * before the earlier rollout began, and so corrects nothing.
 */
function supersedes(earlier: DraftedRevision[], later: DraftedRevision[], isRival: boolean): boolean {
  const mayDiffer = (document: string) => document !== SETTINGS && !isRival;
  if (earlier.length === 0) return later.length === 0;
  return earlier.every(({ document, revision }) =>
    later.some((each) => each.document === document && (mayDiffer(document) || each.revision === revision)),
  );
}
