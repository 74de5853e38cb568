import {
  checked,
  checkWith,
  type Documents,
  isObject,
  parseTenant,
  quote,
  slugSchema,
  type Tenant,
  tenantSchema,
} from "@headgate/shared";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { type SaveGuard, visibleSlugs } from "../../access/index.ts";
import {
  type Api,
  checkedByHandler,
  checkPreconditions,
  cursorKey,
  documentRoutes,
  invalidAt,
  listOf,
  Problem,
  requestedDocument,
  routeGroup,
  setEtag,
  toPage,
  valid,
  writeDocument,
} from "../../http/index.ts";
import type { Platform } from "../../platform/index.ts";
import {
  deleteTenant,
  findTenant,
  lockTenant,
  type RemoveSlug,
  saveTenant,
  type TenantRow,
  tenantBody,
} from "./service.ts";

export const tenantParams = z.object({ slug: slugSchema });

const READ_ONLY = ["slug", "createdAt", "updatedAt"];
const answer = tenantSchema
  .extend({ slug: z.string(), name: z.string(), createdAt: z.iso.datetime(), updatedAt: z.iso.datetime() })
  .meta({ id: "Tenant" });

export function tenantRoutes(api: Api, { db }: Platform, guard: SaveGuard, removeSlug: RemoveSlug): void {
  const routes = routeGroup(api, "Tenants");
  routes.get("/tenants", {
    access: "viewer",
    operationId: "listTenants",
    summary: "List the tenants, by slug",
    ...listOf(answer, { search: z.string().max(200).optional().describe("Part of a slug or name.") }),
    async handler({ actor, query: { limit, cursor, search } }) {
      const part = { contains: search?.trim().replace(/[\\%_]/g, "\\$&") ?? "", mode: "insensitive" } as const;
      const rows = await db.tenant.findMany({
        where: { slug: { ...visibleSlugs(actor), gt: cursorKey(cursor) }, OR: [{ slug: part }, { name: part }] },
        orderBy: { slug: "asc" },
        take: limit + 1,
      });
      return toPage(rows, limit, (row) => row.slug, toAnswer);
    },
  });

  routes.post("/tenants", {
    access: "owner",
    operationId: "createTenant",
    summary: "Create a tenant that does not exist yet",
    body: checkedByHandler(tenantSchema.extend(tenantParams.shape)),
    response: { 201: answer },
    async handler(request, reply) {
      const named = checkWith(tenantParams, request.body);
      const parsed = parseTenant(requestedDocument(request, undefined, READ_ONLY));
      const issues = [named, parsed].flatMap((result) => (result.ok ? [] : result.issues));
      valid(checked(null, issues));
      const { slug } = valid(named);
      const saved = await db.$transaction(async (tx) => {
        await lockTenant(tx, slug);
        if (await tx.tenant.count({ where: { slug } })) {
          throw new Problem(409, "exists", `The tenant ${quote(slug)} exists already. Change it with PUT or PATCH.`);
        }
        return saveTenant(tx, request.actor, slug, valid(parsed));
      });
      setEtag(reply.code(201).header("location", `${api.prefix}/tenants/${slug}`), saved.etag);
      return toAnswer(saved);
    },
  });

  documentRoutes(routes, {
    id: "Tenant",
    noun: "a tenant",
    url: "/tenants/:slug",
    params: tenantParams,
    input: tenantSchema,
    answer,
    read: {
      access: "viewer",
      async handler({ actor, params }, reply) {
        const row = await findTenant(db, actor, params.slug);
        setEtag(reply, row.etag);
        return toAnswer(row);
      },
    },
    write: {
      access: "operator",
      ownManifests: true,
      description:
        "An operator may change variables and defaultLabels. Creating one, or changing its tags, needs an admin for all tenants.",
      async handler(request, reply) {
        const { slug } = request.params;
        const change = async (documents: Documents) => ({
          ...documents,
          tenant: requestedTenant(request, slug, await findTenant(db, request.actor, slug)),
        });
        const saved = await guard(request.actor, slug, change, (lock) =>
          writeDocument(db, reply, {
            lock,
            read: (tx) => tx.tenant.findUnique({ where: { slug } }),
            build: (current) => requestedTenant(request, slug, current),
            save: (tx, tenant) => saveTenant(tx, request.actor, slug, tenant),
          }),
        );
        return toAnswer(saved);
      },
    },
    remove: {
      access: "owner",
      summary: "Delete a tenant that manages nothing",
      description: "Its snapshots stay until they expire, for admins for all tenants alone.",
      querystring: z.object({ snapshots: z.enum(["keep", "erase"]).default("keep") }),
      async handler(request) {
        const { actor, params } = request;
        await db.$transaction(async (tx) => {
          await lockTenant(tx, params.slug);
          checkPreconditions(request, (await findTenant(tx, actor, params.slug)).etag);
          await deleteTenant(tx, actor, params.slug, request.query.snapshots === "erase", removeSlug);
        });
      },
    },
  });
}

function requestedTenant(request: FastifyRequest, slug: string, current: TenantRow | null): Tenant {
  if (isObject(request.body) && (request.body.slug ?? slug) !== slug) {
    throw invalidAt("/slug", `The address says ${quote(slug)}, and a slug cannot be changed.`);
  }
  const saved = current && tenantBody(current);
  const given = requestedDocument(request, saved, READ_ONLY);
  // Most of those who may replace a tenant may not change its tags.
  const keepsTags = request.method === "PUT" && saved?.tags && isObject(given);
  return valid(parseTenant(keepsTags ? { tags: saved.tags ?? {}, ...given } : given));
}

function toAnswer(row: TenantRow) {
  const { slug, name, createdAt, updatedAt } = row;
  return { slug, name, ...tenantBody(row), createdAt: createdAt.toISOString(), updatedAt: updatedAt.toISOString() };
}
