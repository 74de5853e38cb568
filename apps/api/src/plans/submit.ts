import type { Plan, PlanRequest } from "@headgate/shared";
import { type AuditEvent, audit } from "../access/audit/index.ts";
import type { Actor } from "../access/index.ts";
import type { Services, TenantState } from "../state/index.ts";
import type { Made } from "./make.ts";
import { type PlanRow, storePlans, toRow } from "./row.ts";
import { needsApproval, viewOf } from "./view.ts";

/** Stores a plan that someone asked for, unless it is a preview, and gives it as they see it. */
export async function submitPlan(
  services: Services,
  made: Made,
  actor: Actor,
  { ref, preview }: Pick<PlanRequest, "ref" | "preview">,
): Promise<Plan> {
  const { db } = services.platform;
  const { state } = made.prepared;
  const row = await toRow(made, actor, ref);
  const plan = await viewOf(services, state, row);
  if (preview) return { ...plan, id: null };
  const event = approvalRequest(state, row, actor);
  if (!event) await storePlans(db, [row]);
  else {
    await db.$transaction(async (tx) => {
      await storePlans(tx, [row]);
      await audit.record(tx, event);
    });
  }
  return plan;
}

/** The audit event for a new plan that a second person has to approve. Webhooks tell the approvers of it. */
export function approvalRequest({ slug, documents }: TenantState, row: PlanRow, actor: Actor): AuditEvent | undefined {
  if (row.verdict === "blocked" || !needsApproval(documents, row)) return undefined;
  return { actor, action: "plan.await-approval", tenant: slug, target: `plan/${row.id}` };
}
