import { newTokenSchema, revocationSchema, tokenSchema } from "@headgate/shared";
import { z } from "zod";
import { type Api, idParams, listOf, newestFirst, noContent, routeGroup, timeKey, toPage } from "../http/index.ts";
import type { Platform } from "../platform/index.ts";
import { createToken, describeToken, findToken, revokeToken } from "./tokens.ts";

export function tokenRoutes(api: Api, { db }: Platform): void {
  const routes = routeGroup(api, "Tokens");
  routes.get("/tokens", {
    access: "owner",
    operationId: "listTokens",
    summary: "List the API tokens, newest first",
    ...listOf(tokenSchema),
    handler: async ({ query }) =>
      toPage(await db.token.findMany(newestFirst(query)), query.limit, timeKey, describeToken),
  });

  routes.post("/tokens", {
    access: "owner",
    operationId: "createToken",
    summary: "Make an API token",
    body: newTokenSchema,
    response: { 201: tokenSchema.extend({ token: z.string().describe("Shown once.") }) },
    async handler({ actor, body }, reply) {
      return reply.code(201).send(await db.$transaction((tx) => createToken(tx, actor, body)));
    },
  });

  routes.get("/tokens/:id", {
    access: "owner",
    operationId: "getToken",
    summary: "Read a token's scope",
    params: idParams,
    response: { 200: tokenSchema },
    handler: async ({ params }) => describeToken(await findToken(db, params.id)),
  });

  routes.delete("/tokens/:id", {
    access: "owner",
    operationId: "revokeToken",
    summary: "Revoke a token, with the tokens that it made",
    description: "Their runs and rollouts are cancelled. It answers 204 if the token has made none.",
    params: idParams,
    querystring: z.object({
      keepMade: z.enum(["true", "false"]).optional().describe("Leave the tokens that it made."),
    }),
    response: { 200: revocationSchema, ...noContent },
    async handler({ actor, params, query }, reply) {
      const keep = query.keepMade === "true";
      const made = await db.$transaction((tx) => revokeToken(tx, actor, params.id, keep));
      if (made.length === 0) return reply.code(204).send(undefined);
      return reply.code(200).send({ revoked: keep ? [] : made, kept: keep ? made : [] });
    },
  });
}
