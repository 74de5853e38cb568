import { type Documents, documentNameSchema } from "@headgate/shared";
import { authorizeManifest, type SaveGuard } from "../../access/index.ts";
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
import { inPortions, type Platform } from "../../platform/index.ts";
import { findTenant, tenantParams } from "../tenants/index.ts";
import {
  answerManifest,
  columnsOf,
  MANIFEST_SCHEMAS,
  manifestSummary,
  READ_DESCRIPTION,
  requestedManifest,
  summariseManifest,
  WRITE_DESCRIPTIONS,
} from "./document.ts";
import { deleteManifest, findManifest, readManifestRow, saveManifest } from "./service.ts";

export function manifestRoutes(api: Api, { db }: Platform, guard: SaveGuard): void {
  const routes = routeGroup(api, "Manifests");
  routes.get("/tenants/:slug/manifests", {
    access: "viewer",
    operationId: "listManifests",
    summary: "List a tenant's manifests",
    params: tenantParams,
    ...listOf(manifestSummary),
    async handler({ actor, params: { slug }, query: { limit, cursor } }) {
      const where = { tenantId: (await findTenant(db, actor, slug)).id, name: { gt: cursorKey(cursor) } };
      const orderBy = { name: "asc" } as const;
      const rows = await db.manifest.findMany({ where, orderBy, take: limit + 1, select: { name: true } });
      const page = toPage(rows, limit, ({ name }) => name);
      const names = page.items.map(({ name }) => name);
      const sized = await db.$queryRaw<{ key: string; bytes: number }[]>`
        SELECT name AS key, octet_length(body) + coalesce(octet_length(yaml), 0) AS bytes FROM manifests
        WHERE tenant_id = ${where.tenantId}::uuid AND name = ANY(${names}) ORDER BY name`;
      const items = await inPortions(sized, async (keys) =>
        (await db.manifest.findMany({ where: { ...where, name: { in: keys } }, orderBy })).map(summariseManifest),
      );
      return { ...page, items };
    },
  });

  documentRoutes(routes, {
    id: "Manifest",
    noun: "a manifest",
    url: "/tenants/:slug/manifests/:name",
    params: tenantParams.extend({ name: documentNameSchema }),
    ...MANIFEST_SCHEMAS,
    read: {
      access: "viewer",
      description: READ_DESCRIPTION,
      handler: async ({ actor, params: { slug, name } }, reply) =>
        answerManifest(reply, await findManifest(db, actor, slug, name)),
    },
    write: {
      access: "operator",
      ownManifests: true,
      keepsYaml: true,
      ...WRITE_DESCRIPTIONS,
      async handler(request, reply) {
        const { slug, name } = request.params;
        authorizeManifest(request.actor, slug, name);
        const { id } = await findTenant(db, request.actor, slug);
        const change = async (documents: Documents) => {
          const source = await requestedManifest(request, await readManifestRow(db, id, name));
          return { ...documents, manifests: new Map(documents.manifests).set(name, source) };
        };
        const saved = await guard(request.actor, slug, change, (lock) =>
          writeDocument(db, reply, {
            lock,
            read: (tx) => readManifestRow(tx, id, name),
            build: (current) => requestedManifest(request, current).then(columnsOf),
            save: (tx, columns) => saveManifest(tx, request.actor, slug, name, columns),
          }),
        );
        return answerManifest(reply, saved);
      },
    },
    remove: {
      access: "operator",
      ownManifests: true,
      summary: "Delete a manifest",
      description: "Its resources stay on the server until a plan that deletes them is applied.",
      async handler(request) {
        const { slug, name } = request.params;
        authorizeManifest(request.actor, slug, name);
        const change = async (documents: Documents) => ({
          ...documents,
          manifests: new Map([...documents.manifests].filter(([each]) => each !== name)),
        });
        await guard(request.actor, slug, change, (lock) =>
          db.$transaction(async (tx) => {
            await lock(tx);
            checkPreconditions(request, (await findManifest(tx, request.actor, slug, name)).etag);
            await deleteManifest(tx, request.actor, slug, name);
          }),
        );
      },
    },
  });
}
