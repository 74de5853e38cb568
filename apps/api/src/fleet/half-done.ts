import { parseJson } from "@headgate/shared";
import type { Tx } from "../platform/index.ts";

type Earlier = Record<string, string[]>;

/**
 * The tenants whose last move to a draft of these documents fell short, by id. Each has the revisions that it followed
 * before, since its servers may still hold what only those say.
 */
export async function halfDone(tx: Tx, documents: string[]): Promise<Map<string, Earlier>> {
  const tenants = new Map<string, Earlier>();
  if (documents.length === 0) return tenants;
  const moves = await tx.$queryRaw<{ tenantId: string; document: string; basis: string; origin: string | null }[]>`
    SELECT pins.tenant_id::text AS "tenantId", document, move.basis,
      (SELECT id FROM revisions WHERE id = move.basis::json -> 'etags' ->> document AND id <> pins.revision_id) AS origin
    FROM pins, LATERAL (
      SELECT runs.status, plans.basis FROM runs JOIN plans ON plans.id = runs.plan_id AND fleet_plan_id IS NOT NULL
      WHERE runs.tenant_id = pins.tenant_id AND checked
        AND pins.revision_id = coalesce(plans.basis::json -> 'purpose', plans.basis::json -> 'order') -> 'revisions' ->> pins.document
      ORDER BY runs.created_at DESC LIMIT 1) AS move
    WHERE document = ANY(${documents}::text[]) AND move.status <> 'succeeded' ORDER BY document`;
  for (const { tenantId, document, basis, origin } of moves) {
    const { order, purpose = order } = parseJson<Record<string, { earlier?: Earlier }>>(basis);
    const carried = purpose?.earlier?.[document] ?? [];
    tenants.set(tenantId, { ...tenants.get(tenantId), [document]: [...new Set(carried.concat(origin ?? []))] });
  }
  return tenants;
}
