import { Readable } from "node:stream";
import { type AuditEntry, auditEntrySchema, stringifyJson } from "@headgate/shared";
import { z } from "zod";
import {
  type Api,
  CSV_TYPE,
  csvHead,
  csvRows,
  cursorKey,
  listOf,
  notFound,
  routeGroup,
  toPage,
} from "../../http/index.ts";
import type { Platform } from "../../platform/index.ts";
import { ENTRY_ID, entryFilter, everyEntry, filterSchema, listEntries, readEntry } from "./entries.ts";

const COLUMNS = [
  "id",
  "at",
  "actor",
  "action",
  "tenant",
  "target",
  "detail",
  "before",
  "after",
  "address",
  "requestId",
  "person",
  "tokenId",
] as const;

const FORMATS = {
  csv: {
    type: CSV_TYPE,
    async *write(entries: AsyncIterable<AuditEntry>) {
      yield csvHead(COLUMNS);
      for await (const entry of entries) {
        const cells = COLUMNS.map((column) => entry[column]);
        const row = cells.map((cell) => (cell && typeof cell === "object" ? stringifyJson(cell) : cell));
        yield csvRows([row]);
      }
    },
  },
  jsonl: {
    type: "application/x-ndjson",
    async *write(entries: AsyncIterable<AuditEntry>) {
      for await (const entry of entries) yield `${stringifyJson(entry)}\n`;
    },
  },
};

export function auditRoutes(api: Api, { db }: Platform): void {
  const routes = routeGroup(api, "Audit");
  routes.get("/audit", {
    access: "viewer",
    operationId: "listAudit",
    summary: "List the audit log, newest first",
    description: "Entries about users, tokens and sessions are shown only to an admin for all tenants.",
    ...listOf(auditEntrySchema, filterSchema.shape),
    async handler({ actor, query }) {
      const where = await entryFilter(db, actor, query);
      const entries = await listEntries(db, where, query.limit + 1, cursorKey(query.cursor, ENTRY_ID));
      return toPage(entries, query.limit, (entry) => entry.id);
    },
  });

  routes.get("/audit/export", {
    access: "viewer",
    operationId: "exportAudit",
    summary: "Download the audit log as CSV or JSON lines",
    querystring: filterSchema.extend({ format: z.enum(["csv", "jsonl"]).default("csv") }),
    produces: ["text/csv", "application/x-ndjson"],
    response: { 200: z.unknown() },
    async handler({ actor, query }, reply) {
      const { type, write } = FORMATS[query.format];
      const entries = everyEntry(db, await entryFilter(db, actor, query));
      reply.type(type).header("content-disposition", `attachment; filename="headgate-audit.${query.format}"`);
      return reply.send(Readable.from(write(entries), { objectMode: false }));
    },
  });

  routes.get("/audit/:id", {
    access: "viewer",
    operationId: "getAuditEntry",
    summary: "Read one entry, however large",
    params: z.object({ id: z.string().regex(ENTRY_ID, "An entry's id is a number.") }),
    response: { 200: auditEntrySchema },
    async handler({ actor, params }) {
      const entry = await readEntry(db, await entryFilter(db, actor, {}), params.id);
      if (!entry) throw notFound("There is no such entry.");
      return entry;
    },
  });
}
