import { documentNameSchema } from "@headgate/shared";
import { z } from "zod";
import { visibleSlugs } from "../../access/index.ts";
import {
  type Api,
  checkPreconditions,
  cursorKey,
  noContent,
  pageQuery,
  pageSchema,
  toPage,
  WRITES,
  writeDocument,
} from "../../http/index.ts";
import type { Platform } from "../../platform/index.ts";
import {
  answerManifest,
  manifestAnswer,
  manifestSummary,
  manifestWrite,
  READ_DESCRIPTION,
  requestedManifest,
  summariseManifest,
} from "../manifests/index.ts";
import { moveBackQuery, refuseMovingBack } from "../settings/index.ts";
import { findTenant, tenantParams } from "../tenants/index.ts";
import { deleteBlueprint, findBlueprint, followedBlueprint, lockBlueprint, saveBlueprint } from "./service.ts";

const tags = ["Blueprints"];
const url = "/blueprints/:name";
const params = z.object({ name: documentNameSchema });
const summarySchema = manifestSummary
  .extend({ usedBy: z.array(z.string()).describe("The slugs of the tenants that list it.") })
  .meta({ id: "BlueprintSummary" });

export function blueprintRoutes(api: Api, { db }: Platform): void {
  api.get(
    "/blueprints",
    {
      config: { access: "viewer" },
      schema: {
        operationId: "listBlueprints",
        summary: "List the blueprints",
        tags,
        querystring: pageQuery,
        response: { 200: pageSchema(summarySchema) },
      },
    },
    async ({ actor, query: { limit, cursor } }) => {
      const where = { name: { gt: cursorKey(cursor) } };
      const rows = await db.blueprint.findMany({ where, orderBy: { name: "asc" }, take: limit + 1 });
      const tenants = await db.tenant.findMany({
        where: { slug: visibleSlugs(actor), blueprints: { isEmpty: false } },
        select: { slug: true, blueprints: true },
        orderBy: { slug: "asc" },
      });
      const usedBy = (name: string) =>
        tenants.filter(({ blueprints }) => blueprints.includes(name)).map(({ slug }) => slug);
      const toItem = (row: (typeof rows)[number]) => ({ ...summariseManifest(row), usedBy: usedBy(row.name) });
      return toPage(rows, limit, (row) => row.name, toItem);
    },
  );

  api.get(
    url,
    {
      config: { access: "viewer" },
      schema: {
        operationId: "getBlueprint",
        summary: "Read a blueprint",
        description: READ_DESCRIPTION,
        tags,
        params,
        querystring: z.object({
          tenant: tenantParams.shape.slug
            .optional()
            .describe("The version that this tenant follows, which may be a rollout's draft."),
        }),
        response: { 200: manifestAnswer },
      },
    },
    async ({ actor, params: { name }, query: { tenant } }, reply) => {
      const tenantId = tenant && (await findTenant(db, actor, tenant)).id;
      return answerManifest(reply, await (tenantId ? followedBlueprint(db, name, tenantId) : findBlueprint(db, name)));
    },
  );

  for (const { method, verb, summary } of WRITES) {
    api.route({
      method,
      url,
      config: { access: "owner", keepsYaml: method === "PUT" },
      schema: {
        operationId: `${verb}Blueprint`,
        summary: `${summary} a blueprint`,
        tags,
        params,
        querystring: moveBackQuery,
        ...manifestWrite(method),
      },
      async handler(request, reply) {
        const { name } = request.params;
        const saved = await writeDocument(db, reply, {
          lock: (tx) => lockBlueprint(tx, name),
          read: (tx) => tx.blueprint.findUnique({ where: { name } }),
          build: (current) => requestedManifest(request, current),
          async save(tx, source) {
            if (request.query.moveBack === "false") await refuseMovingBack(tx, `blueprint/${name}`);
            return saveBlueprint(tx, request.actor, name, source);
          },
        });
        return answerManifest(reply, saved);
      },
    });
  }

  api.delete(
    url,
    {
      config: { access: "owner" },
      schema: {
        operationId: "deleteBlueprint",
        summary: "Delete a blueprint that no tenant lists",
        tags,
        params,
        response: noContent,
      },
    },
    async (request, reply) => {
      const { name } = request.params;
      await db.$transaction(async (tx) => {
        await lockBlueprint(tx, name);
        checkPreconditions(request, (await findBlueprint(tx, name)).etag);
        await deleteBlueprint(tx, request.actor, name);
      });
      return reply.code(204).send();
    },
  );
}
