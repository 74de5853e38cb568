import {
  type Answer,
  append,
  type Change,
  changedOnServer,
  changesTenantFacts,
  equal,
  type Failure,
  formatCount,
  type Hazard,
  narrow,
  notAsSeen,
  ownWrites,
  type PlanResult,
  plan,
  type Recount,
  type Step,
  toleratedLoss,
} from "@headgate/shared";
import { SYSTEM_ACTOR } from "../../access/index.ts";
import { leftAfterDraining } from "../../nats/drivers/draining.ts";
import type { Servers } from "../../nats/observer.ts";
import type { Services, TenantState } from "../../state/index.ts";
import { type PreparedPlan, prepare } from "../prepare.ts";
import type { RunnablePlan } from "../stored.ts";
import { type Heard, paired, Witness, withoutVersion } from "../witness.ts";
import { staleReason } from "./documents.ts";
import { absentFor, digestWithInput } from "./evidence.ts";

/** Why the servers no longer allow a stored plan, if they do not. */
export async function recheck(
  services: Services,
  prepared: PreparedPlan,
  stored: RunnablePlan,
): Promise<Failure | undefined> {
  const breach = await breachByTenantChange(services, prepared);
  if (breach) return stale(breach);
  const due = stored.steps.filter(({ deferred }) => !deferred);
  if (due.length === 0) return undefined;
  const { evidence } = stored.preconditions;
  const servers = services.serversOf(prepared.state, SYSTEM_ACTOR);
  const heard = evidence && paired(evidence.questions, await servers.answer(evidence.questions));
  if (heard && (await digestWithInput(prepared, heard)) === evidence.digest) return undefined;
  const fresh = await replanSteps(services, prepared, due, heard);
  return compareWithFresh(stored, fresh, await keepingUp(services.serversOf(prepared.state), due, fresh));
}

/** New tags can break a rule for resources that have no step, so such a plan is judged again as a whole. */
async function breachByTenantChange(
  services: Services,
  { state, input, selection }: PreparedPlan,
): Promise<string | undefined> {
  if (!changesTenantFacts(input)) return undefined;
  const { blockers } = await services.serversOf(state, SYSTEM_ACTOR).observe(plan(input, selection));
  return blockers.find(({ code }) => code === "policy")?.detail;
}

/** A stored plan's losses as they are now, and whether they would make its run stale. It waits for no worker. */
export async function countLosses(services: Services, state: TenantState, stored: RunnablePlan): Promise<Recount> {
  const outdated = await staleReason(services, state, stored);
  if (outdated) return { items: [], staleReason: outdated };
  const due = stored.steps.filter(({ deferred }) => !deferred);
  const { changes, blockers } = await replanSteps(services, await prepare(services, state, stored.purpose), due);
  const outage = blockers.find(isOutage);
  if (outage) return { items: [], staleReason: outage.detail };
  const items = changes.flatMap(({ address, hazards }) =>
    hazards.flatMap(({ code, stream, messages, accuracy }) =>
      code === "data-loss" ? { address, stream, messages, accuracy } : [],
    ),
  );
  const draining = new Set(due.flatMap(({ address, drains }) => (drains ? address : [])));
  return { items, staleReason: newHazard(stored.changes, changes, draining) };
}

/** The addresses whose plan counted nothing, and whose workers are finishing what has arrived since. */
async function keepingUp(servers: Servers, steps: Step[], fresh: PlanResult): Promise<Set<string>> {
  const holding = new Set(fresh.steps.flatMap(({ address, loses }) => (loses ? address : [])));
  const addresses = steps.map(async (step) => {
    const deletion = ownWrites(step).find(({ op }) => op === "delete");
    if (!step.drains || !deletion || !holding.has(step.address)) return [];
    // If this check fails, the stream counts as not drained, and the fresh count decides.
    return (await leftAfterDraining(servers, deletion).catch(() => 1)) === 0 ? [step.address] : [];
  });
  return new Set((await Promise.all(addresses)).flat());
}

/** Plans just these steps again, against the servers as they are now. */
export async function replanSteps(
  services: Services,
  prepared: PreparedPlan,
  steps: Step[],
  earlier?: Heard,
): Promise<PlanResult> {
  // Whoever may apply a step on an account may read it.
  const servers = new Witness(services.serversOf(prepared.state, SYSTEM_ACTOR), earlier);
  const isAbsent = absentFor(steps);
  // See `breachByTenantChange`.
  const input = changesTenantFacts(prepared.input) ? { ...prepared.input, policies: undefined } : prepared.input;
  const planning = plan(
    { ...input, stored: steps },
    narrow(prepared.selection, new Set(steps.map(({ address }) => address))),
  );
  return servers.observe(planning, async (questions) => {
    const answers = (await servers.answer(questions.filter((question) => !isAbsent(question)))).values();
    return questions.map((question) => (isAbsent(question) ? null : (answers.next().value as Answer)));
  });
}

