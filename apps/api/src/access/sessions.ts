import type { Identity } from "@headgate/shared";
import type { FastifyReply, FastifyRequest } from "fastify";
import { type Config, type Db, type Platform, VERSION } from "../platform/index.ts";
import { type Actor, fromRequest } from "./actor.ts";
import { audit } from "./audit.ts";
import { hashSecret, newSecret } from "./secrets.ts";

export const SESSION_COOKIE = "headgate_session";

export function cookieOptions(request: FastifyRequest, { publicUrl }: Config) {
  const secure = publicUrl ? publicUrl.startsWith("https:") : request.protocol === "https";
  return { path: "/", httpOnly: true, sameSite: "lax", secure } as const;
}

/** Signs the browser in as `actor`. `adminTokenHash` is for the admin token's sessions. */
export async function startSession(
  { db, config }: Platform,
  reply: FastifyReply,
  actor: Actor,
  { method, adminTokenHash }: { method: string; adminTokenHash?: string },
): Promise<Identity> {
  const { request } = reply;
  const secret = newSecret("hgs");
  const now = new Date();
  await db.$transaction(async (tx) => {
    await tx.session.deleteMany({ where: { expiresAt: { lte: now } } });
    const { id } = await tx.session.create({
      data: {
        hash: hashSecret(secret),
        userId: actor.userId,
        tokenId: actor.tokenId,
        adminTokenHash: actor.person === "admin" ? adminTokenHash : undefined,
        address: request.ip,
        userAgent: request.headers["user-agent"]?.slice(0, 300) ?? "",
        expiresAt: new Date(now.getTime() + config.sessionTtlMs),
      },
    });
    if (actor.userId) await tx.user.update({ where: { id: actor.userId }, data: { lastSignInAt: now } });
    const signedIn = fromRequest(actor, request);
    await audit(tx, { actor: signedIn, action: "session.create", target: `session/${id}`, detail: method });
  });
  const maxAge = Math.ceil(config.sessionTtlMs / 1000);
  reply.setCookie(SESSION_COOKIE, secret, { ...cookieOptions(request, config), maxAge });
  return toIdentity(actor, config);
}

export async function endSession(db: Db, actor: Actor, id: string): Promise<void> {
  await db.$transaction(async (tx) => {
    await tx.session.deleteMany({ where: { id } });
    await audit(tx, { actor, action: "session.delete", target: `session/${id}` });
  });
}

export function toIdentity({ name, userId, tokenId, role, tenants, manifests }: Actor, { sample }: Config): Identity {
  const kind = userId ? "user" : tokenId ? "token" : "admin-token";
  return { name, kind, userId, tokenId, role, tenants, manifests, version: VERSION, sample };
}
