import { randomUUID } from "node:crypto";
import { equal, listSome, nearest, type PlanRequest, type PlanResult, quote, type Warning } from "@headgate/shared";
import { invalid } from "../http/index.ts";
import { resolvedInPieces, type Services, type TenantState, withLines } from "../state/index.ts";
import { checkBase, draftedIn } from "./base.ts";
import { wholeDraft } from "./draft.ts";
import { heldSnapshots, withSnapshotsOfMissing } from "./missing.ts";
import { type Order, type Prepared, prepare } from "./prepare.ts";
import { planUnlessSettled } from "./settled.ts";

export interface Made {
  id: string;
  prepared: Prepared;
  result: PlanResult;
}

/** Throws 422 for a scope that names nothing, which would otherwise plan as "no changes", and 409 for an outdated `base`. */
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
  const draft = wholeDraft(state, request);
  if (request.base) checkBase(request.base, draftedIn(state, draft));
  return { draft, scope, only, mode: mode === "apply" ? undefined : mode };
}

/** Plans against the servers as they are now. */
export async function makePlan(services: Services, state: TenantState, order: Order): Promise<Made> {
  const prepared = await prepare(services, state, order);
  const id = randomUUID();
  const planned = await planUnlessSettled(services.serversOf(state), prepared, id);
  const result = order.restore ? planned : await withSnapshotsOfMissing(services.platform.db, state.id, planned);
  const blockers = await withLines(prepared.documents, result.blockers);
  const held = order.restore || order.copy ? [] : await heldSnapshots(services.platform.db, state.id);
  const warnings = [...held, ...result.warnings, ...(await leftPending(prepared))];
  return { id, prepared, result: { ...result, blockers, warnings } };
}

/** A draft is saved whole, even where the plan applies only a part of it. */
async function leftPending({ state, input, selection, basis: { order } }: Prepared): Promise<Warning[]> {
  if (!order.draft || (!order.scope && !order.only)) return [];
  const [before, after] = [(await resolvedInPieces(state.documents)).desired, input.resolved.desired];
  const covered = new Map(selection.pairs.map((pair) => [pair.address, pair]));
  const pending = [...new Set([...before.keys(), ...after.keys()])].filter((address) => {
    const [was, is, pair] = [before.get(address), after.get(address), covered.get(address)];
    if ((pair && !pair.guest) || input.resolved.unresolved.has(address)) return false;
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
