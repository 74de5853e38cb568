import { z } from "zod";
import { invalidAt } from "./problem.ts";

export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  cursor: z.string().max(2000).optional().describe("The nextCursor of the page before."),
});

export function pageSchema<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

/** The query and the answer of a route that lists `item`. `filters` are its other query parameters. */
export function listOf<Item extends z.ZodType, Filters extends z.ZodRawShape = Record<never, never>>(
  item: Item,
  filters = {} as Filters,
) {
  return { querystring: pageQuery.extend(filters), response: { 200: pageSchema(item) } };
}

/** The key of the last row of the page before. `shape` is what such a key looks like. */
export function cursorKey(cursor: string | undefined, shape = /^/): string | undefined {
  if (!cursor) return undefined;
  const key = Buffer.from(cursor, "base64url").toString();
  if (toCursor(key) === cursor && shape.test(key)) return key;
  throw invalidAt("/cursor", "This is not a nextCursor that this list gave.", "query");
}

/** Takes up to `limit + 1` rows: the one too many shows that there is another page. */
export function toPage<Row, Item = Row>(
  rows: Row[],
  limit: number,
  keyOf: (row: Row) => string,
  toItem = (row: Row) => row as unknown as Item,
) {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map((row) => toItem(row)), nextCursor: last ? toCursor(keyOf(last)) : null };
}

/** Prisma's arguments for a page of rows with `createdAt` and a UUID. `timeKey` is their key. */
export function newestFirst({ limit, cursor }: z.infer<typeof pageQuery>) {
  const [time, id] = cursorKey(cursor, /^\d{1,14} [\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/)?.split(" ") ?? [];
  const createdAt = new Date(Number(time));
  return {
    where: id ? { OR: [{ createdAt: { lt: createdAt } }, { createdAt, id: { lt: id } }] } : {},
    orderBy: [{ createdAt: "desc" as const }, { id: "desc" as const }],
    take: limit + 1,
  };
}

export function timeKey({ createdAt, id }: { createdAt: Date; id: string }): string {
  return `${createdAt.getTime()} ${id}`;
}

export function toCursor(key: string): string {
  return Buffer.from(key).toString("base64url");
}
