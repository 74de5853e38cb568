import { equal, type Failure, type Step } from "@headgate/shared";
import type { Services, TenantState } from "../../state/index.ts";
import { prepare } from "../prepare.ts";
import { type Purpose, rulesOf } from "../purposes/index.ts";
import type { StoredPlan } from "../stored.ts";
import { movedConnection } from "./preconditions.ts";
import { isOutage, newHazard, replanSteps, stale } from "./servers.ts";

/** What has become of a run's deferred steps. Numbers are indexes of steps. */
export interface DeferredSteps {
  ready: [number, Step][];
  waiting: [number, string][];
  /** Another run has done it meanwhile. */
  settled: number[];
  stale: [number, Failure][];
}

/** Plans the deferred steps that are still `open` again. They may go on only if that shows nothing that the plan did not. */
export async function replanDeferred(
  services: Services,
  state: TenantState,
  { purpose, preconditions, changes }: StoredPlan,
  steps: Step[],
  open: number[],
): Promise<DeferredSteps> {
  const deferred: DeferredSteps = { ready: [], waiting: [], settled: [], stale: [] };
  const saved = rulesOf(purpose).onceSaved ?? ({ ...purpose, draft: undefined } as Purpose);
  const prepared = await prepare(services, state, saved);
  const awaited = open.map((index): [number, Step] => [index, steps[index] as Step]);
  const fresh = await replanSteps(
    services,
    prepared,
    awaited.map(([, step]) => step),
  );
  const indexes = new Map(awaited.map(([index, { address }]) => [address, index]));
  const definitions = new Map(prepared.selection.pairs.map(({ address, desired }) => [address, desired?.definition]));
  const current = new Map(fresh.steps.map((step) => [step.address, step]));
  const blockers = new Map(fresh.blockers.map((blocker) => [blocker.address, blocker]));
  const outage = fresh.blockers.find(isOutage);
  const moved = movedConnection(preconditions, state);

  for (const [index, stored] of awaited) {
    const { address } = stored;
    const [now, blocker] = [current.get(address), blockers.get(address)];
    const outdate = (detail: string) => deferred.stale.push([index, stale(detail)]);
    const hazard =
      now &&
      !now.deferred &&
      newHazard(
        changes,
        now.changes.flatMap((change) => fresh.changes[change] ?? []),
      );
    if (moved) outdate(moved);
    else if (!equal(definitions.get(address), stored.record?.definition))
      outdate(`The definition of ${address} has changed while the run waited.`);
    else if (blocker && !isOutage(blocker)) outdate(blocker.detail);
    else if (blocker || now?.deferred || (!now && outage))
      deferred.waiting.push([index, blocker?.detail ?? now?.deferred ?? outage?.detail ?? ""]);
    else if (!now) deferred.settled.push(index);
    else if (hazard) outdate(hazard);
    else if (now.action !== "create" && now.action !== "import")
      outdate(`Another run has applied ${address} while this one waited.`);
    else {
      const needs = now.needs.flatMap((needed) => indexes.get(fresh.steps[needed]?.address ?? "") ?? []);
      deferred.ready.push([index, { ...now, changes: stored.changes, needs }]);
    }
  }
  // A step whose stream is held up by an outage waits with it.
  const held = new Map(deferred.waiting);
  deferred.ready = deferred.ready.filter(([index, { needs }]) => {
    const reason = needs.map((needed) => held.get(needed)).find(Boolean);
    if (reason) deferred.waiting.push([index, reason]);
    return !reason;
  });
  return deferred;
}
