import { acceptInvitationSchema, changePasswordSchema, identitySchema } from "@headgate/shared";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { type Api, noContent, routeGroup } from "../http/index.ts";
import type { Platform } from "../platform/index.ts";
import { fromRequest } from "./actor.ts";
import { Refusal } from "./authorize.ts";
import { userActor } from "./credentials.ts";
import { hashPassword, verifyPassword } from "./passwords.ts";
import { startSession } from "./sessions.ts";
import { SIGN_IN_BODY_BYTES, type SignInLimit } from "./sign-in-limit.ts";
import { deadInvitation, findInvited, findUser, lockUsers, setPassword } from "./users.ts";

export function passwordRoutes(api: Api, platform: Platform, limit: SignInLimit): void {
  const routes = routeGroup(api, "Users");
  const { db } = platform;

  async function invited(request: FastifyRequest, token: string) {
    const user = await limit.unguessable(request, () => findInvited(db, token));
    if (!user) throw deadInvitation();
    return user;
  }

  routes.post("/invitations/check", {
    access: "public",
    bodyLimit: SIGN_IN_BODY_BYTES,
    operationId: "checkInvitation",
    summary: "Say whom an invitation is for",
    body: acceptInvitationSchema.pick({ token: true }),
    response: { 200: z.object({ email: z.string(), name: z.string() }) },
    async handler(request) {
      const { email, name } = await invited(request, request.body.token);
      return { email, name };
    },
  });

  routes.post("/invitations/accept", {
    access: "public",
    bodyLimit: SIGN_IN_BODY_BYTES,
    operationId: "acceptInvitation",
    summary: "Choose a password, and sign in",
    body: acceptInvitationSchema,
    response: { 200: identitySchema },
    async handler(request, reply) {
      const { token, password, name } = request.body;
      await invited(request, token);
      const passwordHash = await hashPassword(password);
      const actor = await db.$transaction(async (tx) => {
        await lockUsers(tx);
        const user = await findInvited(tx, token);
        if (!user) throw deadInvitation();
        await setPassword(tx, fromRequest(userActor(user), request), user, passwordHash, name);
        return userActor(user);
      });
      const identity = await startSession(platform, reply, actor, { method: "With an invitation." });
      limit.remember(reply, actor.name);
      return identity;
    },
  });

  routes.post("/session/password", {
    access: "viewer",
    bodyLimit: SIGN_IN_BODY_BYTES,
    operationId: "changePassword",
    summary: "Change your own password, and end your other sessions",
    body: changePasswordSchema,
    response: noContent,
    async handler(request, reply) {
      const { actor, body } = request;
      const user = actor.userId ? await findUser(db, actor.userId) : undefined;
      if (!user?.passwordHash) throw new Refusal(403, "forbidden", "You did not sign in with a password.");
      if (!(await limit.attempt(request, user.email, () => verifyPassword(body.currentPassword, user.passwordHash)))) {
        throw new Refusal(403, "wrong-password", "The current password is wrong.");
      }
      const passwordHash = await hashPassword(body.password);
      await db.$transaction((tx) => setPassword(tx, actor, user, passwordHash));
      return reply.code(204).send();
    },
  });
}
