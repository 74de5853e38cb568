// Which revisions are in use: by the tenants that follow them, the fleet plans that draft them, and the plans that move
// a tenant to one.
import type { DraftVersion } from "@headgate/shared";
import type { Db, rows, Tx } from "../../platform/index.ts";

export type DraftedRevision = Omit<rows.DraftedRevision, "fleetPlanId">;
/** Revisions that a tenant's servers may still hold parts of, by document. */
export type EarlierRevisions = Record<string, string[]>;

/** What a plan that moves a tenant to `revisions` must remember, in case its run falls short. */
export function plannedMoves(
  planId: string,
  { pinned, etags }: { pinned: readonly string[]; etags: ReadonlyMap<string, string> },
  revisions: Record<string, string> = {},
  earlier: EarlierRevisions = {},
): rows.PlannedMove[] {
  return Object.entries(revisions).map(([document, revision]) => {
    const followed = pinned.includes(document) ? etags.get(document) : undefined;
    const left = followed && followed !== revision ? [followed] : [];
    return { planId, document, revision, earlier: [...new Set([...(earlier[document] ?? []), ...left])] };
  });
}

/** Call it once their plans are stored. */
export async function storePlannedMoves(tx: Tx, moves: rows.PlannedMove[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO planned_moves (plan_id, document, revision_id, earlier)
    SELECT * FROM json_to_recordset(${JSON.stringify(moves)}::json) AS move ("planId" uuid, document text, revision text, earlier text[])
    WHERE (SELECT true FROM plans WHERE id = move."planId")`;
}

/** The tenants, by id, whose last move to a revision of these documents fell short. */
export async function halfMoved(tx: Tx, documents: string[]): Promise<Map<string, EarlierRevisions>> {
  const tenants = new Map<string, EarlierRevisions>();
  if (documents.length === 0) return tenants;
  const moves = await tx.$queryRaw<{ tenantId: string; document: string; earlier: string[] }[]>`
    SELECT pins.tenant_id::text AS "tenantId", document, last.earlier FROM pins, LATERAL (
      -- As a join, and before Postgres has statistics, this would read every tenant's moves for each tenant.
      SELECT status, earlier FROM runs, LATERAL (
        SELECT * FROM planned_moves WHERE plan_id = runs.plan_id AND document = pins.document LIMIT 1) AS move
      WHERE runs.tenant_id = pins.tenant_id AND checked AND move.revision_id = pins.revision_id
      ORDER BY runs.created_at DESC LIMIT 1) AS last
    WHERE document = ANY(${documents}::text[]) AND last.status <> 'succeeded' ORDER BY document`;
  for (const { tenantId, document, earlier } of moves)
    tenants.set(tenantId, { ...tenants.get(tenantId), [document]: earlier });
  return tenants;
}

/**
 * The revisions that tenants follow, newest first, each with the last fleet plan that took some there. `since` and the
 * stored `author` are of the first such plan, so that planning a draft again makes it neither newer nor someone else's.
 */
export function followedRevisions(db: Db): Promise<(Omit<DraftVersion, "since"> & { since: Date | null })[]> {
  return db.$queryRaw`
    SELECT followed.*, origin.* FROM (
      SELECT document, revision_id AS revision, array_agg(slug ORDER BY slug) AS tenants
      FROM pins JOIN tenants ON tenants.id = pins.tenant_id GROUP BY document, revision_id
    ) AS followed LEFT JOIN LATERAL (
      SELECT fleet_plans.id::text AS "fleetPlanId", rollouts.id::text AS "rolloutId",
        first_value(fleet_plans.created_at) OVER alike AS since, first_value(fleet_plans.author) OVER alike AS author
      FROM drafted_revisions drafted JOIN fleet_plans ON fleet_plans.id = drafted.fleet_plan_id
      LEFT JOIN rollouts ON rollouts.fleet_plan_id = fleet_plans.id
      WHERE drafted.document = followed.document AND revision = ANY(drafted.revision_id || variants)
        AND EXISTS (SELECT FROM plans WHERE plans.fleet_plan_id = fleet_plans.id AND run_id IS NOT NULL)
      WINDOW alike AS (PARTITION BY drafted.etag ORDER BY fleet_plans.created_at)
      ORDER BY rollouts.id IS NULL, fleet_plans.created_at DESC LIMIT 1
    ) AS origin ON true
    ORDER BY since DESC NULLS LAST, document, revision`;
}

/**
 * A revision is stored a moment before the fleet plan that drafts it, so it is deleted only if it was unused at the
 * call before too. Gives those that are unused now, the deleted ones among them.
 */
export async function deleteUnusedRevisions(db: Db, unusedBefore: string[]): Promise<string[]> {
  const unused = await db.$queryRaw<{ id: string }[]>`
    WITH unused AS (
      SELECT id FROM revisions EXCEPT SELECT revision_id FROM pins
      EXCEPT SELECT unnest(revision_id || variants) FROM drafted_revisions
      EXCEPT SELECT unnest(revision_id || earlier) FROM planned_moves
    ), deleted AS (
      DELETE FROM revisions USING unused WHERE revisions.id = unused.id AND unused.id = ANY(${unusedBefore}::text[])
    )
    SELECT id FROM unused`;
  return unused.map(({ id }) => id);
}
