import {
  type Documents,
  type Plan,
  type PlanHead,
  type PlanMode,
  type PlanStatus,
  parseJson,
  type RunStatus,
  type Summary,
} from "@headgate/shared";
import { type Actor, authorize } from "../access/index.ts";
import { notFound } from "../http/index.ts";
import { NewerFormat, parseStored } from "../platform/formats.ts";
import type { rows, Tx } from "../platform/index.ts";
import { thenPause } from "../platform/pauses.ts";
import type { Services, TenantState } from "../state/index.ts";
import { type Basis, outdatedBy } from "./prepare.ts";
import { openAhead, type PlanRow, reviewIn } from "./row.ts";

const HAZARD_PLAN_LIFE_MS = 24 * 60 * 60 * 1000;

export type PlanHeadRow = Omit<PlanRow, "review" | "outline" | "steps">;
type RunOutcome = Pick<rows.Run, "checked" | "endedAt" | "error" | "status">;

export async function findPlan(tx: Tx, actor: Actor, id: string, level: "viewer" | "operator" = "viewer") {
  const row = await tx.plan.findUnique({
    where: { id },
    omit: { steps: true },
    include: { tenant: { select: { slug: true } } },
  });
  const absent = `There is no plan ${id}.`;
  if (!row) throw notFound(absent);
  authorize(actor, level, row.tenant.slug, { absent, ownManifests: true });
  await openAhead(row);
  return row;
}

export function expiryOf({ hasHazards, createdAt }: Pick<PlanRow, "hasHazards" | "createdAt">): Date | undefined {
  return hasHazards ? new Date(createdAt.getTime() + HAZARD_PLAN_LIFE_MS) : undefined;
}

/** Why a plan can no longer be applied, as far as that is known without asking the servers. */
export async function staleReason(
  services: Services,
  state: TenantState,
  row: PlanHeadRow,
): Promise<string | undefined> {
  if ((expiryOf(row)?.getTime() ?? Number.POSITIVE_INFINITY) < Date.now())
    return "It has hazards, and was counted more than a day ago.";
  return outdatedBy(services, state, await thenPause(() => parseStored<Basis>("plan", row.basis)));
}

/** The stricter of the tenant's and the settings' rule holds, as they are saved: a draft cannot waive it. */
export function needsApproval({ tenant, settings }: Documents, row: PlanHeadRow): boolean {
  const rules = [tenant.requireApproval, settings.requireApproval];
  if (rules.includes("all")) return row.verdict !== "empty" || parseJson<Basis>(row.basis).edits;
  return rules.includes("hazards") && row.hasHazards;
}

/** One such plan must not hide a tenant's others. */
function ifNewer(error: unknown): string {
  if (error instanceof NewerFormat) return error.message;
  throw error;
}

async function standing(
  services: Services,
  state: TenantState,
  row: PlanHeadRow,
  run: RunOutcome | null,
): Promise<{ status: PlanStatus; staleReason?: string }> {
  if (run?.checked) return { status: "applied" };
  if (run?.endedAt) {
    const cause = run.error ? parseJson<{ detail: string }>(run.error).detail : "Its run was cancelled.";
    return { status: "stale", staleReason: cause };
  }
  const reason = run || row.verdict === "blocked" ? undefined : await staleReason(services, state, row).catch(ifNewer);
  return reason ? { status: "stale", staleReason: reason } : { status: row.verdict as PlanStatus };
}

export async function headOf(services: Services, state: TenantState, row: PlanHeadRow): Promise<PlanHead> {
  const select = { checked: true, endedAt: true, error: true, status: true };
  const run = row.runId ? await services.platform.db.run.findUnique({ where: { id: row.runId }, select }) : null;
  return {
    id: row.id,
    tenant: state.slug,
    ...(await standing(services, state, row, run)),
    summary: parseJson<Summary>(row.summary),
    mode: row.mode as PlanMode,
    ref: row.ref,
    author: parseJson<Actor>(row.author).name,
    createdAt: row.createdAt.toISOString(),
    expiresAt: expiryOf(row)?.toISOString() ?? null,
    runId: row.runId,
    runStatus: (run?.status ?? null) as RunStatus | null,
    approval: {
      required: row.approvedBy !== null || (!run && needsApproval(state.documents, row)),
      by: row.approvedBy,
      at: row.approvedAt?.toISOString() ?? null,
      snapshot: row.approvedErasure ? false : undefined,
    },
  };
}

export async function viewOf(services: Services, state: TenantState, row: Omit<PlanRow, "steps">): Promise<Plan> {
  const { draft, scope, only, restore, copy } = await thenPause(() => parseStored<Basis>("plan", row.basis).order);
  return {
    ...(await headOf(services, state, row)),
    ...reviewIn(row),
    draft,
    scope,
    only: copy ? undefined : only,
    restores: (restore ?? copy)?.id,
    moves: restore?.move,
    copyTo: copy && { tenant: state.slug, connection: copy.connection, name: copy.name },
    restoresThrough: restore?.connection,
  };
}

export async function stateOfRow(services: Services, { tenantId }: { tenantId: string }): Promise<TenantState> {
  const state = await services.states.load(tenantId);
  if (!state) throw notFound("Its tenant has been deleted.");
  return state;
}
