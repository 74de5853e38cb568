import { randomUUID } from "node:crypto";
import { parseJson, stringifyJson } from "@headgate/shared";
import type { Platform, Tx } from "../../platform/index.ts";

/** Keeps a value encrypted for a while, and gives its id. */
export async function hold({ db, secrets }: Platform, value: unknown, ms: number): Promise<string> {
  const id = randomUUID();
  const sealed = secrets.seal(stringifyJson(value), `held/${id}`);
  await db.heldText.createMany({ data: { id, sealed, expiresAt: new Date(Date.now() + ms) } });
  return id;
}

/** Undefined once it has expired. */
export async function held<T>({ secrets }: Platform, tx: Tx, id: string): Promise<T | undefined> {
  const row = await tx.heldText.findFirst({ where: { id, expiresAt: { gt: new Date() } } });
  return row ? parseJson<T>(secrets.open(row.sealed, `held/${id}`)) : undefined;
}

export async function release(tx: Tx, ids: string[]): Promise<void> {
  if (ids.length > 0) await tx.heldText.deleteMany({ where: { id: { in: ids } } });
}
