import {
  documentAt,
  folderFileSchema,
  folderOriginSchema,
  folderPartSchema,
  listSome,
  locatedAt,
  reaches,
  slugSchema,
} from "@headgate/shared";
import { z } from "zod";
import { authorizeAllTenants } from "../../access/index.ts";
import { hold, remember } from "../../documents/folder/index.ts";
import { pinnedDocuments } from "../../documents/revisions/index.ts";
import { findTenant } from "../../documents/tenants/index.ts";
import { type Api, cursorKey, Problem, pageSchema, routeGroup, toPage } from "../../http/index.ts";
import type { Services } from "../../state/index.ts";
import { filesOf, sharedDocuments, tenantDocuments } from "./export.ts";

const TENANTS_A_PAGE = 200;
const PART_MS = 15 * 60_000;

export function folderRoutes(api: Api, services: Services): void {
  const routes = routeGroup(api, "Folder");
  const { platform } = services;
  const { db } = platform;

  routes.post("/folder/export", {
    access: "viewer",
    operationId: "exportFolder",
    summary: "Write the installation's documents as a folder's files, with no secret",
    description:
      "It needs a login for all tenants. Where no folder has given a document yet, a planner's export is what later changes are told from.",
    body: z.strictObject({ cursor: z.string().max(200).optional().describe("The nextCursor of the page before.") }),
    response: { 200: pageSchema(folderFileSchema) },
    async handler({ actor, body: { cursor } }) {
      authorizeAllTenants(actor, "Exporting the folder");
      const drafted = await pinnedDocuments(db);
      if (drafted.length > 0) {
        const detail = `Some tenants follow a draft of ${listSome(drafted)} that is not saved, so an export would take them back. Finish or undo its rollout first; headgate fleet status names them.`;
        throw new Problem(409, "conflict", detail);
      }
      const where = { slug: { gt: cursorKey(cursor) } };
      const rows = await db.tenant.findMany({
        where,
        select: { id: true, slug: true },
        orderBy: { slug: "asc" },
        take: TENANTS_A_PAGE + 1,
      });
      const { items, nextCursor } = toPage(rows, TENANTS_A_PAGE, ({ slug }) => slug);
      const states = await Promise.all(items.map(({ id }) => services.states.load(id)));
      const shared = cursor ? [] : await sharedDocuments(services);
      const files = await filesOf(services, [
        ...shared,
        ...states.flatMap((state) => (state ? tenantDocuments(state) : [])),
      ]);
      if (reaches(actor, "planner")) await remember(db, files);
      return { items: files.map(({ path, text }) => ({ path, text })), nextCursor };
    },
  });

  routes.post("/folder/parts", {
    access: "planner",
    operationId: "addFolderPart",
    summary: "Send a part of a folder that is too large for one request",
    description: "Name its id in the folder of POST /fleet/plans, within 15 minutes. It needs a login for all tenants.",
    body: folderPartSchema,
    response: { 201: z.object({ id: z.string() }) },
    async handler({ actor, body }, reply) {
      authorizeAllTenants(actor, "Planning a folder");
      reply.code(201);
      return { id: await hold(platform, { ...body, person: actor.person }, PART_MS) };
    },
  });

  routes.get("/folder/origins", {
    access: "viewer",
    operationId: "listFolderOrigins",
    summary: "List the documents that come from a folder, each with its ref",
    querystring: z.object({ tenant: slugSchema.optional().describe("Its documents. Left out, the shared ones.") }),
    response: { 200: z.object({ items: z.array(folderOriginSchema) }) },
    async handler({ actor, query: { tenant } }) {
      const where = { tenantId: tenant ? (await findTenant(db, actor, tenant)).id : null, appliedAt: { not: null } };
      const rows = await db.folderFile.findMany({
        where,
        select: { path: true, ref: true, appliedAt: true },
        orderBy: { path: "asc" },
      });
      const items = rows.flatMap(({ path, ref, appliedAt }) => {
        const named = documentAt(path);
        return typeof named === "string" || !appliedAt
          ? []
          : { ...locatedAt(named), ref, appliedAt: appliedAt.toISOString() };
      });
      return { items };
    },
  });
}
