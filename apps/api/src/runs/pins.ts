import type { Tx } from "../platform/index.ts";

/** A tenant's step from the version of a shared document that its run was checked against, to a draft's revision. */
export interface Move {
  /** `settings` or `blueprint/NAME`. */
  document: string;
  from: string | undefined;
  to: string;
}

/**
 * Moves tenants under their leases. Where a document has been saved since the check, the lease ends instead:
 * the run then writes nothing, is checked again, and ends stale.
 */
export async function moveTenants(tx: Tx, moves: (Move & { tenantId: string; fence: number })[]): Promise<void> {
  const documents = [...new Set(moves.map(({ document }) => document))].sort();
  // Saving takes the lock of the document's name.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(hashtextextended(name, 0)) FROM unnest(${documents}::text[]) AS name`;
  await tx.$executeRaw`
    WITH move AS (
      SELECT turns.tenant_id, document, "from", "to" FROM json_to_recordset(${JSON.stringify(moves)}::json)
        AS given ("tenantId" uuid, fence int, document text, "from" text, "to" text)
      JOIN turns ON turns.tenant_id = given."tenantId" AND turns.fence = given.fence FOR UPDATE OF turns
    ), overtaken AS (
      UPDATE turns SET fence = fence + 1, expires_at = 'epoch' WHERE tenant_id IN (
        SELECT tenant_id FROM move WHERE "from" IS DISTINCT FROM coalesce(
          (SELECT revision_id FROM pins WHERE pins.tenant_id = move.tenant_id AND pins.document = move.document),
          (SELECT etag FROM settings WHERE move.document = 'settings'),
          (SELECT etag FROM blueprints WHERE name = split_part(move.document, '/', 2))))
      RETURNING tenant_id
    )
    INSERT INTO pins (tenant_id, document, revision_id)
    SELECT tenant_id, document, "to" FROM move WHERE tenant_id NOT IN (SELECT tenant_id FROM overtaken)
    ON CONFLICT (tenant_id, document) DO UPDATE SET revision_id = excluded.revision_id`;
}
