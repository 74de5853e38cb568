import { type Change, type Documents, type Failure, parseJson, type Step } from "@headgate/shared";
import { audit } from "../access/audit/index.ts";
import type { Actor } from "../access/index.ts";
import { Problem } from "../http/index.ts";
import {
  approvalRequest,
  authorizeReach,
  type Basis,
  makePlan,
  type OutlineEntry,
  orderOf,
  type PlanRow,
  prepare,
  refusalOf,
  reviewIn,
  saveDraft,
  staleReason,
  stepsIn,
  storePlans,
  toRow,
} from "../plans/index.ts";
import { recheck, stale } from "../plans/staleness/servers.ts";
import { parseStored } from "../platform/formats.ts";
import type { Services, TenantState } from "../state/index.ts";
import { failureOf, reporter } from "./execute/keeper.ts";
import type { Journal } from "./journal.ts";
import type { RunOptions } from "./options.ts";
import type { RunRow } from "./store.ts";

/** A stored plan, opened for running. */
export interface OpenPlan {
  row: PlanRow;
  basis: Basis;
  steps: Step[];
  shown(): Change[];
}

export function openPlan(row: PlanRow): OpenPlan {
  let changes: Change[] | undefined;
  const shown = () => {
    changes ??= reviewIn(row).changes;
    return changes;
  };
  return { row, basis: parseStored<Basis>("plan", row.basis), steps: stepsIn(row), shown };
}

export interface Admission {
  services: Services;
  journal: Journal;
  state: TenantState;
  run: RunRow;
  actor: Actor;
  options: RunOptions;
}

/** Everything before a run's first write: plans it or checks its plan, then saves the draft. */
export async function admit(admission: Admission, stored: OpenPlan | undefined): Promise<OpenPlan | Failure> {
  try {
    return await (stored ? admitStored(admission, stored) : admitOneCall(admission));
  } catch (error) {
    // What would have refused the request, had it been known then.
    if (error instanceof Problem) return { code: error.code, detail: error.message };
    throw error;
  }
}

async function admitStored(admission: Admission, plan: OpenPlan): Promise<OpenPlan | Failure> {
  const { services, state } = admission;
  const reason = await staleReason(services, state, plan.row);
  if (reason) return stale(reason);
  // Others may have defined more since it was queued.
  await authorizeReach(services, admission.actor, state, plan.row);
  // This may take long, so the servers are looked at after it.
  const damage = await checkRestored(admission, plan);
  if (damage) return damage;
  const prepared = await prepare(services, state, plan.basis.order);
  return (await recheck(services, prepared, plan)) ?? (await begin(admission, plan, prepared.documents)) ?? plan;
}

/** Holds the snapshot that a plan restores, and reads it through, so that a damaged one changes not even a document. */
async function checkRestored(
  { services, journal, run }: Admission,
  { basis, steps }: OpenPlan,
): Promise<Failure | undefined> {
  const restore = basis.order.restore ?? basis.order.copy;
  if (!restore) return undefined;
  const row = await services.snapshots.hold(restore.id, run.id);
  if (!row) return stale(`Snapshot ${restore.id} has expired, or has been deleted.`);
  const index = steps.findIndex(({ writes }) => writes.some(({ op }) => op === "restore"));
  try {
    await services.snapshots.check(row, reporter(journal, index));
    journal.note({ facts: [[index, { transfer: null }]] });
    return undefined;
  } catch (error) {
    const failure = failureOf("restore-failed", "Nothing was changed.", error);
    journal.note({ ended: [[index, "failed", failure]] });
    return failure;
  }
}

async function admitOneCall(admission: Admission): Promise<OpenPlan | Failure> {
  const { services, journal, state, run, actor, options } = admission;
  const { request = {}, acknowledge } = options;
  const made = await makePlan(services, state, orderOf(state, request));
  const row = await toRow(made, actor, request.ref);
  await authorizeReach(services, actor, state, row);
  const refusal = refusalOf(state, row, { actor, acknowledge, bareCodes: false, snapshot: options.snapshot });
  await journal.flushWith(services.platform.db, async (tx) => {
    // A refused plan stays free, to be read, approved and applied by its id.
    await storePlans(tx, [{ ...row, runId: refusal ? null : run.id }]);
    journal.update({ planId: row.id, total: parseJson<OutlineEntry[]>(row.outline).length });
    if (!refusal) await audit.record(tx, appliedEvent(actor, state.slug, row, run.id, options));
    const waiting = refusal && approvalRequest(state, row, actor);
    if (waiting) await audit.record(tx, waiting);
  });
  if (refusal) return refusal;
  const plan = { row, basis: made.prepared.basis, steps: made.result.steps, shown: () => made.result.changes };
  return (await begin(admission, plan, made.prepared.documents)) ?? plan;
}

export function appliedEvent(
  actor: Actor,
  tenant: string,
  row: Omit<PlanRow, "steps">,
  runId: string,
  options: RunOptions,
) {
  const changes = row.hasHazards ? reviewIn(row).changes : [];
  const hazards = changes.flatMap(({ address, hazards }) =>
    hazards.map(({ code, messages }) => ({ code, address, messages })),
  );
  const { acknowledge, snapshot } = options;
  return {
    actor,
    action: "plan.apply",
    tenant,
    target: `plan/${row.id}`,
    detail: row.ref ?? undefined,
    after: {
      runId,
      summary: parseJson(row.summary),
      acknowledge,
      hazards,
      snapshot,
      approvedBy: row.approvedBy ?? undefined,
    },
  };
}

async function begin(
  { services, journal, state, actor }: Admission,
  plan: OpenPlan,
  drafted: Documents,
): Promise<Failure | undefined> {
  const { draft, revisions = {} } = plan.basis.order;
  // Without a draft this is written with the first intents.
  if (!draft) {
    const moves = Object.entries(revisions).map(([document, to]) => ({
      document,
      from: state.etags.get(document),
      to,
    }));
    journal.update({ checked: true, moves });
    return undefined;
  }
  let failure: Failure | undefined;
  await journal.flushWith(services.platform.db, async (tx) => {
    const changed = await saveDraft(tx, actor, state, draft, drafted);
    if (changed) failure = stale(`${changed}, which it drafts, has been changed since.`);
    else journal.update({ checked: true });
  });
  return failure;
}
