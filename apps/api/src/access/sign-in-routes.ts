import { identitySchema, signInMethodsSchema, signInSchema } from "@headgate/shared";
import type { FastifyRequest } from "fastify";
import { type Api, invalidAt, noContent, routeGroup } from "../http/index.ts";
import type { Platform } from "../platform/index.ts";
import { type Actor, fromRequest } from "./actor.ts";
import { Refusal } from "./authorize.ts";
import { type Credentials, userActor } from "./credentials.ts";
import { findByEmail } from "./emails.ts";
import { verifyPassword } from "./passwords.ts";
import { cookieOptions, endSession, SESSION_COOKIE, startSession, toIdentity } from "./sessions.ts";
import { SIGN_IN_BODY_BYTES, type SignInLimit } from "./sign-in-limit.ts";
import type { SsoConfig } from "./sso-config.ts";
import { SSO_START_PATH } from "./sso-routes.ts";

interface SignInMethods {
  credentials: Credentials;
  limit: SignInLimit;
  sso: SsoConfig | undefined;
}

export function signInRoutes(api: Api, platform: Platform, { credentials, limit, sso }: SignInMethods): void {
  const routes = routeGroup(api, "Sessions");
  const { db, config } = platform;

  async function withPassword(request: FastifyRequest, email: string, password: string): Promise<Actor> {
    let known = false;
    const actor = await limit.attempt(request, email, async () => {
      const found = await findByEmail(db, email);
      known = found !== null;
      const user = found?.disabled ? null : found;
      return (await verifyPassword(password, user?.passwordHash)) && user ? userActor(user) : undefined;
    });
    if (actor) return actor;
    const refusal = new Refusal(401, "unauthenticated", `The password is wrong, or ${email} has no account.`);
    // What was typed as the address may be a password.
    if (!known) refusal.audited = "Someone tried an address that has no account.";
    throw refusal;
  }

  routes.get("/session/methods", {
    access: "public",
    operationId: "listSignInMethods",
    summary: "Say how one can sign in, besides with a token",
    response: { 200: signInMethodsSchema },
    handler: async () => ({
      password: (await db.user.count({ where: { passwordHash: { not: null } } })) > 0,
      sso: sso ? { name: sso.name, url: api.prefix + SSO_START_PATH } : null,
    }),
  });

  routes.post("/session", {
    access: "public",
    bodyLimit: SIGN_IN_BODY_BYTES,
    operationId: "signIn",
    summary: "Sign in with a token, or an email address and a password",
    body: signInSchema,
    response: { 200: identitySchema },
    async handler(request, reply) {
      const { token, email, password } = request.body;
      if (token) {
        const how = { method: "With a token.", adminTokenHash: credentials.adminTokenHash };
        return startSession(platform, reply, await limit.token(request, token, credentials), how);
      }
      if (!email || !password) throw invalidAt("", 'Send "token", or "email" and "password".');
      const actor = await withPassword(request, email, password);
      const identity = await startSession(platform, reply, actor, { method: "With a password." });
      limit.remember(reply, actor.name);
      return identity;
    },
  });

  routes.get("/session", {
    access: "viewer",
    operationId: "whoAmI",
    summary: "Say who is calling",
    response: { 200: identitySchema },
    handler: async ({ actor }) => toIdentity(actor, config),
  });

  routes.delete("/session", {
    access: "public",
    bodyLimit: SIGN_IN_BODY_BYTES,
    operationId: "signOut",
    summary: "Sign out",
    response: noContent,
    async handler(request, reply) {
      const actor = await credentials.ofSession(request.cookies[SESSION_COOKIE] ?? "");
      if (actor?.sessionId) await endSession(db, fromRequest(actor, request), actor.sessionId);
      return reply.clearCookie(SESSION_COOKIE, cookieOptions(request, config)).code(204).send();
    },
  });
}
