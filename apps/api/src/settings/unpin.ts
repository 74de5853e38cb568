import type { Actor } from "../access/index.ts";
import { audit } from "../audit/index.ts";
import type { Tx } from "../platform/index.ts";

/** Saving a shared document, even unchanged, also moves the tenants that a rollout has taken to another revision. */
export async function unpinAll(
  tx: Tx,
  actor: Actor,
  document: string,
  { changed }: { changed: boolean },
): Promise<void> {
  const moved = await tx.$queryRaw<{ id: string; slug: string; document: string; revision: string }[]>`
    DELETE FROM pins USING tenants WHERE pins.document = ${document} AND tenants.id = pins.tenant_id
    RETURNING tenants.id::text, tenants.slug, pins.document, pins.revision_id AS revision`;
  await auditMovedBack(tx, actor, moved);
  if (changed || moved.length === 0) return;
  // A change outdates the rest of a rollout. Without one it would go on, and split the fleet.
  const [ids, revisions] = [moved.map(({ id }) => id), [...new Set(moved.map(({ revision }) => revision))]];
  const cancelled = await tx.$queryRaw<{ id: string }[]>`
    UPDATE rollouts SET cancel_requested = true WHERE ended_at IS NULL AND NOT cancel_requested
      AND EXISTS (SELECT FROM fleet_plans, unnest(${revisions}::text[]) AS revision WHERE id = fleet_plan_id AND strpos(basis, revision) > 0)
      AND EXISTS (SELECT FROM runs WHERE rollout_id = rollouts.id AND checked AND tenant_id = ANY(${ids}::uuid[]))
    RETURNING id::text`;
  const detail = `Saving ${document} has moved back the tenants that it had reached.`;
  for (const { id } of cancelled)
    await audit.record(tx, { actor, action: "rollout.cancel", target: `rollout/${id}`, detail });
}

export async function auditMovedBack(tx: Tx, actor: Actor, moved: { slug: string; document: string }[]): Promise<void> {
  const detail = "It has left a rollout's draft, and follows the saved document.";
  const events = moved.map(({ slug, document }) => ({
    actor,
    action: "tenant.move-back",
    tenant: slug,
    target: document,
    detail,
  }));
  if (events.length > 0) await audit.record(tx, ...events);
}
