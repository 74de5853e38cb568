// Reads managed records. One value for many records costs the driver far less than a row for each.
import { type ManagedRecord, parseJson } from "@headgate/shared";
import type { Db } from "../platform/index.ts";
import { inPortions, thenPause } from "../platform/pauses.ts";

export type Records = Map<string, ManagedRecord>;

/** The embedded database answers nobody else during a statement, so one reads only so many tenants, of at most this size. */
const TENANTS_AT_ONCE = 4;
const MOST_BYTES_AT_ONCE = 2 * 1024 * 1024;

const byAddress = (records: ManagedRecord[]): Records =>
  new Map(records.map((record) => [record.definition.address, record]));

/** Leaves out the tenants that have too much to read while others wait. */
export async function readRecords(db: Db, ids: string[]): Promise<Map<string, Records>> {
  const records = new Map<string, Records>();
  for (let at = 0; at < ids.length; at += TENANTS_AT_ONCE) {
    const rows = await db.$queryRaw<{ id: string; bodies: string | null }[]>`
      SELECT id::text, (SELECT string_agg(body, ',') FROM managed_records WHERE tenant_id = asked.id) AS bodies
      FROM unnest(${ids.slice(at, at + TENANTS_AT_ONCE)}::uuid[]) AS asked (id)
      WHERE (SELECT coalesce(sum(octet_length(body)), 0) FROM managed_records WHERE tenant_id = asked.id) <= ${MOST_BYTES_AT_ONCE}`;
    for (const { id, bodies } of rows) records.set(id, byAddress(parseJson(`[${bodies ?? ""}]`)));
  }
  return records;
}

/** The revision is read first, so records that a run changes meanwhile are read again next time. */
export async function readManyRecords(db: Db, tenantId: string): Promise<{ revision: number; records: Records }> {
  const turn = await db.turn.findUnique({ where: { tenantId } });
  const [{ sizes } = { sizes: "[]" }] = await db.$queryRaw<{ sizes: string }[]>`
    SELECT coalesce(json_agg(json_build_object('key', address, 'bytes', octet_length(body))), '[]')::text AS sizes
    FROM managed_records WHERE tenant_id = ${tenantId}::uuid`;
  const records = await inPortions(JSON.parse(sizes), async (addresses) => {
    const [row] = await db.$queryRaw<{ bodies: string | null }[]>`
      SELECT string_agg(body, ',') AS bodies FROM managed_records
      WHERE tenant_id = ${tenantId}::uuid AND address = ANY(${addresses}::text[])`;
    return thenPause(() => parseJson<ManagedRecord[]>(`[${row?.bodies ?? ""}]`));
  });
  return { revision: turn?.recordsRevision ?? 0, records: byAddress(records) };
}
