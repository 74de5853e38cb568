import { type Documents, type Failure, parseJson } from "@headgate/shared";
import { type Actor, audit } from "../access/index.ts";
import { Problem } from "../http/index.ts";
import {
  approvalRequest,
  authorizeReach,
  draftSaver,
  makePlan,
  type OutlineEntry,
  prepare,
  purposeOf,
  type RunnablePlan,
  recheck,
  refusalOf,
  rulesOf,
  type StoredPlan,
  stale,
  staleDraftReason,
  staleReason,
  storePlans,
  toRow,
} from "../plans/index.ts";
import type { Services, TenantState } from "../state/index.ts";
import type { Journal } from "./journal.ts";
import type { RunOptions } from "./options.ts";
import { checkRestored } from "./restored.ts";
import type { RunRow } from "./store.ts";

export interface Admission {
  services: Services;
  journal: Journal;
  state: TenantState;
  run: RunRow;
  actor: Actor;
  options: RunOptions;
}

/** Everything before a run's first write: plans it or checks its plan, then saves the draft. */
export async function admit(admission: Admission, stored: RunnablePlan | undefined): Promise<RunnablePlan | Failure> {
  try {
    return await (stored ? admitStored(admission, stored) : admitOneCall(admission));
  } catch (error) {
    // An error that would have refused the request now fails the run.
    if (error instanceof Problem) return { code: error.code, detail: error.message };
    throw error;
  }
}

async function admitStored(admission: Admission, plan: RunnablePlan): Promise<RunnablePlan | Failure> {
  const { services, state } = admission;
  const reason = await staleReason(services, state, plan);
  if (reason) return stale(reason);
  // Checked again: other manifests may have taken some of its resources since it was queued.
  await authorizeReach(services, admission.actor, state, plan);
  // Reading a snapshot may take long, so the servers are checked after it.
  const damage = await checkRestored(services, admission.journal, admission.run.id, plan);
  if (damage) return damage;
  const prepared = await prepare(services, state, plan.purpose);
  return (await recheck(services, prepared, plan)) ?? (await begin(admission, plan, prepared.documents)) ?? plan;
}

async function admitOneCall(admission: Admission): Promise<RunnablePlan | Failure> {
  const { services, journal, state, run, actor, options } = admission;
  const { request = {}, acknowledge } = options;
  const purpose = await purposeOf(services, state, request);
  const plan = await makePlan(services, state, purpose, { actor, ref: request.ref });
  await authorizeReach(services, actor, state, plan);
  const refusal = refusalOf(state, plan, { actor, acknowledge, bareCodes: false, snapshot: options.snapshot });
  const row = await toRow(plan);
  await journal.flushWith(services.platform.db, async (tx) => {
    // A refused plan stays free, to be read, approved and applied by its id.
    await storePlans(tx, [{ ...row, runId: refusal ? null : run.id }]);
    journal.update({ planId: row.id, total: parseJson<OutlineEntry[]>(row.outline).length });
    if (!refusal) await audit(tx, appliedEvent(actor, state.slug, plan, run.id, options));
    const waiting = refusal && approvalRequest(state, plan, actor);
    if (waiting) await audit(tx, waiting);
  });
  if (refusal) return refusal;
  if (rulesOf(purpose).readsSnapshots) return admitStored(admission, plan);
  const { documents } = await prepare(services, state, plan.purpose);
  return (await begin(admission, plan, documents)) ?? plan;
}

export function appliedEvent(actor: Actor, tenant: string, plan: StoredPlan, runId: string, options: RunOptions) {
  const hazards = plan.changes.flatMap(({ address, hazards }) =>
    hazards.map(({ code, messages }) => ({ code, address, messages })),
  );
  const { acknowledge, snapshot } = options;
  return {
    actor,
    action: "plan.apply",
    tenant,
    target: `plan/${plan.id}`,
    detail: plan.ref ?? undefined,
    after: {
      runId,
      summary: plan.summary,
      acknowledge,
      hazards,
      snapshot,
      approvedBy: plan.approvedBy ?? undefined,
    },
  };
}

/** Saves the draft, and moves the tenant to its revisions. From here on the plan counts as applied. */
async function begin(
  { services, journal, state, run, actor: applier }: Admission,
  plan: RunnablePlan,
  drafted: Documents,
): Promise<Failure | undefined> {
  const actor = { ...applier, ref: plan.ref };
  const { draft, revisions = {}, edits, save } = rulesOf(plan.purpose);
  // The draft may be what lists a blueprint, and the tenant then starts from the saved one.
  const saved = draft?.tenant && (await services.states.shared.savedEtags());
  const moves = Object.entries(revisions).map(([document, to]) => ({
    document,
    from: state.etags.get(document) ?? saved?.get(document),
    to,
  }));
  // With nothing to save, this needs no commit of its own: it goes with the journal's first.
  if (!draft && !edits) {
    journal.update({ checked: true, moves });
    return undefined;
  }
  const saveDraft = await draftSaver(actor, state.slug, draft ?? {}, drafted);
  let reason: string | undefined;
  await journal.flushWith(services.platform.db, async (tx) => {
    reason = await staleDraftReason(tx, state, draft ?? {});
    if (run.rolloutId && (await tx.rollout.count({ where: { id: run.rolloutId, cancelRequested: true } })) > 0)
      reason ??= "Its rollout has been cancelled.";
    reason ??= await save?.(tx, services, actor, state.slug);
    if (reason) return;
    await saveDraft(tx);
    journal.update({ checked: true, moves });
  });
  return reason ? stale(reason) : undefined;
}
