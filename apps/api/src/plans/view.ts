import {
  type Documents,
  type Plan,
  type PlanHead,
  type PlanMode,
  type PlanStatus,
  parseJson,
  type RunStatus,
} from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { notFound } from "../http/index.ts";
import type { rows } from "../platform/index.ts";
import type { Services, TenantState } from "../state/index.ts";
import { revealedChanges } from "./private-values.ts";
import { rulesOf } from "./purposes/index.ts";
import { expiryOf, staleReason } from "./staleness/index.ts";
import type { StoredPlan, StoredPlanHead } from "./stored.ts";

type RunOutcome = Pick<rows.Run, "checked" | "endedAt" | "error" | "status">;

/** The stricter of the tenant's and the settings' rule holds, as they are saved: a draft cannot waive it. */
export function needsApproval({ tenant, settings }: Documents, plan: StoredPlanHead): boolean {
  const rules = [tenant.requireApproval, settings.requireApproval];
  if (rules.includes("all")) return plan.verdict !== "empty" || plan.edits;
  return rules.includes("hazards") && plan.hasHazards;
}

async function statusOf(
  services: Services,
  state: TenantState,
  plan: StoredPlanHead,
  run: RunOutcome | null,
): Promise<{ status: PlanStatus; staleReason?: string }> {
  if (run?.checked) return { status: "applied" };
  if (run?.endedAt) {
    const cause = run.error ? parseJson<{ detail: string }>(run.error).detail : "Its run was cancelled.";
    return { status: "stale", staleReason: cause };
  }
  const reason = run || plan.verdict === "blocked" ? undefined : await staleReason(services, state, plan);
  return reason ? { status: "stale", staleReason: reason } : { status: plan.verdict as PlanStatus };
}

export async function headOf(services: Services, state: TenantState, plan: StoredPlanHead): Promise<PlanHead> {
  const select = { checked: true, endedAt: true, error: true, status: true };
  const run = plan.runId ? await services.platform.db.run.findUnique({ where: { id: plan.runId }, select }) : null;
  return {
    id: plan.id,
    tenant: state.slug,
    ...(await statusOf(services, state, plan, run)),
    summary: plan.summary,
    mode: plan.mode as PlanMode,
    ref: plan.ref,
    author: parseJson<Actor>(plan.author).name,
    createdAt: plan.createdAt.toISOString(),
    expiresAt: expiryOf(plan)?.toISOString() ?? null,
    runId: plan.runId,
    runStatus: (run?.status ?? null) as RunStatus | null,
    approval: {
      required: plan.approvedBy !== null || (!run && needsApproval(state.documents, plan)),
      by: plan.approvedBy,
      at: plan.approvedAt?.toISOString() ?? null,
      snapshot: plan.approvedErasure ? false : undefined,
    },
  };
}

export async function viewOf(services: Services, actor: Actor, state: TenantState, plan: StoredPlan): Promise<Plan> {
  const { blockers, warnings } = plan;
  const changes = await revealedChanges(services, actor, state, plan);
  const { draft, shown } = rulesOf(plan.purpose);
  return { ...(await headOf(services, state, plan)), changes, blockers, warnings, draft, ...shown?.(state.slug) };
}

export async function stateOfRow(services: Services, { tenantId }: { tenantId: string }): Promise<TenantState> {
  const state = await services.states.load(tenantId);
  if (!state) throw notFound("Its tenant has been deleted.");
  return state;
}
