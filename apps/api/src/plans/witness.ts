// `plan` is pure. So where its input and the servers' answers are what they were, it need not be worked out again.
import { hash } from "node:crypto";
import {
  type AccountView,
  type Answer,
  type Config,
  type Info,
  isObject,
  type Listing,
  metadataOf,
  Outage,
  pickKeys,
  type Question,
  type Server,
  stalledCopiesOf,
  stringifyJson,
} from "@headgate/shared";
import type { Answering } from "../nats/observer.ts";

export type Heard = [Question, Answer][];

/** What a plan asked the servers, and a digest of their answers. */
export interface Evidence {
  questions: Question[];
  digest: string;
}

export const isListing = ({ ask }: Question) => ask === "streams" || ask === "consumers";
export const paired = (questions: Question[], answers: Answer[]): Heard =>
  questions.map((question, index) => [question, answers[index] as Answer]);

/** Notes what the servers answer. What they have answered `earlier`, a moment ago, is not asked again. */
export class Witness implements Answering {
  readonly heard: Heard = [];
  readonly #earlier: Map<string, Answer>;

  constructor(
    private readonly servers: Answering,
    earlier: Heard = [],
  ) {
    this.#earlier = new Map(earlier.map(([question, answer]) => [stringifyJson(question), answer]));
  }

  readonly observe: Answering["observe"] = (computation, answer = (questions) => this.answer(questions)) =>
    this.servers.observe(computation, answer);

  async answer(questions: Question[]): Promise<Answer[]> {
    const answers = await (this.#earlier.size > 0 ? this.#answerRest(questions) : this.servers.answer(questions));
    for (const pair of paired(questions, answers)) this.heard.push(pair);
    return answers;
  }

  async #answerRest(questions: Question[]): Promise<Answer[]> {
    const known = questions.map((question) => this.#earlier.get(stringifyJson(question)));
    const open = questions.filter((_, index) => known[index] === undefined);
    const fresh = (open.length > 0 ? await this.servers.answer(open) : []).values();
    return known.map((answer) => (answer === undefined ? (fresh.next().value as Answer) : answer));
  }
}

/** The answers without a listing's counts of messages. Undefined if something got no answer, which proves nothing. */
export function essenceOf(heard: Heard): unknown[] | undefined {
  const essence = heard.map(([question, answer]) => {
    if (answer instanceof Outage) return undefined;
    if (question.ask === "claims") return (answer as AccountView).basis;
    if (!isListing(question)) return JSON.stringify(answer, steady);
    const { found, silent, server } = answer as Listing<Info> & { server?: Server };
    if (silent.size > 0) return undefined;
    const objects = [...found.keys()].sort().map((name) => essenceOfObject(name, found.get(name) as Info));
    return [server, objects] satisfies ListingEssence;
  });
  return essence.includes(undefined) ? undefined : essence;
}

export type ListingEssence = [Server | undefined, ReturnType<typeof essenceOfObject>[]];

export const essenceOfObject = (name: string, info: Info) =>
  [name, info.created, withoutVersion(info.config), stalledCopiesOf(info)] as const;

export const digestOf = (essence: unknown[]) => hash("sha256", stringifyJson(essence), "base64url");

/** A server adds its version to a config in some of its answers, and not in others. */
export function withoutVersion(config: Config): Config {
  if (!("_nats.ver" in metadataOf(config))) return config;
  const metadata = pickKeys(metadataOf(config), (key) => key !== "_nats.ver" && key !== "_nats.level");
  return Object.keys(metadata).length > 0 ? { ...config, metadata } : pickKeys(config, (key) => key !== "metadata");
}

export function steady(key: string, value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  // An account counts the calls that it has had.
  if (key === "api" && isObject(value) && "total" in value) return value.level;
  return typeof value === "bigint" ? String(value) : value;
}
