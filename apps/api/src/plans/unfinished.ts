import { Problem } from "../http/index.ts";
import type { Tx } from "../platform/index.ts";

/** Why neither a fleet plan nor any tenant's part of it can be applied or approved. */
export function unfinishedProblem(fleetPlanId: string, unfinished: string): Problem {
  const rest =
    unfinished === "planning"
      ? "is still planning. Wait for its end, and read it first."
      : `${unfinished === "cancelled" ? "was cancelled" : "failed"} before every tenant was planned. Plan again.`;
  return new Problem(409, "plan-unfinished", `Fleet plan ${fleetPlanId} ${rest}`);
}

/** Throws 409 for a tenant's part of a fleet plan that is not whole. */
export async function refuseUnfinished(tx: Tx, { fleetPlanId: id }: { fleetPlanId: string | null }): Promise<void> {
  if (!id) return;
  const whole = await tx.fleetPlan.findUnique({ where: { id }, select: { unfinished: true } });
  if (whole?.unfinished) throw unfinishedProblem(id, whole.unfinished);
}
