import { reaches, sessionSchema } from "@headgate/shared";
import { z } from "zod";
import {
  type Api,
  idParams,
  listOf,
  newestFirst,
  noContent,
  notFound,
  routeGroup,
  timeKey,
  toPage,
} from "../http/index.ts";
import type { Platform, Prisma } from "../platform/index.ts";
import { type Actor, actingName } from "./actor.ts";
import { endSession } from "./sessions.ts";

const description = "Your own; an admin for all tenants reaches everyone's.";

export function sessionRoutes(api: Api, { db }: Platform): void {
  const routes = routeGroup(api, "Sessions");
  routes.get("/sessions", {
    access: "viewer",
    operationId: "listSessions",
    summary: "List the open sessions, newest first",
    description,
    ...listOf(sessionSchema, { userId: z.guid().optional() }),
    async handler({ actor, query }) {
      const page = newestFirst(query);
      const sessions = await db.session.findMany({
        ...page,
        where: { AND: [page.where, reachedBy(actor)], userId: query.userId, expiresAt: { gt: new Date() } },
        include: { user: true, token: true },
      });
      return toPage(sessions, query.limit, timeKey, ({ id, userId, address, userAgent, user, token, ...times }) => ({
        id,
        name: user?.email ?? (token ? actingName(token.name) : "admin"),
        userId,
        current: id === actor.sessionId,
        address,
        userAgent,
        createdAt: times.createdAt.toISOString(),
        lastUsedAt: times.lastUsedAt.toISOString(),
        expiresAt: times.expiresAt.toISOString(),
      }));
    },
  });

  routes.delete("/sessions/:id", {
    access: "viewer",
    operationId: "endSession",
    summary: "End a session",
    description,
    params: idParams,
    response: noContent,
    async handler({ actor, params: { id } }, reply) {
      if (!(await db.session.count({ where: { id, ...reachedBy(actor) } })))
        throw notFound("There is no such session.");
      await endSession(db, actor, id);
      return reply.code(204).send();
    },
  });
}

function reachedBy(actor: Actor): Prisma.SessionWhereInput {
  if (reaches(actor, "owner")) return {};
  return { userId: actor.userId ?? null, tokenId: actor.tokenId ?? null, adminTokenHash: null };
}
