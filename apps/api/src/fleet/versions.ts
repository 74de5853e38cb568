import type { DraftVersion } from "@headgate/shared";
import { type Actor, canSee } from "../access/index.ts";
import type { Db } from "../platform/index.ts";
import { seesAll } from "./plan-view.ts";

interface Row extends Omit<DraftVersion, "since"> {
  since: Date | null;
}

/** The drafts of shared documents that the actor's tenants follow, newest first. */
export async function draftVersions(db: Db, actor: Actor): Promise<DraftVersion[]> {
  const rows = await db.$queryRaw<Row[]>`
    SELECT followed.*, origin.* FROM (
      SELECT document, revision_id AS revision, array_agg(slug ORDER BY slug) AS tenants
      FROM pins JOIN tenants ON tenants.id = pins.tenant_id GROUP BY document, revision_id
    ) AS followed LEFT JOIN LATERAL (
      SELECT fleet_plans.id::text AS "fleetPlanId", rollouts.id::text AS "rolloutId", fleet_plans.created_at AS since
      FROM fleet_plans LEFT JOIN rollouts ON rollouts.fleet_plan_id = fleet_plans.id
      WHERE strpos(basis, revision) > 0 AND strpos(basis::json -> 'drafted' ->> document, revision) > 0
        AND EXISTS (SELECT FROM plans WHERE plans.fleet_plan_id = fleet_plans.id AND run_id IS NOT NULL)
      ORDER BY rollouts.id IS NULL, fleet_plans.created_at DESC LIMIT 1
    ) AS origin ON true
    ORDER BY since DESC NULLS LAST, document, revision`;
  const versions: DraftVersion[] = [];
  for (const row of rows) {
    const tenants = row.tenants.filter((slug) => canSee(actor, slug));
    if (tenants.length === 0) continue;
    const hidden = (await mayOpen(db, actor, row.fleetPlanId)) ? {} : { fleetPlanId: null, rolloutId: null };
    versions.push({ ...row, tenants, since: row.since?.toISOString() ?? null, ...hidden });
  }
  return versions;
}

async function mayOpen(db: Db, actor: Actor, id: string | null): Promise<boolean> {
  if (actor.tenants === null || id === null) return true;
  const row = await db.fleetPlan.findUnique({ where: { id } });
  return row !== null && seesAll(db, actor, row);
}
