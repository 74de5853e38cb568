// A document's history is its entries in the audit log, which every save writes in its own transaction.
import {
  type DocumentRevision,
  documentNameSchema,
  documentRevisionSchema,
  type JsonObject,
  parseJson,
  stringifyJson,
} from "@headgate/shared";
import { z } from "zod";
import { findTenant, tenantParams } from "../../documents/tenants/index.ts";
import { type Api, cursorKey, listOf, routeGroup, runYamlTask, toPage } from "../../http/index.ts";
import type { Db, Platform } from "../../platform/index.ts";
import { ENTRY_ID } from "./entries.ts";

const ACTIONS = ["create", "update", "delete"] as const;
/** A page ends early once its texts are this long. */
const PAGE_CHARACTERS = 2 * 1024 * 1024;

const named = { name: documentNameSchema };
const DOCUMENTS = [
  { kind: "settings", path: "/settings", title: "Settings", params: z.object({}) },
  { kind: "blueprint", path: "/blueprints/:name", title: "Blueprint", params: z.object(named) },
  { kind: "policy", path: "/policies/:name", title: "Policy", params: z.object(named) },
  { kind: "tenant", path: "/tenants/:slug", title: "Tenant", params: tenantParams },
  { kind: "manifest", path: "/tenants/:slug/manifests/:name", title: "Manifest", params: tenantParams.extend(named) },
  {
    kind: "connection",
    path: "/tenants/:slug/connections/:name",
    title: "Connection",
    params: tenantParams.extend(named),
  },
];

export function revisionRoutes(api: Api, { db }: Platform): void {
  const routes = routeGroup(api, "Audit");
  for (const { kind, path, title, params: schema } of DOCUMENTS)
    routes.get(`${path}/revisions`, {
      access: "viewer",
      operationId: `list${title}Revisions`,
      summary: `List the saved versions of the ${kind}, newest first`,
      description: "To go back to one, draft or save its text.",
      params: schema as z.ZodType<{ slug?: string; name?: string }>,
      ...listOf(documentRevisionSchema),
      async handler({ actor, params: { slug, name = slug }, query: { limit, cursor } }) {
        if (slug) await findTenant(db, actor, slug);
        const below = cursorKey(cursor, ENTRY_ID);
        const entries = await db.auditEntry.findMany({
          where: {
            tenant: slug ?? null,
            target: name ? `${kind}/${name}` : kind,
            action: { in: ACTIONS.map((action) => `${kind}.${action}`) },
            id: { lt: below ? BigInt(below) : undefined, gt: slug ? await endOfNamesake(db, slug) : undefined },
          },
          select: { id: true },
          orderBy: { id: "desc" },
          take: limit + 1,
        });
        const items: DocumentRevision[] = [];
        for (let room = PAGE_CHARACTERS; room > 0 && items.length < Math.min(limit, entries.length); ) {
          const revision = await revisionOf(db, kind, entries[items.length]?.id);
          items.push(revision);
          room -= revision.text.length + revision.previous.length;
        }
        return { items, nextCursor: toPage(entries, items.length, ({ id }) => String(id)).nextCursor };
      },
    });
}

/** An earlier tenant with the same slug was another tenant. */
async function endOfNamesake(db: Db, tenant: string): Promise<bigint | undefined> {
  const { _max } = await db.auditEntry.aggregate({ where: { tenant, action: "tenant.delete" }, _max: { id: true } });
  return _max.id ?? undefined;
}

async function revisionOf(db: Db, kind: string, id: bigint | undefined): Promise<DocumentRevision> {
  const { action, at, actor, ref, before, after } = await db.auditEntry.findUniqueOrThrow({ where: { id } });
  return {
    id: String(id),
    action: action.slice(kind.length + 1) as DocumentRevision["action"],
    at: at.toISOString(),
    author: actor,
    ref,
    text: await textOf(kind, after),
    previous: await textOf(kind, before),
  };
}

async function textOf(kind: string, logged: string | null): Promise<string> {
  if (logged === null) return "";
  if (logged.startsWith('"')) return parseJson<string>(logged);
  if (kind !== "connection") return runYamlTask("print", logged);
  // The log has a profile as the API answers it.
  const { name, pending, secrets, updatedAt, ...written } = parseJson<JsonObject>(logged);
  return runYamlTask("print", stringifyJson(written));
}
