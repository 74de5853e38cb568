import { parseJson } from "@headgate/shared";
import { type Actor, audit } from "../../access/index.ts";
import type { Platform } from "../../platform/index.ts";
import { announce } from "../awaiting.ts";
import { bodyColumns, type FleetPlanBody } from "../plan.ts";
import { plannedSoFar } from "./parts.ts";

/** Ends a fleet plan that is still planning, and drops the tenants' plans that it has made. */
export async function stopPlanning(
  platform: Platform,
  id: string,
  status: "cancelled" | "failed",
  actor?: Actor,
): Promise<void> {
  await platform.db.$transaction(async (tx) => {
    const [row] = await tx.$queryRaw<{ body: string }[]>`
      SELECT body FROM fleet_plans WHERE id = ${id}::uuid AND unfinished = 'planning' FOR NO KEY UPDATE`;
    if (!row) return;
    const body = { ...parseJson<FleetPlanBody>(row.body), status, plannedAtEnd: await plannedSoFar(tx, id) };
    await tx.fleetPlan.updateMany({ where: { id }, data: { ...bodyColumns(body), unfinished: status } });
    // This waits for a part that is being stored, so the next statement finds its plans.
    await tx.fleetPlanPart.deleteMany({ where: { fleetPlanId: id } });
    await tx.plan.deleteMany({ where: { fleetPlanId: id } });
    if (actor) await audit(tx, { actor, action: "fleet-plan.cancel", target: `fleet-plan/${id}` });
  });
  announce(platform, id);
}
