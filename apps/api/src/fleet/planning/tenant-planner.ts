import { hash } from "node:crypto";
import { type Blocker, emptySummary, type GroupDetails, groupable, type PlanStatus, parseJson } from "@headgate/shared";
import type { Actor } from "../../access/index.ts";
import { PolicyDraft } from "../../documents/policies/index.ts";
import { halfMoved, plannedMoves, revisionMoves, SETTINGS } from "../../documents/revisions/index.ts";
import { Problem } from "../../http/index.ts";
import {
  APPLY_SAVED,
  heldSnapshots,
  makePlan,
  needsApproval,
  newPlan,
  type Purpose,
  prepare,
  type RunnablePlan,
  recoverOf,
  rulesOf,
} from "../../plans/index.ts";
import { parseStored, type rows } from "../../platform/index.ts";
import type { Services, TenantState } from "../../state/index.ts";
import { editedSince, type FolderTenant, folderPurpose } from "../folder/purpose.ts";
import type { FleetPlanBody, PendingTenants } from "../plan.ts";
import type { TenantOutcome } from "./parts.ts";

export interface PlannedTenant {
  plan: RunnablePlan;
  moves: rows.PlannedMove[];
  outcome: TenantOutcome;
  details: GroupDetails;
}

export type TenantPlanner = Awaited<ReturnType<typeof tenantPlanner>>;

/** Reads what all the tenants of a fleet plan share, for planning any of them. Throws `NewerFormat`. */
export async function tenantPlanner(services: Services, id: string) {
  const { db } = services.platform;
  const { drafted, ...row } = await db.fleetPlan.findUniqueOrThrow({ where: { id }, include: { drafted: true } });
  parseStored<PendingTenants>("fleet plan", row.pendingTenants);
  const { draft, ref, mode, at, documents } = parseJson<FleetPlanBody>(row.body);
  const policies = await PolicyDraft.read(draft?.policies);
  const revisionsFor = revisionMoves(db, drafted, draft?.settings, documents !== undefined);
  const unfinished = await halfMoved(
    db,
    drafted.map(({ document }) => document),
  );
  const requester = {
    actor: parseJson<Actor>(row.author),
    ref: ref ?? undefined,
    fleetPlan: { id, heldSnapshots: await heldSnapshots(db) },
  };

  async function blocked(state: TenantState, blocker: Blocker): Promise<RunnablePlan> {
    const bare = {
      ...state,
      documents: { ...state.documents, manifests: new Map(), blueprints: new Map() },
      records: new Map(),
    };
    const result = { summary: emptySummary(), changes: [], blockers: [blocker], warnings: [], steps: [] };
    return newPlan(await prepare(services, bare, APPLY_SAVED), APPLY_SAVED, result, requester);
  }

  /** A tenant that cannot even be resolved is blocked; it does not hold up the others. */
  async function planOrBlock(state: TenantState, purpose: Purpose): Promise<RunnablePlan> {
    try {
      const wanted = mode === "recover" ? await recoverOf(services, state, { at }) : purpose;
      return await makePlan(services, policies.judging(state), wanted, requester);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return blocked(policies.judging(state), { code: "limit", detail: error.message });
    }
  }

  /** Undefined leaves the tenant out. */
  async function plan(state: TenantState, folder?: FolderTenant): Promise<PlannedTenant | undefined> {
    const { name = state.slug, blueprints } = folder ?? state.documents.tenant;
    const [revisions, earlier] = [await revisionsFor(blueprints, state.documents.settings), unfinished.get(state.id)];
    const plain: Purpose = drafted.length === 0 ? APPLY_SAVED : { type: "rollout", revisions, earlier };
    const purpose = folder ? folderPurpose(folder, ref, revisions, earlier) : plain;
    if (!purpose) return undefined;
    const edited = folder && editedSince(folder, state);
    const made = await (edited ? blocked(state, edited) : planOrBlock(state, purpose));
    const { summary, changes, blockers, steps, warnings } = made;
    const { member, details } = groupable(state.slug, name, made.verdict as PlanStatus, changes, blockers);
    const outcome = {
      ...member,
      keys: member.keys.map((key) => hash("sha256", key, "base64url")),
      planId: made.id,
      summary,
      needsApproval: made.verdict !== "blocked" && needsApproval(state.documents, made),
      pending: steps.find(({ deferred }) => deferred)?.deferred,
      blueprints,
      warnings,
    };
    return { plan: made, moves: plannedMoves(made.id, state, rulesOf(purpose).revisions, earlier), outcome, details };
  }

  return { plan, variants: drafted.find(({ document }) => document === SETTINGS)?.variants ?? [] };
}
