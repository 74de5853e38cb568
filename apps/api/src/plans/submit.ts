import type { Plan } from "@headgate/shared";
import { type Actor, type AuditEvent, audit } from "../access/index.ts";
import type { Services, TenantState } from "../state/index.ts";
import { makePlan, type Requester } from "./make.ts";
import type { Purpose } from "./purposes/index.ts";
import { type StoredPlanHead, storePlans, toRow } from "./stored.ts";
import { needsApproval, viewOf } from "./view.ts";

/** Makes a plan that someone asked for, stores it unless it is a preview, and gives it as they see it. */
export async function submitPlan(
  services: Services,
  state: TenantState,
  purpose: Purpose,
  requester: Requester & { preview?: boolean },
): Promise<Plan> {
  const { db } = services.platform;
  const plan = await makePlan(services, state, purpose, requester);
  const view = await viewOf(services, requester.actor, state, plan);
  if (requester.preview) return { ...view, id: null };
  const row = await toRow(plan);
  const event = approvalRequest(state, plan, requester.actor);
  if (!event) await storePlans(db, [row]);
  else {
    await db.$transaction(async (tx) => {
      await storePlans(tx, [row]);
      await audit(tx, event);
    });
  }
  return view;
}

/** The audit event for a new plan that a second person has to approve. Webhooks tell the approvers of it. */
export function approvalRequest(
  { slug, documents }: TenantState,
  plan: StoredPlanHead,
  actor: Actor,
): AuditEvent | undefined {
  if (plan.verdict === "blocked" || !needsApproval(documents, plan)) return undefined;
  return { actor, action: "plan.await-approval", tenant: slug, target: `plan/${plan.id}` };
}
