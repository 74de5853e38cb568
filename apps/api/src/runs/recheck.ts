import {
  type Answer,
  type Change,
  equal,
  type Failure,
  narrow,
  type ObjectName,
  Outage,
  type PlanResult,
  placeKey,
  plan,
  type Question,
  type Step,
} from "@headgate/shared";
import { answersTheSame, heardBy, type Prepared } from "../plans/index.ts";
import type { Engine } from "../state/index.ts";

/**
 * Why the servers no longer allow a stored plan, if they do not. `plan` is pure, so where they
 * give the very answers that it was made from, it need not be made again.
 */
export async function recheck(
  engine: Engine,
  prepared: Prepared,
  { row, steps, shown }: { row: { id: string }; steps: Step[]; shown(): Change[] },
): Promise<Failure | undefined> {
  const due = steps.filter(({ deferred }) => !deferred);
  if (due.length === 0) return undefined;
  const isAbsent = absentFor(due);
  const heard = heardBy(prepared, row.id)
    ?.flatMap(({ questions, answers }) => questions.map((question, index) => ({ question, answer: answers[index] })))
    .filter(({ question, answer }) => answer !== null || !isAbsent(question));
  const fresh = new Map<string, Answer>();
  // A server that did not answer belongs to a deferred step, and the others must not wait for it.
  if (heard?.every(({ question, answer }) => isAboutAccount(question) && !(answer instanceof Outage))) {
    const answers = await engine.serversOf(prepared.state).answer(heard.map(({ question }) => question));
    if (heard.every(({ question, answer }, index) => answersTheSame(question, answers[index], answer)))
      return undefined;
    for (const [index, { question }] of heard.entries()) fresh.set(keyOf(question), answers[index] as Answer);
  }
  return compareWithFresh(steps, shown, await planAgain(engine, prepared, due, fresh));
}

/** Plans just these steps again, against the servers as they are now. `fresh` has just been read. */
export async function planAgain(
  engine: Engine,
  prepared: Prepared,
  steps: Step[],
  fresh?: ReadonlyMap<string, Answer>,
): Promise<PlanResult> {
  const servers = engine.serversOf(prepared.state);
  const isAbsent = absentFor(steps);
  const planning = plan(prepared.input, narrow(prepared.selection, new Set(steps.map(({ address }) => address))));
  return servers.observe(planning, async (questions) => {
    const known = questions.map((question) => (isAbsent(question) ? null : fresh?.get(keyOf(question))));
    const answers = (await servers.answer(questions.filter((_, index) => known[index] === undefined))).values();
    return known.map((answer) => (answer === undefined ? (answers.next().value as Answer) : answer));
  });
}

const isAboutAccount = ({ ask }: Question) => ask === "streams" || ask === "account";
const keyOf = ({ ask, place }: Question) => `${ask} ${placeKey(place)}`;

/** The plan heard "not found" for these, the listing still lacks them, and the server refuses a name that is taken. */
function absentFor(steps: Step[]): (question: Question) => boolean {
  const key = ({ place, stream }: ObjectName) => `${stream} ${placeKey(place)}`;
  const created = new Set(
    steps.flatMap(({ action, kind, writes }) => (action === "create" && kind !== "consumer" ? writes.map(key) : [])),
  );
  return (question) => question.ask === "stream" && created.has(key(question));
}

export const stale = (detail: string): Failure => ({ code: "plan-stale", detail });
export const isOutage = ({ code }: { code: string }) => code === "unreachable" || code === "unauthorized";

/** Why the servers no longer allow what the plan showed, if they do not. */
function compareWithFresh(steps: Step[], shown: () => Change[], fresh: PlanResult): Failure | undefined {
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
