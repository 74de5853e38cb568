import type { Actor } from "../access/index.ts";
import type { AuditEvent } from "../audit/index.ts";
import type { TenantState } from "../state/index.ts";
import { needsApproval, type PlanHeadRow } from "./view.ts";

/** What to audit when a plan is stored that a second person must approve. Webhooks tell the approvers of it. */
export function approvalRequest(state: TenantState, row: PlanHeadRow, actor: Actor): AuditEvent | undefined {
  if (row.verdict === "blocked" || !needsApproval(state.documents, row)) return undefined;
  return { actor, action: "plan.await-approval", tenant: state.slug, target: `plan/${row.id}` };
}
