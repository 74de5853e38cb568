// `plan` is pure. So where its input and the servers' answers are what they were, a run need not plan again.
// A stream's counts change all the time, which leaves accounts that hold none: new ones, and those being recovered.
import { hash } from "node:crypto";
import {
  type Answer,
  isObject,
  type ObjectName,
  Outage,
  placeKey,
  type Question,
  SCHEMAS,
  type Step,
} from "@headgate/shared";
import type { Answering } from "../../nats/observer.ts";
import { buildId } from "../../platform/index.ts";
import type { PreparedPlan } from "../prepare.ts";
import type { Evidence } from "./preconditions.ts";

const MOST_QUESTIONS = 16;

/** Notes what the servers answer while a plan is made. */
export class Witness implements Answering {
  readonly #heard: [Question, Answer][] = [];

  constructor(private readonly servers: Answering) {}

  readonly observe: Answering["observe"] = (computation, answer = (questions) => this.answer(questions)) =>
    this.servers.observe(computation, answer);

  async answer(questions: Question[]): Promise<Answer[]> {
    const answers = await this.servers.answer(questions);
    for (const [index, question] of questions.entries()) this.#heard.push([question, answers[index] as Answer]);
    return answers;
  }

  evidenceFor(prepared: PreparedPlan, steps: Step[]): Evidence | undefined {
    if (steps.length === 0 || this.#heard.some(mayMove)) return undefined;
    const isAbsent = absentFor(steps);
    const heard = this.#heard.filter(([question]) => !isAbsent(question));
    if (heard.length > MOST_QUESTIONS) return undefined;
    const [questions, answers] = [heard.map(([question]) => question), heard.map(([, answer]) => answer)];
    return { questions, digest: digestOf(prepared, answers) };
  }
}

const mayMove = ([{ ask }, answer]: [Question, Answer]) =>
  answer instanceof Outage || (ask === "streams" && (answer as { found: Map<string, unknown> }).found.size > 0);

/** Whether the servers answer as they did. */
export async function stillHolds(servers: Answering, prepared: PreparedPlan, { questions, digest }: Evidence) {
  return digestOf(prepared, await servers.answer(questions)) === digest;
}

function digestOf({ preconditions, input }: PreparedPlan, answers: Answer[]): string {
  // A fleet plan may be judged by drafted policies, and a run never is.
  const given = [buildId(), preconditions, input.policies, input.keeping?.storeFault];
  const text = JSON.stringify([given, answers], (key, value) => {
    if (value instanceof Map || value instanceof Set) return [...value];
    // An account counts the calls that it has had.
    if (key === "api" && isObject(value) && "total" in value) return value.level;
    return typeof value === "bigint" ? String(value) : value;
  });
  return hash("sha256", text, "base64url");
}

/** Streams that these steps create need no look of their own: the listing lacks them, and the server refuses a taken name. */
export function absentFor(steps: Step[]): (question: Question) => boolean {
  const key = ({ place, stream }: ObjectName) => `${stream} ${placeKey(place)}`;
  const created = new Set(
    steps.flatMap(({ action, kind, writes }) => (action === "create" && !SCHEMAS[kind].parent ? writes.map(key) : [])),
  );
  return (question) => question.ask === "stream" && created.has(key(question));
}
