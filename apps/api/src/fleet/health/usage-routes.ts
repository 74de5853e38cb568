import { Readable } from "node:stream";
import { DAY_MS, slugSchema, usageDaySchema } from "@headgate/shared";
import { z } from "zod";
import { canSee } from "../../access/index.ts";
import {
  type Api,
  CSV_TYPE,
  csvHead,
  csvRows,
  cursorKey,
  invalidAt,
  pageQuery,
  pageSchema,
  routeGroup,
  toPage,
} from "../../http/index.ts";
import type { Services } from "../../state/index.ts";
import type { DriftChecks } from "../checks.ts";
import { refreshTenants } from "../freshness.ts";
import { dayOf, listUsage, type UsageRow, usageKey } from "./usage.ts";

const COLUMNS = ["tenant", "day", "meanBytes", "peakBytes", "messages", "streams", "consumers", "deleted"] as const;
const ROWS_PER_READ = 5000;
const CURSOR = /^[2-9]\d{3}-\d\d-\d\d [\w-]+ [\da-f-]{36}$/;

const instant = z
  .union([z.iso.date(), z.iso.datetime({ offset: true })], { error: "Expected a date, such as 2030-01-31." })
  .optional();

/** The days that the time between `since` and `until` touches. */
function daysOf(since: string | undefined, until: string | undefined) {
  const within = (text: string) => Math.min(Math.max(Date.parse(text), 0), Date.UTC(9999, 0));
  const to = until ? within(until) : Date.now();
  const from = within(since ?? `${dayOf(Math.max(0, to - 1)).slice(0, 7)}-01`);
  if (until && from >= to)
    throw invalidAt("/until", "until is the first day that is left out, so it must come after since.", "query");
  return { since: dayOf(from), until: dayOf(to + DAY_MS - 1) };
}

export function usageRoutes(api: Api, services: Services, checks: DriftChecks): void {
  const { db } = services.platform;

  routeGroup(api, "Health").get("/fleet/usage", {
    access: "viewer",
    operationId: "getFleetUsage",
    summary: "List what each tenant stored and took in, by day",
    description:
      "A day on which no check reached a tenant's servers has no row. The CSV is whole, and takes no cursor.",
    querystring: pageQuery.extend({
      limit: z.coerce.number().int().min(1).max(10_000).default(1000),
      since: instant.describe("The first day, in UTC. The default is the start of the month."),
      until: instant.describe("The first day that is left out. The default is tomorrow."),
      tenant: slugSchema.optional(),
      format: z.enum(["json", "csv"]).default("json"),
    }),
    response: {
      200: {
        description: "The days, and within each its tenants.",
        content: { "application/json": { schema: pageSchema(usageDaySchema) }, "text/csv": { schema: z.unknown() } },
      },
    },
    async handler({ actor, query: { limit, cursor, tenant, format, since, until } }, reply) {
      const filter = { ...daysOf(since, until), tenant };
      const after = cursorKey(cursor, CURSOR);
      if (after && !z.iso.date().safeParse(after.slice(0, 10)).success)
        throw invalidAt("/cursor", "This is not a nextCursor that this list gave.", "query");
      if (!after && filter.until > dayOf(Date.now()))
        await refreshTenants(services, checks, tenant ? [tenant].filter((slug) => canSee(actor, slug)) : actor.tenants);
      if (format === "json")
        return toPage(
          await listUsage(db, actor, filter, limit + 1, after),
          limit,
          usageKey,
          ({ id: _, ...day }) => day,
        );

      async function* lines() {
        yield csvHead(COLUMNS);
        for (let rows: UsageRow[] = [], last: UsageRow | undefined; !last || rows.length === ROWS_PER_READ; ) {
          rows = await listUsage(db, actor, filter, ROWS_PER_READ, last && usageKey(last));
          last = rows.at(-1);
          if (!last) return;
          yield csvRows(rows.map((row) => COLUMNS.map((column) => String(row[column]))));
        }
      }
      reply.type(CSV_TYPE).header("content-disposition", `attachment; filename="headgate-usage-${filter.since}.csv"`);
      return reply.send(Readable.from(lines(), { objectMode: false }));
    },
  });
}
