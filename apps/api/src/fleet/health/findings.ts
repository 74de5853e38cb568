import { HEALTH_CODES, type HealthCode, type HealthFinding, type Severity } from "@headgate/shared";
import { type Db, Prisma } from "../../platform/index.ts";

export interface FindingFilter {
  /** null for all. */
  slugs: readonly string[] | null;
  code?: HealthCode;
  severity?: Severity;
  /** Silenced ones too. */
  silenced?: boolean;
}

/** Lower is worse. */
const RANK = Prisma.sql`(CASE f.severity WHEN 'critical' THEN 0 ELSE 100 END + array_position(${[...HEALTH_CODES]}::text[], f.code))`;

const COLUMNS = Prisma.sql`${RANK} AS rank, t.slug AS tenant, f.address, f.code, f.severity, f.detail, f.remedy,
  (extract(epoch FROM f.since) * 1000)::float8 AS since, (extract(epoch FROM s.until) * 1000)::float8 AS until`;

function matching({ slugs, code, severity, silenced = false }: FindingFilter): Prisma.Sql {
  return Prisma.sql`
    FROM health_findings f JOIN tenants t ON t.id = f.tenant_id
      LEFT JOIN health_silences s ON (s.tenant_id, s.address, s.code) = (f.tenant_id, f.address, f.code) AND s.until > now()
    WHERE (${slugs === null} OR t.slug = ANY(${slugs ?? []}::text[])) AND (${silenced} OR s.until IS NULL)
      AND f.code = coalesce(${code ?? null}, f.code) AND f.severity = coalesce(${severity ?? null}, f.severity)`;
}

type FindingRow = Omit<HealthFinding, "since" | "silencedUntil"> & {
  rank: number;
  since: number;
  until: number | null;
};

export const FINDING_CURSOR = /^\d{1,3} [\w-]+ [^\0]+$/;
export const findingCursor = ({ rank, tenant, address }: FindingRow) => `${rank} ${tenant} ${address}`;

/** Worst first. */
export async function listFindings(db: Db, filter: FindingFilter, take: number, after = "0"): Promise<FindingRow[]> {
  const [rank, slug = "", ...address] = after.split(" ");
  // As one JSON text, ten thousand rows take a fraction of the time.
  const [all] = await db.$queryRaw<{ text: string | null }[]>`
    SELECT json_agg(page)::text AS text FROM (
      SELECT ${COLUMNS}
      ${matching(filter)} AND (${RANK}, t.slug, f.address) > (${Number(rank)}::int, ${slug}, ${address.join(" ")})
      ORDER BY 1, 2, 3 LIMIT ${take}) page`;
  return JSON.parse(all?.text ?? "[]");
}

export function toFinding({ rank: _, since, until, ...row }: FindingRow): HealthFinding {
  return {
    ...row,
    since: new Date(since).toISOString(),
    silencedUntil: until === null ? undefined : new Date(until).toISOString(),
  };
}

export function countFindings(db: Db, slugs: FindingFilter["slugs"]) {
  return db.$queryRaw<{ tenant: string; code: string; severity: string; count: number }[]>`
    SELECT t.slug AS tenant, f.code, f.severity, count(*)::int ${matching({ slugs })} GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`;
}

/** Each tenant's worst finding, and how many it has. */
export async function worstFindings(db: Db, slugs: string[]) {
  const rows = await db.$queryRaw<(FindingRow & { count: number })[]>`
    SELECT DISTINCT ON (t.slug) ${COLUMNS}, (count(*) OVER (PARTITION BY t.slug))::int AS count
    ${matching({ slugs })} ORDER BY t.slug, rank, f.address`;
  return new Map(rows.map(({ count, ...worst }) => [worst.tenant, { count, worst: toFinding(worst) }]));
}
