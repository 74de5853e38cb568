import { randomUUID } from "node:crypto";
import {
  ACTIONS,
  type DocumentChange,
  type Documents,
  emptySummary,
  type FleetPlan,
  type FleetPlanRequest,
  type GroupablePlan,
  groupablePlan,
  groupTenants,
  type PlanStatus,
  type Summary,
  stringifyJson,
  type Warning,
} from "@headgate/shared";
import { type Actor, audit } from "../access/index.ts";
import { type DraftedPolicy, PolicyDraft } from "../documents/policies/index.ts";
import {
  type DraftedRevision,
  type EarlierRevisions,
  halfMoved,
  plannedMoves,
  SharedDraft,
  storePlannedMoves,
  storeRevisions,
} from "../documents/revisions/index.ts";
import { readSettings } from "../documents/settings/index.ts";
import { Problem } from "../http/index.ts";
import {
  APPLY_SAVED,
  checkBase,
  draftedInFleet,
  heldSnapshots,
  makePlan,
  needsApproval,
  newPlan,
  type PlanRow,
  type Purpose,
  prepare,
  type Requester,
  type RunnablePlan,
  recoverOf,
  rulesOf,
  storePlans,
  toRow,
} from "../plans/index.ts";
import { batched, type rows, type Tx } from "../platform/index.ts";
import type { Services, TenantState } from "../state/index.ts";
import { approvalEvent } from "./approval-event.ts";
import { forEachTenant } from "./tenants.ts";
import { fleetWarnings } from "./warnings.ts";
import { tenantsWhere } from "./where.ts";

export type StoredFleetPlan = rows.FleetPlan & { drafted: DraftedRevision[]; rollout: { id: string } | null };

/** What a fleet plan shows. Only what it says of approval ever changes. */
export type FleetPlanBody = Omit<
  FleetPlan,
  "id" | "author" | "createdAt" | "rolloutId" | "approval" | "unapproved" | "warnings"
> & {
  /** Plans of 0.1.0 have none. */
  warnings?: Warning[];
  needsApproval: boolean;
  /** The tenants that require one. Plans of 0.1.0 do not say. */
  toApprove?: string[];
  /** The versions that `draft.policies` began from. */
  draftedPolicies?: DraftedPolicy[];
};

export interface PendingTenants {
  format: 2;
  /** Tenants whose plans have deferred steps, with what they wait for. */
  pending: Record<string, string>;
}

/** Small enough that the embedded database, which runs one statement at a time, keeps nobody waiting. */
const STORING = { most: 50, gapMs: 50 };

/** What a fleet plan keeps in memory of one tenant's plan. */
interface TenantPart {
  id: string;
  summary: Summary;
  groupable: GroupablePlan;
  needsApproval: boolean;
  pending?: string;
  blueprints: string[];
  warnings: Warning[];
}

/** What a draft that is wider than the shared documents decides. */
export interface WiderDraft {
  states: TenantState[];
  /** The slugs of those among them that do not exist yet. */
  newTenants: ReadonlySet<string>;
  shown: Pick<FleetPlanBody, "documents" | "orphans" | "newTenants">;
  /** With the tenant's own document as it is drafted. */
  documentsOf(state: TenantState): Documents;
  /** Undefined leaves the tenant out. */
  purposeOf(state: TenantState, revisions?: Record<string, string>, earlier?: EarlierRevisions): Purpose | undefined;
  /** Does the slow part of storing what else it needs, and gives the part for a transaction. */
  store(fleetPlanId: string, arrivals: Arrival[]): Promise<(tx: Tx) => Promise<void>>;
}

/** The plan of a tenant that does not exist yet. It is stored with the others once the rollout has made the tenant. */
export interface Arrival {
  slug: string;
  plan: RunnablePlan;
  moves: rows.PlannedMove[];
}

