import { type AuditEntry, type Grant, parseJson, reaches } from "@headgate/shared";
import { z } from "zod";
import { spellingsOf } from "../../access/index.ts";
import type { Db, Prisma, rows } from "../../platform/index.ts";

export const ENTRY_ID = /^\d{1,18}$/;

/** A list leaves out a longer `before` and `after`, so that a page stays small. */
const LONGEST_LISTED = 16_384;

const instant = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], {
    error: "Expected a date, such as 2030-01-31, or an RFC 3339 time.",
  })
  .optional();

export const filterSchema = z.object({
  tenant: z.string().optional(),
  actor: z
    .string()
    .optional()
    .describe("A token's name, or an email address, which also finds what that user's tokens did."),
  action: z.string().optional().describe("Such as manifest.update, or manifest for all of them."),
  target: z.string().optional(),
  since: instant.describe("At or after this time; a date is its midnight in UTC."),
  until: instant.describe("Before this time."),
});

type Where = Prisma.AuditEntryWhereInput;

/** The entries that match `filter`, of those that `reader` may see. */
export async function entryFilter(db: Db, reader: Grant, filter: z.infer<typeof filterSchema>): Promise<Where> {
  const { tenant, actor, action, target, since, until } = filter;
  return {
    tenant: tenant || undefined,
    target: target || undefined,
    at: { gte: since && new Date(since), lt: until && new Date(until) },
    OR: action ? [{ action }, { action: { startsWith: `${action.replace(/[\\%_]/g, "\\$&")}.` } }] : undefined,
    AND: [await visibleTo(db, reader), actor ? await doneBy(db, actor) : {}],
  };
}

async function doneBy(db: Db, actor: string): Promise<Where> {
  if (!actor.includes("@") || actor.startsWith("token:")) return { actor };
  const email = { in: spellingsOf(actor) };
  // A user who has been deleted is known from their own entries.
  const own = { actor: email, tokenId: null };
  const earlier = await db.auditEntry.groupBy({ by: ["person"], where: own });
  const users = await db.user.findMany({ where: { email }, select: { id: true } });
  const people = [...users.map(({ id }) => `user:${id}`), ...earlier.flatMap(({ person }) => person ?? [])];
  return { OR: [own, { person: { in: people } }] };
}

async function visibleTo(db: Db, reader: Grant): Promise<Where> {
  if (reaches(reader, "owner")) return {};
  const shared = ["settings.", "blueprint.", "policy."].map((startsWith) => ({ action: { startsWith } }));
  if (!reader.tenants) return { OR: [...shared, { tenant: { not: null } }] };
  // An earlier tenant with the same slug was another tenant.
  const tenant = { in: [...reader.tenants] };
  const ends = await db.auditEntry.findMany({
    where: { tenant, action: "tenant.delete" },
    select: { id: true, tenant: true },
  });
  return { OR: [...shared, { tenant, NOT: ends.map((end) => ({ tenant: end.tenant, id: { lte: end.id } })) }] };
}

/** Newest first, starting below the id `below`. */
export async function listEntries(db: Db, where: Where, take: number, below?: string): Promise<AuditEntry[]> {
  const heads = await db.auditEntry.findMany({
    where: { ...where, id: { lt: below ? BigInt(below) : undefined } },
    omit: { before: true, after: true },
    orderBy: { id: "desc" },
    take,
  });
  const short = await db.$queryRaw<Pick<rows.AuditEntry, "id" | "before" | "after">[]>`
    SELECT id, before, after FROM audit_entries
    WHERE id = ANY(${heads.map(({ id }) => String(id))}::bigint[])
      AND coalesce(octet_length(before), 0) + coalesce(octet_length(after), 0) <= ${LONGEST_LISTED}`;
  const bodies = new Map(short.map((body) => [body.id, body]));
  const emails = await emailsOf(db, heads);
  return heads.map((head) => ({
    ...toEntry({ ...head, before: null, after: null, ...bodies.get(head.id) }, emails),
    truncated: !bodies.has(head.id),
  }));
}

export async function readEntry(db: Db, where: Where, id: string): Promise<AuditEntry | undefined> {
  const row = await db.auditEntry.findFirst({ where: { ...where, id: BigInt(id) } });
  return row ? toEntry(row, await emailsOf(db, [row])) : undefined;
}

/** Whole entries, newest first, with only a few in memory at a time. */
export async function* everyEntry(db: Db, where: Where): AsyncGenerator<AuditEntry> {
  let page = await listEntries(db, where, 500);
  while (page.length > 0) {
    for (const entry of page) yield (entry.truncated && (await readEntry(db, {}, entry.id))) || entry;
    page = await listEntries(db, where, 500, page.at(-1)?.id);
  }
}

/** By `person`. */
async function emailsOf(db: Db, entries: { person: string | null }[]): Promise<Map<string | null, string>> {
  const ids = new Set(
    entries.flatMap(({ person }) => (person?.startsWith("user:") ? person.slice("user:".length) : [])),
  );
  const users = await db.user.findMany({ where: { id: { in: [...ids] } }, select: { id: true, email: true } });
  return new Map(users.map(({ id, email }) => [`user:${id}`, email]));
}

function toEntry({ id, at, before, after, ...row }: rows.AuditEntry, emails: Map<string | null, string>): AuditEntry {
  const sides = { before: parseJson(before ?? "null"), after: parseJson(after ?? "null") };
  return {
    id: String(id),
    at: at.toISOString(),
    ...row,
    user: emails.get(row.person) ?? null,
    ...sides,
    truncated: false,
  };
}
