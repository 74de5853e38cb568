import { hash } from "node:crypto";
import { type Blocker, emptySummary, type GroupDetails, groupable, type PlanStatus, parseJson } from "@headgate/shared";
import type { Actor } from "../../access/index.ts";
import { PolicyDraft } from "../../documents/policies/index.ts";
import { halfMoved, plannedMoves, revisionMoves, SETTINGS } from "../../documents/revisions/index.ts";
import { Problem } from "../../http/index.ts";
import {
  APPLY_SAVED,
  findKeptEmpty,
  type Heard,
  heldSnapshots,
  type KeptEmpty,
  makePlan,
  needsApproval,
  type Purpose,
  planOfNothing,
  prepare,
  type RunnablePlan,
  recoverOf,
  repeatEmpty,
  rowToKeep,
  rulesOf,
} from "../../plans/index.ts";
import { parseStored, type rows } from "../../platform/index.ts";
import type { Services, TenantState } from "../../state/index.ts";
import { editedSince, type FolderTenant, folderPurpose } from "../folder/purpose.ts";
import { stateOfNew } from "../folder/tenants.ts";
import type { FleetPlanBody, PendingTenants } from "../plan.ts";
import { replacedDrafts } from "../replaced-drafts.ts";
import type { TenantOutcome, TenantToPlan } from "./parts.ts";

export interface PlannedTenant {
  plan: RunnablePlan;
  moves: rows.PlannedMove[];
  outcome: TenantOutcome;
  details: GroupDetails;
  kept: rows.EmptyPlan | undefined;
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
  const replacedOn = await replacedDrafts(db, requester.actor, drafted);

  const isPlain = drafted.length === 0 && policies.sources.size === 0 && mode !== "recover" && !documents;

  function blocked({ id, version }: TenantState, blocker: Blocker): RunnablePlan {
    const result = { summary: emptySummary(), changes: [], blockers: [blocker], warnings: [], steps: [] };
    return planOfNothing(id, version, result, requester);
  }

  /** A tenant that cannot even be resolved is blocked; it does not hold up the others. */
  async function planOrBlock(state: TenantState, purpose: Purpose, heard?: Heard): Promise<RunnablePlan> {
    try {
      const wanted = mode === "recover" ? await recoverOf(services, state, { at }) : purpose;
      return await makePlan(services, policies.judging(state), wanted, requester, heard);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return blocked(state, { code: "limit", detail: error.message });
    }
  }

  async function plan(state: TenantState, folder?: FolderTenant, heard?: Heard): Promise<PlannedTenant | undefined> {
    const { name, blueprints } = folder ?? state.documents.tenant;
    const [revisions, earlier] = [await revisionsFor(blueprints, state.documents.settings), unfinished.get(state.id)];
    const plain: Purpose = drafted.length === 0 ? APPLY_SAVED : { type: "rollout", revisions, earlier };
    const purpose = folder ? folderPurpose(folder, ref, revisions, earlier) : plain;
    if (!purpose) return undefined;
    const edited = folder && editedSince(folder, state);
    const planned = edited ? blocked(state, edited) : await planOrBlock(state, purpose, heard);
    const moved = rulesOf(purpose).revisions;
    const replaced = planned.verdict === "blocked" ? [] : replacedOn(state, moved);
    const made = { ...planned, warnings: [...replaced, ...planned.warnings] };
    const isToApprove = made.verdict !== "blocked" && needsApproval(state.documents, made);
    const isToKeep = isPlain && made.verdict === "empty";
    return {
      ...outcomeOf(made, { slug: state.slug, name, blueprints }, isToApprove),
      moves: plannedMoves(made.id, state, moved, earlier),
      kept: isToKeep ? await rowToKeep(services, await prepare(services, state, purpose)) : undefined,
    };
  }

  async function planAgain(kept: KeptEmpty): Promise<PlannedTenant | undefined> {
    const again = await repeatEmpty(services, kept, requester);
    if ("plan" in again) return { ...outcomeOf(again.plan, kept, false), moves: [], kept: undefined };
    const state = await services.states.load(kept.id);
    return state && plan(state, undefined, state.version === kept.version ? again.news : undefined);
  }

  /** Reads what the database has of these tenants. Each then gives the work of planning it, and undefined leaves it out. */
  async function open(tenants: TenantToPlan[]): Promise<Promise<() => Promise<PlannedTenant | undefined>>[]> {
    const empty = await findKeptEmpty(services, isPlain ? tenants.map(({ id }) => id) : []);
    return tenants.map(async ({ id, folder }) => {
      const kept = empty.get(id);
      if (kept) return () => planAgain(kept());
      const state = await (folder?.isNew ? stateOfNew(services, folder.slug, id) : services.states.load(id));
      return async () => state && plan(state, folder);
    });
  }

  return { open, variants: drafted.find(({ document }) => document === SETTINGS)?.variants ?? [] };
}

function outcomeOf(
  plan: RunnablePlan,
  { slug, name = slug, blueprints }: Pick<KeptEmpty, "slug" | "name" | "blueprints">,
  needsApproval: boolean,
): Pick<PlannedTenant, "plan" | "outcome" | "details"> {
  const { summary, changes, blockers, steps, warnings } = plan;
  const { member, details } = groupable(slug, name, plan.verdict as PlanStatus, changes, blockers);
  const outcome = {
    ...member,
    keys: member.keys.map((key) => hash("sha256", key, "base64url")),
    planId: plan.id,
    summary,
    needsApproval,
    pending: steps.find(({ deferred }) => deferred)?.deferred,
    blueprints,
    warnings,
  };
  return { plan, outcome, details };
}
