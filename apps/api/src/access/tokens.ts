import { BadValue, type NewToken, type tokenSchema } from "@headgate/shared";
import type { z } from "zod";
import { audit } from "../audit/index.ts";
import { invalid, notFound } from "../http/index.ts";
import { milliseconds, type rows, type Tx } from "../platform/index.ts";
import type { Actor } from "./actor.ts";
import { tenantColumns, tokenGrant } from "./grants.ts";
import { hashSecret, newSecret } from "./secrets.ts";

const LONGEST_LIFE_MS = 100 * 365 * 86_400_000;

export async function createToken(tx: Tx, actor: Actor, { name, role, tenants, manifests, expiresIn }: NewToken) {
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
      expiresAt: expiry(expiresIn),
    },
  });
  const after = describeToken(row);
  await audit.record(tx, { actor, action: "token.create", target: `token/${name}`, after });
  return { ...after, token };
}

export async function findToken(tx: Tx, id: string): Promise<rows.Token> {
  const row = await tx.token.findUnique({ where: { id } });
  if (!row) throw notFound("There is no such token.");
  return row;
}

/** Its sessions end with it. */
export async function revokeToken(tx: Tx, actor: Actor, id: string): Promise<void> {
  const before = describeToken(await findToken(tx, id));
  await tx.token.deleteMany({ where: { id } });
  await audit.record(tx, { actor, action: "token.delete", target: `token/${before.name}`, before });
}

export function describeToken(row: rows.Token): z.infer<typeof tokenSchema> {
  return {
    id: row.id,
    name: row.name,
    ...tokenGrant(row),
    createdBy: row.createdBy,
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
    throw error instanceof BadValue ? invalid([{ pointer: "/expiresIn", detail: error.message }]) : error;
  }
}
