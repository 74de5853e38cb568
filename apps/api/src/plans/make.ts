import { randomUUID } from "node:crypto";
import { equal, listSome, type PlanResult, stringifyJson, type Warning } from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import type { Servers } from "../nats/observer.ts";
import { monitoredListings } from "../nats/operator/listings.ts";
import { resolvedInPieces, type Services, type TenantState, withLines } from "../state/index.ts";
import { draftEdits } from "./draft.ts";
import { digestAfterRun, untouchedBy } from "./foresight.ts";
import type { KeptEmpty } from "./kept-empty.ts";
import { type Monitor, newsSince, planOrReuseEmpty } from "./last-empty.ts";
import { type PreparedPlan, prepare } from "./prepare.ts";
import { APPLY_SAVED, type Purpose, rulesOf } from "./purposes/index.ts";
import { heldSnapshots, withSnapshotsOfMissing } from "./snapshot-advice.ts";
import { evidenceFor } from "./staleness/evidence.ts";
import { versionAlone } from "./staleness/preconditions.ts";
import { PLAN_FORMAT, type RunnablePlan } from "./stored.ts";
import { digestOf, type Heard } from "./witness.ts";

/** Who asks for a plan. */
export interface Requester {
  actor: Actor;
  ref?: string;
  /** A fleet plan looks for its tenants' held snapshots once, for all of them. */
  fleetPlan?: { id: string; heldSnapshots: Map<string, Warning[]> };
}

/** Plans against the servers as they are now, or as they have just answered `earlier`. It stores nothing. */
export async function makePlan(
  services: Services,
  state: TenantState,
  purpose: Purpose,
  requester: Requester,
  earlier?: Heard,
): Promise<RunnablePlan> {
  const { db } = services.platform;
  const { draft, readsSnapshots, revisions = {}, edits } = rulesOf(purpose);
  const prepared = await prepare(services, state, purpose);
  const servers = services.serversOf(prepared.state, requester.actor);
  const monitor = requester.fleetPlan && monitorOf(servers);
  const { result: planned, heard } = await planOrReuseEmpty(servers, prepared, { earlier, monitor });
  // A plan that reads a snapshot needs no advice to do so.
  const result = readsSnapshots ? planned : await withSnapshotsOfMissing(db, state.id, planned);
  const held = readsSnapshots ? undefined : (requester.fleetPlan?.heldSnapshots ?? (await heldSnapshots(db, state.id)));
  const warnings = [
    ...(held?.get(state.id) ?? []),
    ...(await withLines(prepared.documents, result.warnings)),
    ...(draft ? await pendingElsewhere(prepared) : []),
  ];
  const blockers = await withLines(prepared.documents, result.blockers);
  const isPlainPart = requester.fleetPlan && purpose === APPLY_SAVED;
  const preconditions =
    isPlainPart && result.steps.length === 0
      ? versionAlone(state.version)
      : {
          ...(await prepared.preconditions()),
          evidence: await evidenceFor(prepared, heard, result.steps),
          untouched: isPlainPart ? untouchedBy(prepared, heard, result) : undefined,
        };
  const isEdit = edits ?? (Object.keys(revisions).length > 0 || draftEdits(draft, state.documents, prepared.documents));
  const basis = { tenantId: state.id, purpose, preconditions, edits: isEdit };
  return newPlan(basis, { ...result, blockers, warnings }, requester);
}

/** A fleet plan's part for a tenant that is as it was, without loading it. Otherwise what its servers have answered. */
export async function repeatEmpty(
  services: Services,
  { id, version, tenant, evidence, written, summary, warnings }: KeptEmpty,
  requester: Requester,
): Promise<{ plan: RunnablePlan } | { news: Heard }> {
  const servers = services.serversOf(tenant, requester.actor);
  const { questions, digest } = evidence;
  const isAsItWas = (now: unknown[]) => digest === (written ? digestAfterRun(questions, now, written) : digestOf(now));
  const news = await newsSince(servers, questions, isAsItWas, monitorOf(servers));
  if (news) return { news };
  const held = requester.fleetPlan?.heldSnapshots.get(id) ?? [];
  const result = { summary, changes: [], blockers: [], warnings: [...held, ...warnings], steps: [] };
  return { plan: planOfNothing(id, version, result, requester) };
}

/** A plan of the saved documents that has no step. */
export const planOfNothing = (tenantId: string, version: string, result: PlanResult, requester: Requester) =>
  newPlan({ tenantId, purpose: APPLY_SAVED, preconditions: versionAlone(version), edits: false }, result, requester);

const monitorOf =
  (servers: Servers): Monitor =>
  (listings) =>
    monitoredListings(servers, listings);

function newPlan(
  { tenantId, purpose, preconditions, edits }: Pick<RunnablePlan, "tenantId" | "purpose" | "preconditions" | "edits">,
  result: PlanResult,
  { actor, ref, fleetPlan }: Requester,
): RunnablePlan {
  const { changes, blockers, steps } = result;
  const { input, hasHazards } = rulesOf(purpose);
  const outline = steps.flatMap((step, index) =>
    step.changes.map((change) => [changes[change]?.address, changes[change]?.action, index]),
  );
  return {
    ...result,
    id: randomUUID(),
    tenantId,
    format: PLAN_FORMAT,
    purpose,
    preconditions,
    edits,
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
