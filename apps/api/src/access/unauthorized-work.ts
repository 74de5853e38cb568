import { type Level, parseJson, reaches } from "@headgate/shared";
import type { Tx } from "../platform/index.ts";
import type { Actor } from "./actor.ts";
import { audit } from "./audit.ts";
import { grantOf, isLapsed } from "./grants.ts";

/** As the ends of two indexes, which Postgres uses also without statistics. */
export const ANY_RUN_DUE = "(SELECT due FROM runs ORDER BY due DESC LIMIT 1)";
export const ANY_RUN_WATCHED = "(SELECT max(wake_at) FROM runs) IS NOT NULL";

interface OpenWork {
  kind: "run" | "rollout";
  id: string;
  author: string;
  slug: string | null;
}

/**
 * Cancels the open runs and rollouts of whoever could not start them today: a revoked token, or a user who is gone,
 * disabled or has lost the role. The workers find them by themselves.
 */
export async function cancelUnauthorizedWork(tx: Tx, actor: Actor): Promise<void> {
  const open = await tx.$queryRaw<OpenWork[]>`
    SELECT 'run' AS kind, runs.id::text, author, slug FROM runs JOIN tenants ON tenants.id = tenant_id
    WHERE (due OR wake_at IS NOT NULL) AND ended_at IS NULL AND NOT cancel_requested AND rollout_id IS NULL
    UNION ALL SELECT 'rollout', id::text, author, NULL FROM rollouts WHERE ended_at IS NULL AND NOT cancel_requested`;
  for (const { kind, id, author, slug } of open) {
    const starter = parseJson<Actor>(author);
    if (await stillMay(tx, starter, kind === "run" ? "operator" : "owner", slug)) continue;
    const where = { id, endedAt: null, cancelRequested: false };
    const { count } = await (kind === "run"
      ? tx.run.updateMany({ where, data: { cancelRequested: true, due: true } })
      : tx.rollout.updateMany({ where, data: { cancelRequested: true } }));
    const detail = `${starter.name}, who started it, no longer has the access that it needs.`;
    const event = { actor, action: `${kind}.cancel`, tenant: slug ?? undefined, target: `${kind}/${id}`, detail };
    if (count > 0) await audit(tx, event);
  }
}

/** A token that has merely expired was meant to start this, so its work goes on. */
async function stillMay(tx: Tx, { tokenId, person }: Actor, level: Level, slug: string | null): Promise<boolean> {
  if (tokenId && !(await tx.token.count({ where: { id: tokenId } }))) return false;
  if (!person.startsWith("user:")) return true;
  const user = await tx.user.findUnique({ where: { id: person.slice("user:".length), disabled: false } });
  if (!user || isLapsed(user)) return false;
  const grant = grantOf(user);
  return reaches(grant, level) && (grant.tenants?.includes(slug ?? "") ?? true);
}
