import { randomUUID } from "node:crypto";
import { equal, listSome, type PlanResult, stringifyJson, type Warning } from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { resolvedInPieces, type Services, type TenantState, withLines } from "../state/index.ts";
import { draftEdits } from "./draft.ts";
import { planOrReuseEmpty } from "./last-empty.ts";
import { type PreparedPlan, prepare } from "./prepare.ts";
import { type Purpose, rulesOf } from "./purposes/index.ts";
import { heldSnapshots, withSnapshotsOfMissing } from "./snapshot-advice.ts";
import { Witness } from "./staleness/evidence.ts";
import { PLAN_FORMAT, type RunnablePlan } from "./stored.ts";

/** Who asks for a plan. */
export interface Requester {
  actor: Actor;
  ref?: string;
  /** A fleet plan looks for its tenants' held snapshots once, for all of them. */
  fleetPlan?: { id: string; heldSnapshots: Map<string, Warning[]> };
}

/** Plans against the servers as they are now. It stores nothing. */
export async function makePlan(
  services: Services,
  state: TenantState,
  purpose: Purpose,
  requester: Requester,
): Promise<RunnablePlan> {
  const { db } = services.platform;
  const { draft, readsSnapshots } = rulesOf(purpose);
  const prepared = await prepare(services, state, purpose);
  const witness = new Witness(services.serversOf(prepared.state, requester.actor));
  const planned = await planOrReuseEmpty(witness, prepared);
  // A plan that reads a snapshot needs no advice to do so.
  const result = readsSnapshots ? planned : await withSnapshotsOfMissing(db, state.id, planned);
  const held = readsSnapshots ? undefined : (requester.fleetPlan?.heldSnapshots ?? (await heldSnapshots(db, state.id)));
  const warnings = [
    ...(held?.get(state.id) ?? []),
    ...(await withLines(prepared.documents, result.warnings)),
    ...(draft ? await pendingElsewhere(prepared) : []),
  ];
  const blockers = await withLines(prepared.documents, result.blockers);
  const preconditions = { ...prepared.preconditions, evidence: witness.evidenceFor(prepared, result.steps) };
  return newPlan({ ...prepared, preconditions }, purpose, { ...result, blockers, warnings }, requester);
}

export function newPlan(
  { state, documents, preconditions }: PreparedPlan,
  purpose: Purpose,
  result: PlanResult,
  { actor, ref, fleetPlan }: Requester,
): RunnablePlan {
  const { changes, blockers, steps } = result;
  const { draft, revisions = {}, input, edits, hasHazards } = rulesOf(purpose);
  const outline = steps.flatMap((step, index) =>
    step.changes.map((change) => [changes[change]?.address, changes[change]?.action, index]),
  );
  return {
    ...result,
    id: randomUUID(),
    tenantId: state.id,
    format: PLAN_FORMAT,
    purpose,
    preconditions,
    edits: edits ?? (Object.keys(revisions).length > 0 || draftEdits(draft, state.documents, documents)),
    verdict: blockers.length > 0 ? "blocked" : changes.length > 0 ? "ready" : "empty",
    mode: input?.mode ?? "apply",
    ref: ref ?? null,
    author: stringifyJson(actor),
    hasHazards: hasHazards ?? changes.some(({ hazards }) => hazards.length > 0),
    outline: stringifyJson(outline),
    approvedBy: null,
    approvedAt: null,
    approvedErasure: false,
    runId: null,
    fleetPlanId: fleetPlan?.id ?? null,
    createdAt: new Date(),
  };
}

/** A draft is saved whole, even where the plan applies only a part of it. */
async function pendingElsewhere({ state, input, selection }: PreparedPlan): Promise<Warning[]> {
  if (!input.scope && !input.only) return [];
  const [before, after] = [(await resolvedInPieces(state.documents)).desired, input.resolved.desired];
  const covered = new Map(selection.pairs.map((pair) => [pair.address, pair]));
  const pending = [...new Set([...before.keys(), ...after.keys()])].filter((address) => {
    const [was, is, pair] = [before.get(address), after.get(address), covered.get(address)];
    if ((pair && !pair.pulledIn) || input.resolved.unresolved.has(address)) return false;
    const shipped =
      pair?.pulledIn === "joined" && was ? { ...was.definition, joined: is?.definition.joined } : was?.definition;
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
