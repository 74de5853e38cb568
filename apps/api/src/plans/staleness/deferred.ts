import { type Change, equal, type Failure, type Step } from "@headgate/shared";
import type { Services, TenantState } from "../../state/index.ts";
import { type Basis, movedProfile, prepare } from "../index.ts";
import { isOutage, newHazard, planAgain, stale } from "./servers.ts";

/** What has become of a run's deferred steps. Numbers are indexes of steps. */
export interface Arrivals {
  ready: [number, Step][];
  waiting: [number, string][];
  /** Another run has done it meanwhile. */
  settled: number[];
  stale: [number, Failure][];
}

export interface Waiter {
  state: TenantState;
  basis: Basis;
  steps: Step[];
  /** The deferred steps that have not ended. */
  open: number[];
  shown(): Change[];
}

/** Plans the deferred steps again. They may go on only if that shows nothing that the stored plan did not. */
export async function lookForArrivals(
  services: Services,
  { state, basis, steps, open, shown }: Waiter,
): Promise<Arrivals> {
  const arrivals: Arrivals = { ready: [], waiting: [], settled: [], stale: [] };
  // The draft is saved by now.
  const prepared = await prepare(services, state, {
    ...basis.order,
    draft: undefined,
    revisions: undefined,
    delta: undefined,
  });
  const awaited = open.map((index): [number, Step] => [index, steps[index] as Step]);
  const fresh = await planAgain(
    services,
    prepared,
    awaited.map(([, step]) => step),
  );
  const indexes = new Map(awaited.map(([index, { address }]) => [address, index]));
  const definitions = new Map(prepared.selection.pairs.map(({ address, desired }) => [address, desired?.definition]));
  const current = new Map(fresh.steps.map((step) => [step.address, step]));
  const blockers = new Map(fresh.blockers.map((blocker) => [blocker.address, blocker]));
  const outage = fresh.blockers.find(isOutage);
  const profile = movedProfile(basis, state);

  for (const [index, stored] of awaited) {
    const { address } = stored;
    const [now, blocker] = [current.get(address), blockers.get(address)];
    const outdate = (detail: string) => arrivals.stale.push([index, stale(detail)]);
    const hazard =
      now &&
      !now.deferred &&
      newHazard(
        shown,
        now.changes.flatMap((change) => fresh.changes[change] ?? []),
      );
    if (profile) outdate(`The connection "${profile}" points somewhere else now.`);
    else if (!equal(definitions.get(address), stored.record?.definition))
      outdate(`The definition of ${address} has changed while the run waited.`);
    else if (blocker && !isOutage(blocker)) outdate(blocker.detail);
    else if (blocker || now?.deferred || (!now && outage))
      arrivals.waiting.push([index, blocker?.detail ?? now?.deferred ?? outage?.detail ?? ""]);
    else if (!now) arrivals.settled.push(index);
    else if (hazard) outdate(hazard);
    else if (now.action !== "create" && now.action !== "import")
      outdate(`Another run has applied ${address} while this one waited.`);
    else {
      const needs = now.needs.flatMap((needed) => indexes.get(fresh.steps[needed]?.address ?? "") ?? []);
      arrivals.ready.push([index, { ...now, changes: stored.changes, needs }]);
    }
  }
  // A step whose stream is held up by an outage waits with it.
  const held = new Map(arrivals.waiting);
  arrivals.ready = arrivals.ready.filter(([index, { needs }]) => {
    const reason = needs.map((needed) => held.get(needed)).find(Boolean);
    if (reason) arrivals.waiting.push([index, reason]);
    return !reason;
  });
  return arrivals;
}
