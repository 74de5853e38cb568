import { isDeepStrictEqual } from "node:util";
import {
  type Answer,
  equal,
  type Info,
  type Listing,
  Outage,
  type PlanResult,
  plan,
  type Question,
  type Server,
  stalledCopiesOf,
} from "@headgate/shared";
import type { Answering } from "../nats/observer.ts";
import type { PreparedPlan } from "./prepare.ts";

/** Questions that went to the servers together, with their answers. */
interface Round {
  questions: Question[];
  answers: Answer[];
}

const COMPARABLE = new Set<Question["ask"]>(["streams", "consumers", "claims"]);

/** Cache. Key: the prepared plan and what the servers list, less the counts of messages, which only a change reads. */
const lastEmpty = new WeakMap<PreparedPlan, { rounds: Round[]; result: PlanResult }>();

/** Always asks the servers. But `plan` is pure, so where they list what gave an empty plan, the plan is empty again. */
export async function planOrReuseEmpty(servers: Answering, prepared: PreparedPlan): Promise<PlanResult> {
  const last = lastEmpty.get(prepared);
  const rounds: Round[] = [];
  let same = last !== undefined;
  // In one round trip, since the answers are most likely the same.
  const fresh = last ? await servers.answer(last.rounds.flatMap(({ questions }) => questions)) : [];
  for (const { questions, answers: before } of last?.rounds ?? []) {
    const answers = fresh.splice(0, questions.length);
    rounds.push({ questions, answers });
    same = questions.every((question, index) => listsTheSame(question, answers[index], before[index]));
    if (!same) break;
  }
  if (last && same) return last.result;

  lastEmpty.delete(prepared);
  // `plan` asks the same questions until an answer differs, so the answers just fetched serve again.
  const asked = rounds.splice(0);
  const result = await servers.observe(plan(prepared.input, prepared.selection), async (questions) => {
    const round = asked.shift() ?? { questions, answers: await servers.answer(questions) };
    rounds.push(round);
    return round.answers;
  });
  const isComparable = rounds.every(({ questions }) => questions.every(({ ask }) => COMPARABLE.has(ask)));
  if (isComparable && result.steps.length + result.blockers.length === 0) lastEmpty.set(prepared, { rounds, result });
  return result;
}

function listsTheSame({ ask }: Question, ...answers: (Answer | undefined)[]): boolean {
  if (answers.some((answer) => !answer || answer instanceof Outage)) return false;
  if (ask === "claims") return isDeepStrictEqual(answers[0], answers[1]);
  const [now, before] = answers as [Listing<Info> & { server?: Server }, Listing<Info> & { server?: Server }];
  if (now.found.size !== before.found.size || now.silent.size + before.silent.size > 0) return false;
  for (const [name, is] of now.found) {
    const was = before.found.get(name);
    if (was?.created !== is.created || !equal(is.config, was.config)) return false;
    if (!equal(stalledCopiesOf(is), stalledCopiesOf(was))) return false;
  }
  return equal(now.server, before.server);
}
