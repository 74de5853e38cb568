import type { Tx } from "../platform/index.ts";

/** A tenant's step from the version of a shared document that its run was checked against, to a draft's revision. */
export interface Move {
  tenantId: string;
  /** `settings` or `blueprint/NAME`. */
  document: string;
  from: string | undefined;
  to: string;
}

/** Saving a document moves every tenant, so where that has happened since the check, it has the last word. */
export async function moveTenants(tx: Tx, moves: Move[]): Promise<void> {
  const documents = [...new Set(moves.map(({ document }) => document))].sort();
  // Saving takes the lock of the document's name.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(hashtextextended(name, 0)) FROM unnest(${documents}::text[]) AS name`;
  await tx.$executeRaw`
    INSERT INTO pins (tenant_id, document, revision_id)
    SELECT "tenantId", document, "to"
    FROM json_to_recordset(${JSON.stringify(moves)}::json) AS move ("tenantId" uuid, document text, "from" text, "to" text)
    WHERE "from" IS NOT DISTINCT FROM coalesce(
      (SELECT revision_id FROM pins WHERE pins.tenant_id = move."tenantId" AND pins.document = move.document),
      (SELECT etag FROM settings WHERE move.document = 'settings'),
      (SELECT etag FROM blueprints WHERE name = split_part(move.document, '/', 2)))
    ON CONFLICT (tenant_id, document) DO UPDATE SET revision_id = excluded.revision_id`;
}
