import type { Actor, AuditEvent } from "../access/index.ts";

/** It names the plans of the tenants that it concerns, so that their own webhooks hear of it too. */
export function approvalEvent(
  actor: Actor,
  verb: "await-approval" | "approve",
  fleetPlanId: string,
  plans: Record<string, string>,
  slugs: string[] = [],
): AuditEvent {
  const after = { plans: Object.fromEntries(slugs.map((slug) => [slug, plans[slug]])) };
  return { actor, action: `fleet-plan.${verb}`, target: `fleet-plan/${fleetPlanId}`, after };
}
