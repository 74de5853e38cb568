import { BadValue, type NewToken, quote, type tokenSchema } from "@headgate/shared";
import type { z } from "zod";
import { invalidAt, notFound } from "../http/index.ts";
import { milliseconds, type rows, type Tx } from "../platform/index.ts";
import type { Actor } from "./actor.ts";
import { audit } from "./audit.ts";
import { Refusal } from "./authorize.ts";
import { tenantColumns, tokenGrant } from "./grants.ts";
import { hashSecret, newSecret } from "./secrets.ts";
import { cancelUnauthorizedWork } from "./unauthorized-work.ts";
import { lockUsers } from "./users.ts";

const LONGEST_LIFE_MS = 100 * 365 * 86_400_000;

export async function createToken(tx: Tx, actor: Actor, { name, role, tenants, manifests, expiresIn }: NewToken) {
  await lockUsers(tx);
  // A token that is being revoked must not leave a new one behind.
  if (actor.tokenId && !(await tx.token.count({ where: { id: actor.tokenId } })))
    throw new Refusal(401, "unauthenticated", "This token has been revoked.");
  const id = crypto.randomUUID();
  const token = newSecret("hgt");
  const row = await tx.token.create({
    data: {
      id,
      name,
      role,
      ...tenantColumns(tenants),
      allManifests: !manifests,
      manifests: manifests ?? [],
      hash: hashSecret(token),
      person: actor.person === "admin" ? `token:${id}` : actor.person,
      createdBy: actor.name,
      parentId: actor.tokenId,
      expiresAt: expiry(expiresIn),
    },
  });
  const after = describeToken(row);
  await audit(tx, { actor, action: "token.create", target: `token/${name}`, after });
  return { ...after, token };
}

export async function findToken(tx: Tx, id: string): Promise<rows.Token> {
  const row = await tx.token.findUnique({ where: { id } });
  if (!row) throw notFound("There is no such token.");
  return row;
}

/** Its sessions and runs end with it. Gives the tokens that it made, also through others, which go too unless kept. */
export async function revokeToken(tx: Tx, actor: Actor, id: string, keepMade: boolean) {
  await lockUsers(tx);
  const token = await findToken(tx, id);
  const made: rows.Token[] = [];
  for (let parents = [token]; parents.length > 0; made.push(...parents)) {
    const where = { parentId: { in: parents.map((parent) => parent.id) } };
    parents = await tx.token.findMany({ where, orderBy: { createdAt: "asc" } });
  }
  const gone = keepMade ? [token] : [token, ...made];
  await tx.token.deleteMany({ where: { id: { in: gone.map((each) => each.id) } } });
  await tx.token.updateMany({ where: { parentId: id }, data: { parentId: token.parentId } });
  const events = gone.map((each) => ({
    actor,
    action: "token.delete",
    target: `token/${each.name}`,
    detail: each === token ? undefined : `It went with ${quote(token.name)}, from which it came.`,
    before: describeToken(each),
  }));
  await audit(tx, ...events);
  await cancelUnauthorizedWork(tx, actor);
  return made.map(describeToken);
}

export function describeToken(row: rows.Token): z.infer<typeof tokenSchema> {
  return {
    id: row.id,
    name: row.name,
    ...tokenGrant(row),
    createdBy: row.createdBy,
    parentId: row.parentId,
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt?.toISOString() ?? null,
    lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
  };
}

function expiry(expiresIn: NewToken["expiresIn"]): Date | null {
  if (expiresIn === undefined || expiresIn === null) return null;
  try {
    const life = milliseconds(typeof expiresIn === "number" ? `${expiresIn}ns` : expiresIn);
    if (life > LONGEST_LIFE_MS)
      throw new BadValue("That is over 100 years. Leave it out for a token that never expires.");
    return new Date(Date.now() + life);
  } catch (error) {
    throw error instanceof BadValue ? invalidAt("/expiresIn", error.message) : error;
  }
}