export const stale = (detail: string): Failure => ({ code: "plan-stale", detail });
export const isOutage = ({ code }: { code: string }) => code === "unreachable" || code === "unauthorized";

/** Why the servers no longer allow what the plan showed, if they do not. */
function compareWithFresh(
  { steps, changes }: RunnablePlan,
  fresh: PlanResult,
  draining: Set<string>,
): Failure | undefined {
  const stored = new Map(steps.map((step) => [step.address, step]));
  // What is deferred is judged when its wait is over.
  const blockers = fresh.blockers.filter(
    ({ address = "", code }) => !stored.get(address)?.deferred && !(code === "protected" && draining.has(address)),
  );
  const blocker = blockers.find(isOutage) ?? blockers[0];
  if (blocker) return isOutage(blocker) ? { code: blocker.code, detail: blocker.detail } : stale(blocker.detail);

  const keyOf = ({ address, nth }: Step) => `${address} ${nth}`;
  const current = new Map(fresh.steps.map((step) => [keyOf(step), step]));
  for (const step of steps) {
    const now = current.get(keyOf(step));
    if (step.deferred) continue;
    if (now?.deferred && !step.seen) return { code: "unreachable", detail: now.deferred };
    const change = now && notAsSeen(step, now.seen, now.version);
    if (change) return stale(change);
    if (now?.action !== step.action || !sameWrites(now, step)) return stale(changedOnServer(step));
  }
  const added = fresh.steps.find(({ address }) => !stored.has(address));
  if (added) return stale(`${added.address} would be affected too, and the plan did not show that.`);
  const hazard = newHazard(
    changes,
    fresh.changes.filter(({ address, parent }) => !stored.get(parent ?? address)?.deferred),
    draining,
  );
  return hazard ? stale(hazard) : undefined;
}

/** Phases may differ, since fewer steps were planned together. */
function sameWrites(a: Step, b: Step): boolean {
  const outline = (step: Step) => {
    const write = ownWrites(step).at(-1);
    const hasStandIn = step.writes.some((each) => each.op === "create" && each.aside);
    const body = write && "body" in write ? withoutVersion(write.body) : null;
    return [write ? { ...write, phase: 0, body } : null, hasStandIn];
  };
  return equal(outline(a), outline(b));
}

/** More messages are no news while they stay within what is tolerated, or are being finished, as in `draining`. */
export function newHazard(shown: Change[], fresh: Change[], draining = new Set<string>()): string | undefined {
  const risky = fresh.filter(({ hazards }) => hazards.length > 0);
  if (risky.length === 0) return undefined;
  const listed = new Map<string, Hazard[]>();
  for (const { address, hazards } of shown) for (const hazard of hazards) append(listed, address, hazard);
  for (const { address, hazards } of risky) {
    const drains = draining.has(address);
    for (const now of hazards) {
      const alike = (listed.get(address) ?? []).filter((was) => isAlike(was, now, drains));
      const { code, messages = 0, detail } = now;
      if (alike.length === 0) return `${address} has a hazard that the plan did not show (${code}). ${detail}`;
      const counted = Math.max(...alike.map((was) => was.messages ?? 0));
      if (!drains && messages > toleratedLoss(counted))
        return `${address} would now ${code === "data-loss" ? "lose" : code} ${formatCount(messages, "message")}, where the plan counted ${counted ? formatCount(counted) : "none"}. ${detail}`;
      const connected = Math.max(...alike.map((was) => was.connections ?? 0));
      if ((now.connections ?? 0) > toleratedDisconnects(connected))
        return `${address} would now close ${formatCount(now.connections ?? 0, "connection")}, where the plan counted ${formatCount(connected)}.`;
      if (now.recoverable === false && alike.every(({ recoverable }) => recoverable))
        return `The loss in ${address} is no longer recoverable. ${now.unrecoverableReason}`;
    }
  }
  return undefined;
}

/** Clients come and go, so a plan holds while their number stays within this. */
const toleratedDisconnects = (counted: number) => 2 * counted + 10;

function isAlike(was: Hazard, now: Hazard, drains: boolean): boolean {
  const dropsLater = ({ affects }: Hazard) => affects?.includes("later") ?? true;
  if (was.online && !now.online) return false;
  return was.code === now.code && (drains || was.stream === now.stream) && (dropsLater(was) || !dropsLater(now));
}
