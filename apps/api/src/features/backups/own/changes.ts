// A restored database must know of every stream that has backups, so its backup follows each change.

import type { Db } from "../../../platform/index.ts";

/** The audit log's actions that change what is defined or managed, by how they start. */
const CHANGES = ["run", "tenant", "manifest", "blueprint", "connection", "operator", "settings", "policy"];
const QUIET_MS = 5000;
/** A long rollout is not waited out. */
export const LONGEST_WAIT_MS = 5 * 60_000;

/** Whether something has changed since then, and has either come to rest or waited long enough. */
export async function hasSettledChange(db: Db, since: Date): Promise<boolean> {
  const { _min: first, _max: last } = await db.auditEntry.aggregate({
    where: { at: { gte: since }, OR: CHANGES.map((noun) => ({ action: { startsWith: `${noun}.` } })) },
    _min: { at: true },
    _max: { at: true },
  });
  if (!first.at || !last.at) return false;
  if (Date.now() - first.at.getTime() >= LONGEST_WAIT_MS) return true;
  return Date.now() - last.at.getTime() >= QUIET_MS && (await db.run.count({ where: { due: true } })) === 0;
}
