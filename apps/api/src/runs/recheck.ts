import {
  type Answer,
  type Change,
  equal,
  type Failure,
  narrow,
  type ObjectName,
  type PlanResult,
  placeKey,
  plan,
  type Question,
  type Step,
} from "@headgate/shared";
import type { Prepared } from "../plans/index.ts";
import type { Engine } from "../state/index.ts";

/** Plans just these steps again, against the servers as they are now. */
export async function planAgain(engine: Engine, prepared: Prepared, steps: Step[]): Promise<PlanResult> {
  const servers = engine.serversOf(prepared.state);
  const key = ({ place, stream }: ObjectName) => `${stream} ${placeKey(place)}`;
  const created = new Set(
    steps.flatMap(({ action, kind, writes }) => (action === "create" && kind !== "consumer" ? writes.map(key) : [])),
  );
  // The plan heard "not found" for these, the listing still lacks them, and the server refuses a name that is taken.
  const isAbsent = (question: Question) => question.ask === "stream" && created.has(key(question));
  const planning = plan(prepared.input, narrow(prepared.selection, new Set(steps.map(({ address }) => address))));
  return servers.observe(planning, async (questions) => {
    const answers = (await servers.answer(questions.filter((question) => !isAbsent(question)))).values();
    return questions.map((question) => (isAbsent(question) ? null : (answers.next().value as Answer)));
  });
}

export const stale = (detail: string): Failure => ({ code: "plan-stale", detail });
export const isOutage = ({ code }: { code: string }) => code === "unreachable" || code === "unauthorized";

/** Why the servers no longer allow what the plan showed, if they do not. */
export function compareWithFresh(steps: Step[], shown: () => Change[], fresh: PlanResult): Failure | undefined {
  const stored = new Map(steps.map((step) => [step.address, step]));
  // What is deferred is judged when its wait is over.
  const blockers = fresh.blockers.filter(({ address }) => !stored.get(address ?? "")?.deferred);
  const blocker = blockers.find(isOutage) ?? blockers[0];
  if (blocker) return isOutage(blocker) ? { code: blocker.code, detail: blocker.detail } : stale(blocker.detail);

  const current = new Map(fresh.steps.map((step) => [step.address, step]));
  for (const step of steps) {
    const now = current.get(step.address);
    if (step.deferred) continue;
    if (now?.deferred && !step.seen) return { code: "unreachable", detail: now.deferred };
    if (!now || now.action !== step.action || !equal(now.seen, step.seen) || !sameWrites(now, step)) {
      return stale(`${step.address} has been changed on the server since it was planned.`);
    }
  }
  const added = fresh.steps.find(({ address }) => !stored.has(address));
  if (added) return stale(`${added.address} would be affected too, and the plan did not show that.`);
  const hazard = newHazard(
    shown,
    fresh.changes.filter(({ address, parent }) => !stored.get(parent ?? address)?.deferred),
  );
  return hazard ? stale(hazard) : undefined;
}

/** Phases may differ, since fewer steps were planned together. */
function sameWrites(a: Step, b: Step): boolean {
  const last = ({ writes }: Step) => {
    const write = writes.at(-1);
    return write && { ...write, phase: 0 };
  };
  return equal(last(a), last(b));
}

/** More messages alone are no news, unless the plan counted none. */
export function newHazard(shown: () => Change[], fresh: Change[]): string | undefined {
  const risky = fresh.filter(({ hazards }) => hazards.length > 0);
  if (risky.length === 0) return undefined;
  const listed = new Map(shown().map(({ address, hazards }) => [address, hazards]));
  for (const { address, hazards } of risky) {
    for (const { code, stream, messages, detail } of hazards) {
      const known = listed
        .get(address)
        ?.some((was) => was.code === code && was.stream === stream && (Boolean(was.messages) || !messages));
      if (!known) return `${address} has a hazard that the plan did not show (${code}). ${detail}`;
    }
  }
  return undefined;
}
