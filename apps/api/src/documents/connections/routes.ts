import { checkWith, connectionInputSchema, connectionSchema, documentNameSchema } from "@headgate/shared";
import type { FastifyRequest } from "fastify";
import {
  type Api,
  checkPreconditions,
  cursorKey,
  documentRoutes,
  listOf,
  requestedDocument,
  routeGroup,
  setEtag,
  toPage,
  valid,
  writeDocument,
} from "../../http/index.ts";
import type { NatsPool } from "../../nats/pool.ts";
import type { Platform, SecretBox } from "../../platform/index.ts";
import { findTenant, lockTenant, tenantParams } from "../tenants/index.ts";
import type { ProfileState } from "./profile.ts";
import { deleteConnection, findConnection, PROFILE_CHANGED, readConnectionRow, saveConnection } from "./service.ts";
import { type ConnectionRow, toAnswer, toState } from "./stored.ts";
import { afterPatch, patchTarget, updated } from "./update.ts";

const url = "/tenants/:slug/connections/:name";
export const connectionParams = tenantParams.extend({ name: documentNameSchema });
const READ_ONLY = ["name", "pending", "secrets", "updatedAt"];

export function connectionRoutes(api: Api, platform: Platform, pool: NatsPool): void {
  const routes = routeGroup(api, "Connections");
  const { db, secrets, events } = platform;
  events.subscribe<string>(PROFILE_CHANGED, (tenantId) => pool.drop(tenantId));

  routes.get("/tenants/:slug/connections", {
    access: "viewer",
    operationId: "listConnections",
    summary: "List a tenant's connection profiles",
    params: tenantParams,
    ...listOf(connectionSchema),
    async handler({ actor, params: { slug }, query: { limit, cursor } }) {
      const where = { tenantId: (await findTenant(db, actor, slug)).id, name: { gt: cursorKey(cursor) } };
      const rows = await db.connection.findMany({ where, orderBy: { name: "asc" }, take: limit + 1 });
      return toPage(rows, limit, (row) => row.name, toAnswer);
    },
  });

  documentRoutes(routes, {
    id: "Connection",
    noun: "a connection profile",
    url,
    params: connectionParams,
    input: connectionInputSchema,
    answer: connectionSchema,
    read: {
      access: "viewer",
      description: "Secrets are never returned.",
      async handler({ actor, params: { slug, name } }, reply) {
        const row = await findConnection(db, actor, slug, name);
        setEtag(reply, row.etag);
        return toAnswer(row);
      },
    },
    write: {
      access: "admin",
      description:
        "A secret that is left out is kept, unless the write adds to servers or allowServers or weakens tls. Saving does not dial.",
      async handler(request, reply) {
        const { actor, params } = request;
        const tenant = await findTenant(db, actor, params.slug);
        const saved = await writeDocument(db, reply, {
          lock: (tx) => lockTenant(tx, tenant.slug),
          read: (tx) => readConnectionRow(tx, tenant.id, params.name),
          build: (current) => requestedProfile(request, current, secrets),
          save: (tx, state) => saveConnection(platform, { tx, actor, tenant, name: params.name }, state),
        });
        return toAnswer(saved);
      },
    },
    remove: {
      access: "admin",
      summary: "Delete a connection profile",
      description: "409 while a managed resource uses it.",
      async handler(request) {
        const { actor, params } = request;
        await db.$transaction(async (tx) => {
          await lockTenant(tx, params.slug);
          const row = await findConnection(tx, actor, params.slug, params.name);
          checkPreconditions(request, row.etag);
          const tenant = await findTenant(tx, actor, params.slug);
          await deleteConnection(platform, { tx, actor, tenant, name: params.name }, row);
        });
      },
    },
  });
}

export function requestedProfile(request: FastifyRequest, row: ConnectionRow | null, box: SecretBox): ProfileState {
  const stored = row ? toState(row, box) : undefined;
  const document = requestedDocument(request, stored && patchTarget(stored, request.body), READ_ONLY);
  const written = valid(checkWith(connectionInputSchema, document));
  const { input, current } =
    request.method === "PATCH" ? afterPatch(written, stored, request.body) : { input: written, current: stored };
  return valid(updated(input, current));
}
