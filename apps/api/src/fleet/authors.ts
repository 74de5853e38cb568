import type { Actor } from "../access/index.ts";
import { needsApproval, openPlan, refuseOwnEdits, refuseOwnRevision } from "../plans/index.ts";
import type { Services } from "../state/index.ts";
import type { StoredFleetPlan } from "./plan.ts";
import { forEachTenant } from "./tenants.ts";

/** Throws 403 if the actor wrote what a fleet plan ships. `parts` are the plans to approve, by tenant id. */
export async function refuseOwnChanges(
  services: Services,
  actor: Actor,
  { id, drafted }: StoredFleetPlan,
  parts: Map<string, string>,
): Promise<void> {
  const { db } = services.platform;
  for (const { document } of drafted) await refuseOwnRevision(services, actor, id, document);
  // With a draft, the plans ship no saved edit.
  await forEachTenant(services, drafted.length > 0 ? [] : [...parts.keys()], async (state) => {
    const stored = await db.plan.findUnique({ where: { id: parts.get(state.id) }, omit: { steps: true } });
    const part = stored && (await openPlan(stored));
    if (part && needsApproval(state.documents, part)) await refuseOwnEdits(services, actor, state, part);
  });
}
