import { type ManifestSource, parseJson, type Tenant } from "@headgate/shared";
import { loadProfilesOf, type Profile } from "../documents/connections/index.ts";
import { manifestSource } from "../documents/manifests/index.ts";
import { inPortions, type Platform, PORTION_BYTES, thenPause } from "../platform/index.ts";

/** What belongs to one tenant alone, and changes with its `revision`. */
export interface OwnDocuments {
  tenant: Tenant;
  manifests: Map<string, ManifestSource>;
  etags: Map<string, string>;
  profiles: Map<string, Profile>;
}

type Row = { id: string; key: string | null; body: string | null; yaml: string | null; etag: string; bytes: number };

/** Leaves out a tenant with long manifests unless it is `alone`, and one whose manifests were saved meanwhile. */
export async function readOwnDocuments(platform: Platform, ids: string[], alone: boolean) {
  const owns = new Map<string, OwnDocuments>();
  if (ids.length === 0) return owns;
  // One statement, so that a tenant and its manifests' ETags are from the same moment.
  const rows = await platform.db.$queryRaw<Row[]>`
    SELECT id::text, NULL AS key, body, NULL AS yaml, etag, 0 AS bytes FROM tenants WHERE id = ANY(${ids}::uuid[])
    UNION ALL SELECT tenant_id::text, name, CASE WHEN short THEN body END, CASE WHEN short THEN yaml END, etag, bytes FROM (
      SELECT *, sum(bytes) OVER (PARTITION BY tenant_id) <= ${PORTION_BYTES} AS short
      FROM manifests, LATERAL (SELECT octet_length(body) + coalesce(octet_length(yaml), 0) AS bytes) AS size
      WHERE tenant_id = ANY(${ids}::uuid[])) AS sized`;
  const profiles = await loadProfilesOf(platform, ids);
  for (const { id, key, body, etag } of rows) {
    if (key !== null || body === null) continue;
    const etags = new Map([["tenant", etag]]);
    owns.set(id, { tenant: parseJson(body), manifests: new Map(), etags, profiles: profiles.get(id) ?? new Map() });
  }
  const manifests = rows.filter((row): row is Row & { key: string } => row.key !== null);
  const long = await inPortions(alone ? manifests.filter(({ body }) => body === null) : [], (names) =>
    platform.db.manifest.findMany({ where: { tenantId: { in: ids }, name: { in: names } } }),
  );
  const byName = new Map(long.map((row) => [row.name, row]));
  for (const { id, key, body, yaml, etag } of manifests) {
    const row = body === null ? byName.get(key) : { body, yaml, etag };
    if (row?.etag !== etag) owns.delete(id);
    else owns.get(id)?.manifests.set(key, await thenPause(() => manifestSource(row)));
    owns.get(id)?.etags.set(`manifest/${key}`, etag);
  }
  return owns;
}
