// Reads managed records. One value for many records costs the driver far less than a row for each.
import { type ManagedRecord, parseJson } from "@headgate/shared";
import { type Db, inPortions, PORTION_BYTES, thenPause } from "../platform/index.ts";

type Records = Map<string, ManagedRecord>;

/** The embedded database answers nobody else during a statement, so one reads only so many tenants. */
const TENANTS_AT_ONCE = 4;

const byAddress = (records: ManagedRecord[]): Records =>
  new Map(records.map((record) => [record.definition.address, record]));

/** Leaves out a tenant with too much to read while others wait, unless it is `alone`. */
export async function readRecords(db: Db, ids: string[], alone: boolean): Promise<Map<string, Records>> {
  const records = new Map<string, Records>();
  for (let at = 0; at < ids.length; at += TENANTS_AT_ONCE) {
    const rows = await db.$queryRaw<{ id: string; bodies: string | null }[]>`
      SELECT id::text, (SELECT string_agg(body, ',') FROM managed_records WHERE tenant_id = asked.id) AS bodies
      FROM unnest(${ids.slice(at, at + TENANTS_AT_ONCE)}::uuid[]) AS asked (id)
      WHERE (SELECT coalesce(sum(octet_length(body)), 0) FROM managed_records WHERE tenant_id = asked.id) <= ${PORTION_BYTES}`;
    for (const { id, bodies } of rows) records.set(id, byAddress(parseJson(`[${bodies ?? ""}]`)));
  }
  for (const id of alone ? ids : []) if (!records.has(id)) records.set(id, await readInPortions(db, id));
  return records;
}

async function readInPortions(db: Db, tenantId: string): Promise<Records> {
  const [{ sizes } = { sizes: "[]" }] = await db.$queryRaw<{ sizes: string }[]>`
    SELECT coalesce(json_agg(json_build_object('key', address, 'bytes', octet_length(body))), '[]')::text AS sizes
    FROM managed_records WHERE tenant_id = ${tenantId}::uuid`;
  const records = await inPortions(JSON.parse(sizes), async (addresses) => {
    const [row] = await db.$queryRaw<{ bodies: string | null }[]>`
      SELECT string_agg(body, ',') AS bodies FROM managed_records
      WHERE tenant_id = ${tenantId}::uuid AND address = ANY(${addresses}::text[])`;
    return thenPause(() => parseJson<ManagedRecord[]>(`[${row?.bodies ?? ""}]`));
  });
  return byAddress(records);
}
