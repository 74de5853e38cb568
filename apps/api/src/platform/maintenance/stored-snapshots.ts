import type { PoolClient } from "pg";

/** What a named store holds when a backup is restored from it. */
export interface StoredSnapshots {
  location: string;
  storeId: string;
  objects: string[];
  /** The rows of the streams' snapshots, as their labels have them. */
  rows: object[];
}

/** Adds the streams' snapshots that were taken after the dump, and points every row at where its store is now. */
export async function catchUpWithStore(client: PoolClient, stored: StoredSnapshots): Promise<void> {
  const { location, storeId, objects, rows } = stored;
  await client.query(
    `INSERT INTO snapshots (id, tenant_id, address, status, cause, author, location, store_id, object, key, contents, size, checksum, created_at, expires_at)
     SELECT given.id, "tenantId", address, 'ready', cause, author, $2, $3, object, key, contents, size, checksum, "createdAt",
       CASE WHEN cause <> 'backup' THEN "expiresAt" END
     FROM json_to_recordset($1) AS given (id uuid, "tenantId" uuid, address text, cause text, author text, object text, key text,
       contents text, size bigint, checksum text, "createdAt" timestamptz, "expiresAt" timestamptz)
     JOIN tenants ON tenants.id = "tenantId"
     ON CONFLICT (id) DO UPDATE SET status = 'ready', object = excluded.object, key = excluded.key, contents = excluded.contents,
       size = excluded.size, checksum = excluded.checksum, expires_at = excluded.expires_at WHERE snapshots.status = 'taking'`,
    [JSON.stringify(rows), location, storeId],
  );
  await client.query("UPDATE snapshots SET location = $1, store_id = $2 WHERE object = ANY($3)", [
    location,
    storeId,
    objects,
  ]);
  // Those that `keep` has pushed out since the dump.
  await client.query(
    `DELETE FROM snapshots WHERE cause = 'backup' AND NOT object = ANY($1) AND EXISTS (
       SELECT FROM snapshots later WHERE later.tenant_id = snapshots.tenant_id AND later.address = snapshots.address
         AND later.created_at > snapshots.created_at AND later.store_id = $2 AND later.object = ANY($1))`,
    [objects, storeId],
  );
}

/** Names the streams that were backed up after the dump and that it does not manage, which a recovery passes over. */
export async function tellOfNewerStreams(
  client: PoolClient,
  { rows }: StoredSnapshots,
  since: string,
): Promise<string> {
  const { rows: newer } = await client.query<{ id: string; address: string; slug: string | null }>(
    `SELECT DISTINCT ON ("tenantId", address) given.id, address, slug
     FROM json_to_recordset($1) AS given (id uuid, "tenantId" uuid, address text, cause text, "createdAt" timestamptz, "expiresAt" timestamptz)
     LEFT JOIN tenants ON tenants.id = "tenantId"
     WHERE "createdAt" > $2 AND (cause = 'backup' OR "expiresAt" > now()) AND NOT EXISTS (
       SELECT FROM managed_records record WHERE record.tenant_id = "tenantId" AND record.address = given.address)
     ORDER BY "tenantId", address, "createdAt" DESC`,
    [JSON.stringify(rows), since],
  );
  if (newer.length === 0) return "";
  const lines = newer.map(({ id, address, slug }) =>
    slug
      ? `  ${slug} ${address}: headgate snapshots restore ${id}`
      : `  ${address}: its tenant is newer too, so this database cannot restore it`,
  );
  const lead =
    "These streams are newer than this database, so a recovery leaves them out. If NATS has lost them, restore each before you apply its definition, which would create it empty:";
  return ["", lead, ...lines].join("\n");
}
