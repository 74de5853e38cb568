import { equal, type Info, type PlanResult, plan, stalledCopiesOf } from "@headgate/shared";
import type { Servers } from "../nats/observer.ts";
import { keepHeard, listsTheSame, type Round } from "./heard.ts";
import type { Prepared } from "./prepare.ts";

/** The last plan that found nothing to do, with all that the servers told it. */
const settled = new WeakMap<Prepared, { rounds: Round[]; result: PlanResult }>();

const stallsAlike = (is: Info, was: Info) => equal(stalledCopiesOf(is), stalledCopiesOf(was));

/**
 * Always asks the servers. But `plan` is pure, so where they still list the objects, configs and stalls that gave
 * an empty plan, the plan is empty again, and comparing the listings is all the work.
 * Counts of messages are left out: only a change makes a plan read them.
 */
export async function planUnlessSettled(servers: Servers, prepared: Prepared, id: string): Promise<PlanResult> {
  const last = settled.get(prepared);
  const rounds: Round[] = [];
  let same = last !== undefined;
  for (const before of last?.rounds ?? []) {
    const answers = await servers.answer(before.questions);
    rounds.push({ questions: before.questions, answers });
    same = answers.every((answer, index) => listsTheSame(answer, before.answers[index], stallsAlike));
    if (!same) break;
  }
  if (last && same) return last.result;

  settled.delete(prepared);
  // Up to the first answer that differed, the questions are those that have just been asked.
  const asked = rounds.splice(0);
  const result = await servers.observe(plan(prepared.input, prepared.selection), async (questions) => {
    const round = asked.shift() ?? { questions, answers: await servers.answer(questions) };
    rounds.push(round);
    return round.answers;
  });
  if (result.steps.length + result.blockers.length === 0) settled.set(prepared, { rounds, result });
  else if (result.blockers.length === 0) keepHeard(prepared, id, rounds);
  return result;
}
