import { identitySchema, signInSchema } from "@headgate/shared";
import type { FastifyRequest } from "fastify";
import { audit } from "../audit/index.ts";
import { type Api, invalid, noContent } from "../http/index.ts";
import type { Platform } from "../platform/index.ts";
import type { Actor } from "./actor.ts";
import { Refusal } from "./authorize.ts";
import { type Credentials, userActor } from "./credentials.ts";
import { verifyPassword } from "./passwords.ts";
import { cookieOptions, SESSION_COOKIE, startSession, toIdentity } from "./sessions.ts";
import type { SignInLimit } from "./sign-in-limit.ts";

const tags = ["Sessions"];

export function signInRoutes(api: Api, platform: Platform, credentials: Credentials, limit: SignInLimit): void {
  const { db, config } = platform;

  async function withToken(request: FastifyRequest, token: string): Promise<Actor> {
    const actor = await limit.attempt(request, undefined, () => credentials.ofToken(token));
    if (!actor) throw new Refusal(401, "unauthenticated", "This token is wrong, expired or revoked.");
    return actor;
  }

  async function withPassword(request: FastifyRequest, email: string, password: string): Promise<Actor> {
    const actor = await limit.attempt(request, email, async () => {
      const user = await db.user.findUnique({ where: { email, disabled: false } });
      return (await verifyPassword(password, user?.passwordHash)) && user ? userActor(user) : undefined;
    });
    if (!actor) throw new Refusal(401, "unauthenticated", `The password is wrong, or ${email} has no account.`);
    return actor;
  }

  api.post(
    "/session",
    {
      config: { access: "public" },
      bodyLimit: 16_384,
      schema: {
        operationId: "signIn",
        summary: "Sign in with a token, or an email address and a password",
        tags,
        body: signInSchema,
        response: { 200: identitySchema },
      },
    },
    async (request, reply) => {
      const { token, email, password } = request.body;
      if (token) {
        const how = { method: "With a token.", adminTokenHash: credentials.adminTokenHash };
        return startSession(platform, reply, await withToken(request, token), how);
      }
      if (!email || !password) throw invalid([{ pointer: "", detail: 'Send "token", or "email" and "password".' }]);
      return startSession(platform, reply, await withPassword(request, email, password), {
        method: "With a password.",
      });
    },
  );

  api.get(
    "/session",
    {
      config: { access: "viewer" },
      schema: { operationId: "whoAmI", summary: "Say who is calling", tags, response: { 200: identitySchema } },
    },
    async ({ actor }) => toIdentity(actor, config),
  );

  api.delete(
    "/session",
    {
      config: { access: "public" },
      schema: { operationId: "signOut", summary: "Sign out", tags, response: noContent },
    },
    async (request, reply) => {
      const actor = await credentials.ofSession(request.cookies[SESSION_COOKIE] ?? "");
      if (actor) {
        await db.$transaction(async (tx) => {
          await tx.session.deleteMany({ where: { id: actor.sessionId ?? "" } });
          const leaving = { ...actor, address: request.ip, requestId: request.id };
          await audit.record(tx, { actor: leaving, action: "session.delete", target: `session/${actor.sessionId}` });
        });
      }
      return reply.clearCookie(SESSION_COOKIE, cookieOptions(request, config)).code(204).send();
    },
  );
}
