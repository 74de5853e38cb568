// A run need not plan again where the servers answer as they did. A stream's counts change all the time, which leaves
// accounts that hold none: new ones, and those being recovered.
import { type Answer, type ObjectName, Outage, placeKey, type Question, SCHEMAS, type Step } from "@headgate/shared";
import { buildId } from "../../platform/index.ts";
import type { PreparedPlan } from "../prepare.ts";
import { digestOf, type Evidence, essenceOf, type Heard, steady } from "../witness.ts";

const MOST_QUESTIONS = 16;

export async function evidenceFor(prepared: PreparedPlan, all: Heard, steps: Step[]): Promise<Evidence | undefined> {
  if (steps.length === 0 || all.some(mayMove)) return undefined;
  const isAbsent = absentFor(steps);
  const heard = all.filter(([question]) => !isAbsent(question));
  const digest = heard.length <= MOST_QUESTIONS && (await digestWithInput(prepared, heard));
  return digest ? { questions: heard.map(([question]) => question), digest } : undefined;
}

const mayMove = ([{ ask }, answer]: [Question, Answer]) =>
  answer instanceof Outage || (ask === "streams" && (answer as { found: Map<string, unknown> }).found.size > 0);

export async function digestWithInput({ preconditions, input }: PreparedPlan, heard: Heard) {
  // A fleet plan may be judged by drafted policies, and a run never is.
  const given = [buildId(), await preconditions(), input.policies, input.keeping?.storeFault];
  const essence = essenceOf(heard);
  return essence && digestOf([JSON.stringify(given, steady), essence]);
}

/** Streams that these steps create need no look of their own: the listing lacks them, and the server refuses a taken name. */
export function absentFor(steps: Step[]): (question: Question) => boolean {
  const key = ({ place, stream }: ObjectName) => `${stream} ${placeKey(place)}`;
  const created = new Set(
    steps.flatMap(({ action, kind, writes }) => (action === "create" && !SCHEMAS[kind].parent ? writes.map(key) : [])),
  );
  return (question) => question.ask === "stream" && created.has(key(question));
}
