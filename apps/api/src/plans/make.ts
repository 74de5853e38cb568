import { randomUUID } from "node:crypto";
import {
  type Action,
  equal,
  listSome,
  nearest,
  type PlanRequest,
  type PlanResult,
  plan,
  quote,
  stringifyJson,
  type Warning,
} from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { invalid } from "../http/index.ts";
import type { rows, Tx } from "../platform/index.ts";
import { type Engine, resolved, type TenantState } from "../state/index.ts";
import { wholeDraft } from "./draft.ts";
import { type Order, type Prepared, prepare } from "./prepare.ts";

export type PlanRow = rows.Plan;
/** A change's address and action, and the index of the step that carries it out. */
export type OutlineEntry = [address: string, action: Action, step: number];
export type Review = Pick<PlanResult, "changes" | "blockers" | "warnings">;

export interface Made {
  prepared: Prepared;
  result: PlanResult;
}

/** Throws 422 for a scope that names nothing, which would otherwise plan as "no changes". */
export function orderOf(state: TenantState, request: PlanRequest): Order {
  const { scope, only, mode } = request;
  const known = new Set([...state.documents.manifests.keys(), ...Object.keys(request.draft?.manifests ?? {})]);
  for (const [index, name] of (scope?.manifests ?? []).entries()) {
    const document = `manifest/${name}`;
    const manages = () =>
      [...state.records.values()].some(({ definition }) =>
        [definition, ...(definition.joined ?? [])].some((part) => part.document === document),
      );
    // Offboarding twice is no mistake.
    if (known.has(name) || (mode ?? "apply") !== "apply" || manages()) continue;
    const similar = nearest(name, known);
    throw invalid([
      {
        pointer: `/scope/manifests/${index}`,
        detail: `${state.slug} has no manifest ${quote(name)}.${similar ? ` Did you mean "${similar}"?` : ""}`,
      },
    ]);
  }
  return { draft: wholeDraft(state, request), scope, only, mode: mode === "apply" ? undefined : mode };
}

/** Plans against the servers as they are now. */
export async function makePlan(engine: Engine, state: TenantState, order: Order): Promise<Made> {
  const prepared = await prepare(engine, state, order);
  const result = await engine.serversOf(state).observe(plan(prepared.input, prepared.selection));
  result.warnings.push(...leftPending(prepared));
  return { prepared, result };
}

/** A draft is saved whole, even where the plan applies only a part of it. */
function leftPending({ state, input, selection, basis: { order } }: Prepared): Warning[] {
  if (!order.draft || (!order.scope && !order.only)) return [];
  const [before, after] = [resolved(state.documents).desired, input.resolved.desired];
  const covered = new Map(selection.pairs.map((pair) => [pair.address, pair]));
  const pending = [...new Set([...before.keys(), ...after.keys()])].filter((address) => {
    const [was, is, pair] = [before.get(address), after.get(address), covered.get(address)];
    if (pair && !pair.guest) return false;
    const shipped =
      pair?.guest === "sources" && was ? { ...was.definition, joined: is?.definition.joined } : was?.definition;
    return !equal(shipped, is?.definition) || was?.protection.protected !== is?.protection.protected;
  });
  if (pending.length === 0) return [];
  return [
    {
      code: "pending-elsewhere",
      detail: `The draft also changes ${listSome(pending, 10)}, outside this plan. That waits for a plan that covers it.`,
    },
  ];
}

export function toRow(
  { prepared, result }: Made,
  author: Actor,
  ref: string | undefined,
  fleetPlanId?: string,
): PlanRow {
  const { changes, blockers, warnings, steps, summary } = result;
  const outline = steps.flatMap((step, index) =>
    step.changes.map((change) => [changes[change]?.address, changes[change]?.action, index]),
  );
  return {
    id: randomUUID(),
    tenantId: prepared.state.id,
    verdict: blockers.length > 0 ? "blocked" : changes.length > 0 ? "ready" : "empty",
    mode: prepared.basis.order.mode ?? "apply",
    ref: ref ?? null,
    author: stringifyJson(author),
    summary: stringifyJson(summary),
    hasHazards: changes.some(({ hazards }) => hazards.length > 0),
    review: stringifyJson({ changes, blockers, warnings }),
    outline: stringifyJson(outline),
    basis: stringifyJson(prepared.basis),
    // Nothing of a blocked plan is ever sent.
    steps: stringifyJson(blockers.length > 0 ? [] : steps),
    approvedBy: null,
    approvedAt: null,
    runId: null,
    fleetPlanId: fleetPlanId ?? null,
    createdAt: new Date(),
  };
}

/** One statement for any number of plans. */
export async function storePlans(tx: Tx, plans: PlanRow[]): Promise<void> {
  const column = <K extends keyof PlanRow>(key: K) => plans.map((row) => row[key]);
  await tx.$executeRaw`
    INSERT INTO plans (id, tenant_id, verdict, mode, ref, author, summary, has_hazards, review, outline, basis, steps, run_id, fleet_plan_id, created_at)
    SELECT given.* FROM unnest(
      ${column("id")}::uuid[], ${column("tenantId")}::uuid[], ${column("verdict")}::text[], ${column("mode")}::text[],
      ${column("ref")}::text[], ${column("author")}::text[], ${column("summary")}::text[], ${column("hasHazards")}::boolean[],
      ${column("review")}::text[], ${column("outline")}::text[], ${column("basis")}::text[], ${column("steps")}::text[],
      ${column("runId")}::uuid[], ${column("fleetPlanId")}::uuid[], ${plans.map((row) => row.createdAt.toISOString())}::timestamptz[]
    ) AS given (id, tenant_id) WHERE EXISTS (SELECT FROM tenants WHERE tenants.id = given.tenant_id)`;
}
