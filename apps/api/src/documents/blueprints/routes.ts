import { documentNameSchema } from "@headgate/shared";
import { z } from "zod";
import { visibleSlugs } from "../../access/index.ts";
import {
  type Api,
  checkPreconditions,
  cursorKey,
  documentRoutes,
  listOf,
  routeGroup,
  toPage,
  writeDocument,
} from "../../http/index.ts";
import type { Platform } from "../../platform/index.ts";
import {
  answerManifest,
  columnsOf,
  MANIFEST_SCHEMAS,
  manifestSummary,
  READ_DESCRIPTION,
  requestedManifest,
  summariseManifest,
  WRITE_DESCRIPTIONS,
} from "../manifests/index.ts";
import { moveBackQuery, refuseMovingBack } from "../revisions/index.ts";
import { findTenant, tenantParams } from "../tenants/index.ts";
import { deleteBlueprint, findBlueprint, followedBlueprint, lockBlueprint, saveBlueprint } from "./service.ts";

const summarySchema = manifestSummary
  .extend({ usedBy: z.array(z.string()).describe("The slugs of the tenants that list it.") })
  .meta({ id: "BlueprintSummary" });

export function blueprintRoutes(api: Api, { db }: Platform): void {
  const routes = routeGroup(api, "Blueprints");
  routes.get("/blueprints", {
    access: "viewer",
    operationId: "listBlueprints",
    summary: "List the blueprints",
    ...listOf(summarySchema),
    async handler({ actor, query: { limit, cursor } }) {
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
  });

  documentRoutes(routes, {
    id: "Blueprint",
    noun: "a blueprint",
    url: "/blueprints/:name",
    params: z.object({ name: documentNameSchema }),
    ...MANIFEST_SCHEMAS,
    read: {
      access: "viewer",
      description: READ_DESCRIPTION,
      querystring: z.object({
        tenant: tenantParams.shape.slug
          .optional()
          .describe("The version that this tenant follows, which may be a rollout's draft."),
      }),
      async handler({ actor, params: { name }, query: { tenant } }, reply) {
        const tenantId = tenant && (await findTenant(db, actor, tenant)).id;
        const row = await (tenantId ? followedBlueprint(db, name, tenantId) : findBlueprint(db, name));
        return answerManifest(reply, row);
      },
    },
    write: {
      access: "owner",
      keepsYaml: true,
      querystring: moveBackQuery,
      ...WRITE_DESCRIPTIONS,
      async handler(request, reply) {
        const { name } = request.params;
        const saved = await writeDocument(db, reply, {
          lock: (tx) => lockBlueprint(tx, name),
          read: (tx) => tx.blueprint.findUnique({ where: { name } }),
          build: (current) => requestedManifest(request, current).then(columnsOf),
          async save(tx, columns) {
            if (request.query.moveBack === "false") await refuseMovingBack(tx, `blueprint/${name}`);
            return saveBlueprint(tx, request.actor, name, columns);
          },
        });
        return answerManifest(reply, saved);
      },
    },
    remove: {
      access: "owner",
      summary: "Delete a blueprint that no tenant lists",
      async handler(request) {
        const { name } = request.params;
        await db.$transaction(async (tx) => {
          await lockBlueprint(tx, name);
          checkPreconditions(request, (await findBlueprint(tx, name)).etag);
          await deleteBlueprint(tx, request.actor, name);
        });
      },
    },
  });
}
