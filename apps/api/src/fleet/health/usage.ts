import type { UsageDay, Use } from "@headgate/shared";
import type { Actor } from "../../access/index.ts";
import { type Db, Prisma } from "../../platform/index.ts";

export type NewUsage = Use & { id: string; slug: string; at: number };

export const dayOf = (at: number) => new Date(at).toISOString().slice(0, 10);

export function addingUsage(usage: NewUsage[]): Prisma.Sql {
  const given = JSON.stringify(usage.map((each) => ({ ...each, day: dayOf(each.at) })));
  return Prisma.sql`
    INSERT INTO usage_days AS u (tenant_id, day, slug, byte_ms, ms, peak_bytes, messages, streams, consumers)
    SELECT id, day, slug, bytes * ms, ms, bytes, least(messages, 1e15), streams, consumers
    FROM json_to_recordset(${given}::json) AS given (id uuid, day date, slug text, bytes float8, ms float8, messages float8, streams int, consumers int)
    ON CONFLICT (tenant_id, day) DO UPDATE SET byte_ms = u.byte_ms + excluded.byte_ms, ms = u.ms + excluded.ms,
      peak_bytes = greatest(u.peak_bytes, excluded.peak_bytes), messages = u.messages + excluded.messages,
      streams = greatest(u.streams, excluded.streams), consumers = greatest(u.consumers, excluded.consumers)`;
}

export interface UsageFilter {
  /** Days. `until` is the first that is left out. */
  since: string;
  until: string;
  tenant?: string;
}

export type UsageRow = UsageDay & { id: string };

export const usageKey = ({ day, tenant, id }: UsageRow) => `${day} ${tenant} ${id}`;

/** By day, then tenant. A deleted tenant's slug may be another's by now, so its days are not for a limited login. */
export function listUsage(db: Db, actor: Actor, filter: UsageFilter, take: number, after = ""): Promise<UsageRow[]> {
  const [day = filter.since, slug = "", id = ""] = after ? after.split(" ") : [];
  return db.$queryRaw<UsageRow[]>`
    SELECT u.tenant_id::text AS id, u.slug AS tenant, to_char(day, 'YYYY-MM-DD') AS day, round(byte_ms / ms) AS "meanBytes",
      peak_bytes::float8 AS "peakBytes", messages::float8, streams, consumers, t.id IS NULL AS deleted
    FROM usage_days u LEFT JOIN tenants t ON t.id = u.tenant_id
    WHERE day >= ${filter.since}::date AND day >= ${day}::date AND day < ${filter.until}::date
      AND (day, u.slug, u.tenant_id::text) > (${day}::date, ${slug}, ${id})
      AND (${actor.tenants === null} OR t.slug = ANY(${actor.tenants ?? []}::text[]))
      AND (${filter.tenant === undefined} OR u.slug = ${filter.tenant ?? ""})
    ORDER BY u.day, u.slug, u.tenant_id::text LIMIT ${take}`;
}
