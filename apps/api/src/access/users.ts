import { equal, type NewUser, type UserChange, type userSchema } from "@headgate/shared";
import type { z } from "zod";
import { invalidAt, notFound, Problem } from "../http/index.ts";
import { lockName, type rows, type Tx } from "../platform/index.ts";
import type { Actor } from "./actor.ts";
import { audit } from "./audit.ts";
import { Refusal } from "./authorize.ts";
import { findByEmail } from "./emails.ts";
import { grantOf, tenantColumns } from "./grants.ts";
import { hashSecret, newSecret } from "./secrets.ts";
import { cancelUnauthorizedWork } from "./unauthorized-work.ts";

const INVITATION_MS = 7 * 86_400_000;

/** Users change seldom, so all changes take turns. */
export function lockUsers(tx: Tx): Promise<void> {
  return lockName(tx, "users");
}

export async function findUser(tx: Tx, id: string): Promise<rows.User> {
  const user = await tx.user.findUnique({ where: { id } });
  if (!user) throw notFound("There is no such user.");
  return user;
}

export async function createUser(tx: Tx, actor: Actor, { email, name, role, tenants }: NewUser): Promise<rows.User> {
  await lockUsers(tx);
  if (await findByEmail(tx, email)) {
    throw new Problem(409, "exists", `${email} is a user already. To let them in again, make a new invitation.`);
  }
  const user = await tx.user.create({ data: { email, name: name ?? email, role, ...tenantColumns(tenants) } });
  await auditUser(tx, actor, undefined, user);
  return user;
}

export async function changeUser(tx: Tx, actor: Actor, id: string, { tenants, ...change }: UserChange) {
  await lockUsers(tx);
  const before = await findUser(tx, id);
  if (tenants?.length === 0 && grantOf(before).tenants?.length !== 0)
    throw invalidAt("/tenants", "Name a tenant, or send null for all.");
  // Enabling them again must not revive a link that is out there.
  const link = change.disabled && { inviteHash: null, inviteExpiresAt: null };
  const data = { ...change, ...link, ...(tenants !== undefined && tenantColumns(tenants)) };
  const after = await tx.user.update({ where: { id }, data });
  if (after.ssoSubject && !equal(grantOf(before), grantOf(after))) {
    throw new Problem(409, "single-sign-on", `${after.email} gets a role from the provider's groups. Change it there.`);
  }
  if (after.disabled) await tx.session.deleteMany({ where: { userId: id } });
  await auditUser(tx, actor, before, after);
  await cancelUnauthorizedWork(tx, actor);
  return after;
}

/** Their sessions and tokens go too. */
export async function deleteUser(tx: Tx, actor: Actor, id: string): Promise<void> {
  await lockUsers(tx);
  const user = await findUser(tx, id);
  await tx.token.deleteMany({ where: { person: `user:${id}` } });
  await tx.user.delete({ where: { id } });
  await audit(tx, { actor, action: "user.delete", target: `user/${user.email}`, before: describeUser(user) });
  await cancelUnauthorizedWork(tx, actor);
}

/** A link that sets the user's password, once. It replaces any earlier one. */
export async function invite(tx: Tx, actor: Actor, user: rows.User, origin: string) {
  if (user.ssoSubject) throw new Problem(409, "single-sign-on", `${user.email} signs in through the provider.`);
  const secret = newSecret("hgi");
  const inviteExpiresAt = new Date(Date.now() + INVITATION_MS);
  await tx.user.update({ where: { id: user.id }, data: { inviteHash: hashSecret(secret), inviteExpiresAt } });
  await audit(tx, { actor, action: "user.invite", target: `user/${user.email}` });
  return { url: `${origin}/invitation#token=${secret}`, expiresAt: inviteExpiresAt.toISOString() };
}

export function findInvited(tx: Tx, secret: string): Promise<rows.User | null> {
  return tx.user.findUnique({
    where: { inviteHash: hashSecret(secret), inviteExpiresAt: { gt: new Date() }, disabled: false },
  });
}

export function deadInvitation(): Refusal {
  return new Refusal(401, "unauthenticated", "This invitation was used, replaced or has expired. Ask for a new one.");
}

/** Whoever knew the old password is signed out, but for the session that makes the change. */
export async function setPassword(tx: Tx, actor: Actor, user: rows.User, passwordHash: string, name?: string) {
  await tx.user.update({
    where: { id: user.id },
    data: { passwordHash, name, inviteHash: null, inviteExpiresAt: null },
  });
  await tx.session.deleteMany({ where: { userId: user.id, id: { not: actor.sessionId } } });
  await audit(tx, { actor, action: "user.set-password", target: `user/${user.email}` });
}

export async function auditUser(tx: Tx, actor: Actor, was: rows.User | undefined, is: rows.User): Promise<void> {
  const [before, after] = [was && describeUser(was), describeUser(is)];
  // The provider confirms a user many times a day.
  if (equal({ ...before, ssoUntil: null }, { ...after, ssoUntil: null })) return;
  await audit(tx, {
    actor,
    action: was ? "user.update" : "user.create",
    target: `user/${is.email}`,
    before,
    after,
  });
}

export function describeUser(user: rows.User): z.infer<typeof userSchema> {
  const { id, email, name, disabled, passwordHash, ssoSubject } = user;
  return {
    id,
    email,
    name,
    ...grantOf(user),
    status: disabled ? "disabled" : passwordHash || ssoSubject ? "active" : "invited",
    sso: ssoSubject !== null,
    ssoUntil: user.ssoUntil?.toISOString() ?? null,
    createdAt: user.createdAt.toISOString(),
    lastSignInAt: user.lastSignInAt?.toISOString() ?? null,
  };
}
