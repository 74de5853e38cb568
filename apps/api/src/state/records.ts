// Reads managed records. One value for many records costs the driver far less than a row for each.
import { type ManagedRecord, parseJson } from "@headgate/shared";
import { type Db, inPortions, PORTION_BYTES, portionsOf, thenPause } from "../platform/index.ts";

type Records = Map<string, ManagedRecord>;

/** The embedded database answers nobody else during a statement, so one reads about this much. */
const BATCH_BYTES = 256 * 1024;

const byAddress = (records: ManagedRecord[]): Records =>
  new Map(records.map((record) => [record.definition.address, record]));

/** Leaves out a tenant with too much to read while others wait, unless it is `alone`. */
export async function readRecords(db: Db, ids: string[], alone: boolean): Promise<Map<string, Records>> {
  const records = new Map<string, Records>();
  if (ids.length === 0) return records;
  const sized = await db.$queryRaw<{ key: string; bytes: number }[]>`
    SELECT id::text AS key, (SELECT coalesce(sum(octet_length(body)), 0)::float FROM managed_records WHERE tenant_id = asked.id) AS bytes
    FROM unnest(${ids}::uuid[]) AS asked (id)`;
  for (const { key, bytes } of sized) if (bytes === 0) records.set(key, new Map());
  const read = (some: string[]) => db.$queryRaw<{ id: string; bodies: string | null }[]>`
    SELECT id::text, (SELECT string_agg(body, ',') FROM managed_records WHERE tenant_id = asked.id) AS bodies
    FROM unnest(${some}::uuid[]) AS asked (id)`;
  const short = sized.filter(({ bytes }) => bytes > 0 && bytes <= PORTION_BYTES);
  for (const some of portionsOf(short, BATCH_BYTES))
    for (const { id, bodies } of await read(some)) records.set(id, byAddress(parseJson(`[${bodies ?? ""}]`)));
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
