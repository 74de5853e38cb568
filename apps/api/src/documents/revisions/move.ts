import type { Tx } from "../../platform/index.ts";

/** A tenant's step from the version of a shared document that its run was checked against, to a draft's revision. */
export interface Move {
  /** `settings` or `blueprint/NAME`. */
  document: string;
  from: string | undefined;
  to: string;
}

/**
 * Moves tenants under their leases. Where a document has been saved or dropped since the check, or the run or its
 * rollout cancelled, the lease ends instead: the run then writes nothing, is taken up again, and ends stale or cancelled.
 */
export async function moveTenants(
  tx: Tx,
  moves: (Move & { tenantId: string; fence: number; runId: string })[],
): Promise<void> {
  const documents = [...new Set(moves.map(({ document }) => document))].sort();
  // Saving takes the lock of the document's name.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(hashtextextended(name, 0)) FROM unnest(${documents}::text[]) AS name`;
  await tx.$executeRaw`
    WITH move AS (
      SELECT turns.tenant_id, "runId", document, "from", "to", (
        SELECT cancel_requested OR EXISTS (SELECT FROM rollouts WHERE rollouts.id = rollout_id AND rollouts.cancel_requested)
        FROM runs WHERE runs.id = "runId") AS cancelled
      FROM json_to_recordset(${JSON.stringify(moves)}::json)
        AS given ("tenantId" uuid, fence int, "runId" uuid, document text, "from" text, "to" text)
      JOIN turns ON turns.tenant_id = given."tenantId" AND turns.fence = given.fence FOR UPDATE OF turns
    ), told AS (
      UPDATE runs SET cancel_requested = true WHERE id = ANY(ARRAY(SELECT "runId" FROM move WHERE cancelled))
    ), overtaken AS (
      UPDATE turns SET fence = fence + 1, expires_at = 'epoch' WHERE tenant_id IN (
        SELECT tenant_id FROM move WHERE cancelled OR "from" IS DISTINCT FROM coalesce(
          (SELECT revision_id FROM pins WHERE pins.tenant_id = move.tenant_id AND pins.document = move.document),
          (SELECT etag FROM settings WHERE move.document = 'settings'),
          (SELECT etag FROM blueprints WHERE name = split_part(move.document, '/', 2)))
          OR (document <> 'settings'
            AND NOT (SELECT split_part(move.document, '/', 2) = ANY(blueprints) FROM tenants WHERE id = move.tenant_id)))
      RETURNING tenant_id
    )
    INSERT INTO pins (tenant_id, document, revision_id)
    SELECT tenant_id, document, "to" FROM move WHERE tenant_id NOT IN (SELECT tenant_id FROM overtaken)
    ON CONFLICT (tenant_id, document) DO UPDATE SET revision_id = excluded.revision_id`;
}
