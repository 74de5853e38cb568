import { listSome } from "@headgate/shared";
import { z } from "zod";
import { audit } from "../../access/audit/index.ts";
import type { Actor } from "../../access/index.ts";
import { Problem } from "../../http/index.ts";
import type { Tx } from "../../platform/index.ts";

/** A tenant that follows a rollout's revision of a shared document. */
export interface Pinned {
  tenantId: string;
  slug: string;
  document: string;
  revision: string;
}

/** Saving a shared document, even unchanged, also moves the tenants that a rollout has taken to another revision. */
export async function unpinAll(tx: Tx, actor: Actor, document: string, only?: string): Promise<Pinned[]> {
  const moved = await tx.$queryRaw<Pinned[]>`
    DELETE FROM pins USING tenants WHERE pins.document = ${document} AND tenants.id = pins.tenant_id
      AND pins.revision_id = coalesce(${only ?? null}::text, pins.revision_id)
    RETURNING tenants.id::text AS "tenantId", tenants.slug, pins.document, pins.revision_id AS revision`;
  await auditMovedBack(tx, actor, moved);
  await cancelRolloutsOf(tx, actor, moved);
  return moved;
}

export const moveBackQuery = z.object({
  moveBack: z
    .enum(["true", "false"])
    .optional()
    .describe("false refuses, with 409 tenants-ahead, a save that would take tenants off a rollout's draft."),
});

/** Call it with the document locked. */
export async function refuseMovingBack(tx: Tx, document: string): Promise<void> {
  const ahead = await tx.tenant.findMany({
    where: { pins: { some: { document } } },
    select: { slug: true },
    orderBy: { slug: "asc" },
  });
  const tenants = ahead.map(({ slug }) => slug);
  if (tenants.length === 0) return;
  const detail = `Saving ${document} would move ${listSome(tenants, 10)} back from a rollout's draft, and their next plans would undo it. Finish the rollout first, or save with moveBack=true.`;
  throw new Problem(409, "tenants-ahead", detail, { tenants });
}

export async function auditMovedBack(tx: Tx, actor: Actor, moved: Pinned[]): Promise<void> {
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

/** A rollout that went on after tenants had been moved back from its draft would split the fleet. */
export async function cancelRolloutsOf(tx: Tx, actor: Actor, moved: Pinned[]): Promise<void> {
  if (moved.length === 0) return;
  const left = [...new Map(moved.map((each) => [`${each.document} ${each.revision}`, each])).values()];
  const cancelled = await tx.$queryRaw<{ id: string }[]>`
    UPDATE rollouts SET cancel_requested = true WHERE ended_at IS NULL AND NOT cancel_requested AND EXISTS (
      SELECT FROM fleet_plans, json_to_recordset(${JSON.stringify(left)}::json) AS pin (document text, revision text)
      WHERE id = fleet_plan_id AND strpos(basis::json -> 'drafted' ->> document, revision) > 0)
    RETURNING id::text`;
  const detail = "Tenants have been moved back from its draft.";
  for (const { id } of cancelled)
    await audit.record(tx, { actor, action: "rollout.cancel", target: `rollout/${id}`, detail });
}
