import { invitationSchema, newUserSchema, userChangeSchema, userSchema } from "@headgate/shared";
import type { FastifyRequest } from "fastify";
import { type Api, cursorKey, idParams, listOf, noContent, routeGroup, toPage } from "../http/index.ts";
import type { Platform } from "../platform/index.ts";
import { changeUser, createUser, deleteUser, describeUser, findUser, invite } from "./users.ts";

const params = idParams;

export function userRoutes(api: Api, platform: Platform): void {
  const routes = routeGroup(api, "Users");
  const { db } = platform;
  const origin = (request: FastifyRequest) => platform.config.publicUrl ?? `${request.protocol}://${request.host}`;

  routes.get("/users", {
    access: "owner",
    operationId: "listUsers",
    summary: "List the users, by email address",
    ...listOf(userSchema),
    async handler({ query: { limit, cursor } }) {
      const where = { email: { gt: cursorKey(cursor) } };
      const users = await db.user.findMany({ where, orderBy: { email: "asc" }, take: limit + 1 });
      return toPage(users, limit, (user) => user.email, describeUser);
    },
  });

  routes.post("/users", {
    access: "owner",
    operationId: "inviteUser",
    summary: "Add a user, and get the link that lets them in",
    body: newUserSchema,
    response: { 201: userSchema.extend({ invitation: invitationSchema }) },
    async handler(request, reply) {
      const { actor, body } = request;
      const invited = await db.$transaction(async (tx) => {
        const user = await createUser(tx, actor, body);
        return { ...describeUser(user), invitation: await invite(tx, actor, user, origin(request)) };
      });
      return reply.code(201).send(invited);
    },
  });

  routes.get("/users/:id", {
    access: "owner",
    operationId: "getUser",
    summary: "Read a user",
    params,
    response: { 200: userSchema },
    handler: async (request) => describeUser(await findUser(db, request.params.id)),
  });

  routes.patch("/users/:id", {
    access: "owner",
    operationId: "patchUser",
    summary: "Change a user's name, role or tenants, or disable them",
    params,
    body: userChangeSchema,
    response: { 200: userSchema },
    async handler({ actor, params: { id }, body }) {
      return describeUser(await db.$transaction((tx) => changeUser(tx, actor, id, body)));
    },
  });

  routes.delete("/users/:id", {
    access: "owner",
    operationId: "deleteUser",
    summary: "Delete a user, with their tokens",
    params,
    response: noContent,
    async handler({ actor, params: { id } }, reply) {
      await db.$transaction((tx) => deleteUser(tx, actor, id));
      return reply.code(204).send();
    },
  });

  routes.post("/users/:id/invitation", {
    access: "owner",
    operationId: "reinviteUser",
    summary: "Get a new link, as for a forgotten password",
    params,
    response: { 201: invitationSchema },
    async handler(request, reply) {
      const { actor } = request;
      const invitation = await db.$transaction(async (tx) =>
        invite(tx, actor, await findUser(tx, request.params.id), origin(request)),
      );
      return reply.code(201).send(invitation);
    },
  });
}
