import { invitationSchema, newUserSchema, userChangeSchema, userSchema } from "@headgate/shared";
import type { FastifyRequest } from "fastify";
import { type Api, cursorKey, idParams, noContent, pageQuery, pageSchema, toPage } from "../http/index.ts";
import type { Platform } from "../platform/index.ts";
import { changeUser, createUser, deleteUser, describeUser, findUser, invite } from "./users.ts";

const tags = ["Users"];
const config = { access: "owner" } as const;
const params = idParams;

export function userRoutes(api: Api, platform: Platform): void {
  const { db } = platform;
  const origin = (request: FastifyRequest) => platform.config.publicUrl ?? `${request.protocol}://${request.host}`;

  api.get(
    "/users",
    {
      config,
      schema: {
        operationId: "listUsers",
        summary: "List the users, by email address",
        tags,
        querystring: pageQuery,
        response: { 200: pageSchema(userSchema) },
      },
    },
    async ({ query: { limit, cursor } }) => {
      const where = { email: { gt: cursorKey(cursor) } };
      const users = await db.user.findMany({ where, orderBy: { email: "asc" }, take: limit + 1 });
      return toPage(users, limit, (user) => user.email, describeUser);
    },
  );

  api.post(
    "/users",
    {
      config,
      schema: {
        operationId: "inviteUser",
        summary: "Add a user, and get the link that lets them in",
        tags,
        body: newUserSchema,
        response: { 201: userSchema.extend({ invitation: invitationSchema }) },
      },
    },
    async (request, reply) => {
      const { actor, body } = request;
      const invited = await db.$transaction(async (tx) => {
        const user = await createUser(tx, actor, body);
        return { ...describeUser(user), invitation: await invite(tx, actor, user, origin(request)) };
      });
      return reply.code(201).send(invited);
    },
  );

  api.get(
    "/users/:id",
    { config, schema: { operationId: "getUser", summary: "Read a user", tags, params, response: { 200: userSchema } } },
    async (request) => describeUser(await findUser(db, request.params.id)),
  );

  api.patch(
    "/users/:id",
    {
      config,
      schema: {
        operationId: "patchUser",
        summary: "Change a user's name, role or tenants, or disable them",
        tags,
        params,
        body: userChangeSchema,
        response: { 200: userSchema },
      },
    },
    async ({ actor, params: { id }, body }) => {
      return describeUser(await db.$transaction((tx) => changeUser(tx, actor, id, body)));
    },
  );

  api.delete(
    "/users/:id",
    {
      config,
      schema: {
        operationId: "deleteUser",
        summary: "Delete a user, with their tokens",
        tags,
        params,
        response: noContent,
      },
    },
    async ({ actor, params: { id } }, reply) => {
      await db.$transaction((tx) => deleteUser(tx, actor, id));
      return reply.code(204).send();
    },
  );

  api.post(
    "/users/:id/invitation",
    {
      config,
      schema: {
        operationId: "reinviteUser",
        summary: "Get a new link, as for a forgotten password",
        tags,
        params,
        response: { 201: invitationSchema },
      },
    },
    async (request, reply) => {
      const { actor } = request;
      const invitation = await db.$transaction(async (tx) =>
        invite(tx, actor, await findUser(tx, request.params.id), origin(request)),
      );
      return reply.code(201).send(invitation);
    },
  );
}