/** Makes and stores one plan for each tenant, and the fleet plan that groups them. */
export async function makeFleetPlan(
  services: Services,
  actor: Actor,
  request: FleetPlanRequest,
  wider?: WiderDraft,
): Promise<StoredFleetPlan> {
  const { db } = services.platform;
  const tenants = wider?.states ?? (await tenantsWhere(services, actor, request.where));
  const { shared } = services.states;
  const saved = { etags: await shared.savedEtags(), settings: (await readSettings(db)).body };
  if (request.base) checkBase(request.base, draftedInFleet(saved.etags, saved.settings, request.draft));
  const draft = await SharedDraft.read(request.draft, saved.settings);
  const policies = await PolicyDraft.read(request.draft?.policies);
  const { drafted, revisionsFor } = await storeRevisions(db, shared, draft, saved, wider !== undefined);
  const documents = drafted.map(({ document }) => document);
  const unfinished = await halfMoved(db, documents);

  const id = randomUUID();
  const requester = { actor, ref: request.ref, fleetPlan: { id, heldSnapshots: await heldSnapshots(db) } };
  let unstored = tenants.length;
  const arrivals: Arrival[] = [];
  const store = batched(
    async (parts: { row: PlanRow; moves: rows.PlannedMove[] }[]) => {
      unstored -= parts.length;
      const [plans, moves] = [parts.map(({ row }) => row), parts.flatMap((part) => part.moves)];
      if (moves.length === 0) await storePlans(db, plans);
      else await db.$transaction((tx) => storePlans(tx, plans).then(() => storePlannedMoves(tx, moves)));
      return [];
    },
    { ...STORING, callers: () => unstored },
  );
  const stored: Promise<unknown>[] = [];
  const planned = await forEachTenant(services, tenants, async (state): Promise<TenantPart | undefined> => {
    const [reached, earlier] = [
      await revisionsFor(wider?.documentsOf(state) ?? state.documents),
      unfinished.get(state.id),
    ];
    const plain: Purpose = draft.isEmpty ? APPLY_SAVED : { type: "rollout", revisions: reached, earlier };
    const purpose = wider ? wider.purposeOf(state, reached, earlier) : plain;
    const isNew = wider?.newTenants.has(state.slug);
    if (!purpose || isNew) unstored--;
    if (!purpose) return undefined;
    const wanted = request.mode === "recover" ? () => recoverOf(services, state, request) : () => purpose;
    const plan = await planOrBlock(services, policies.judging(state), wanted, requester);
    const moves = plannedMoves(plan.id, state, rulesOf(purpose).revisions, earlier);
    const storing = isNew
      ? Promise.resolve(arrivals.push({ slug: state.slug, plan, moves }))
      : store({ row: await toRow(plan), moves });
    stored.push(storing);
    // A plan with changes waits until it is stored, so that a slow database does not pile them up in memory.
    await (plan.verdict === "empty" ? void storing.catch(() => undefined) : storing);
    const { summary, changes, blockers, steps, warnings } = plan;
    const { name = state.slug, blueprints } = (wider?.documentsOf(state) ?? state.documents).tenant;
    return {
      id: plan.id,
      summary,
      groupable: groupablePlan(state.slug, name, plan.verdict as PlanStatus, changes, blockers),
      needsApproval: plan.verdict !== "blocked" && needsApproval(state.documents, plan),
      pending: steps.find(({ deferred }) => deferred)?.deferred,
      blueprints,
      warnings,
    };
  });
  await Promise.all(stored);

  const pending = Object.fromEntries(
    planned.flatMap(({ groupable, pending }) => (pending ? [[groupable.slug, pending]] : [])),
  );
  const body: FleetPlanBody = {
    ...bodyOf(planned, request),
    ...wider?.shown,
    draftedPolicies: policies.versionsIn(saved.etags),
  };
  const blocked = new Set(planned.flatMap(({ groupable }) => (groupable.status === "blocked" ? groupable.slug : [])));
  // A policy is saved when the rollout starts, and any other shared document only once every tenant has it.
  const canBeSaved = ({ tenant, document }: DocumentChange) =>
    tenant
      ? !blocked.has(tenant)
      : blocked.size === 0 || (document.startsWith("policy/") && blocked.size < planned.length);
  if (body.documents?.some(canBeSaved)) body.status = "ready";
  const storeMore = await wider?.store(id, arrivals);
  const row = {
    id,
    author: stringifyJson(actor),
    body: stringifyJson(body),
    pendingTenants: stringifyJson({ format: 2, pending } satisfies PendingTenants),
    approvedBy: null,
    approvedAt: null,
    createdAt: new Date(),
  };
  await db.$transaction(async (tx) => {
    await tx.fleetPlan.createMany({ data: row });
    await storeMore?.(tx);
    if (drafted.length > 0)
      await tx.draftedRevision.createMany({ data: drafted.map((each) => ({ ...each, fleetPlanId: id })) });
    if (body.needsApproval) await audit(tx, approvalEvent(actor, "await-approval", id, body.plans, body.toApprove));
  });
  return { ...row, drafted, rollout: null };
}

/** A tenant that cannot even be resolved is blocked; it does not hold up the others. */
async function planOrBlock(
  services: Services,
  state: TenantState,
  purposeOf: () => Purpose | Promise<Purpose>,
  requester: Requester,
): Promise<RunnablePlan> {
  try {
    return await makePlan(services, state, await purposeOf(), requester);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const bare = {
      ...state,
      documents: { ...state.documents, manifests: new Map(), blueprints: new Map() },
      records: new Map(),
    };
    const blockers = [{ code: "limit" as const, detail: error.message }];
    const result = { summary: emptySummary(), changes: [], blockers, warnings: [], steps: [] };
    return newPlan(await prepare(services, bare, APPLY_SAVED), APPLY_SAVED, result, requester);
  }
}

function bodyOf(planned: TenantPart[], { where, draft, ref, mode, at }: FleetPlanRequest): FleetPlanBody {
  const summary = emptySummary();
  const tenants = { total: planned.length, empty: 0, ready: 0, blocked: 0 };
  for (const each of planned) {
    for (const key of [...ACTIONS, "unchanged"] as const) summary[key] += each.summary[key];
    tenants[each.groupable.status as "empty" | "ready" | "blocked"]++;
  }
  return {
    status: tenants.ready > 0 ? "ready" : tenants.blocked > 0 ? "blocked" : "empty",
    summary,
    tenants,
    where: where ?? null,
    ...(mode === "recover" && { mode, at }),
    ref: ref ?? null,
    draft,
    warnings: fleetWarnings(planned, draft),
    groups: groupTenants(planned.map(({ groupable }) => groupable)),
    plans: Object.fromEntries(planned.map(({ id, groupable }) => [groupable.slug, id])),
    needsApproval: planned.some((each) => each.needsApproval),
    toApprove: planned.flatMap((each) => (each.needsApproval ? each.groupable.slug : [])),
  };
}
