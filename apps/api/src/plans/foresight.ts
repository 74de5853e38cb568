// A rollout's run reads back what it writes, and its plan saw the rest. Together that is what the servers will list
// while the tenant has nothing left to do, so the next fleet plan only has to hold their listings against it.
import {
  type Info,
  type Pair,
  type PlanResult,
  placeKey,
  type Question,
  SCHEMAS,
  type Step,
  type Write,
} from "@headgate/shared";
import type { PreparedPlan } from "./prepare.ts";
import { digestOf, essenceOf, essenceOfObject, type Heard, isListing, type ListingEssence } from "./witness.ts";

const nameOf = ({ stream, consumer }: Write) => (consumer === undefined ? stream : `${stream} ${consumer}`);
const writtenBy = (steps: Step[]) => [...new Set(steps.flatMap(({ writes }) => writes.map(nameOf)))];
const isListed = ({ definition: { kind } }: Pair) => SCHEMAS[kind].isListed;
const isPlain = ({ op, aside }: Write) => !aside && (op === "create" || op === "update" || op === "delete");
/** An object that its listing had missed. */
const isFoundApart = ([{ ask }, answer]: Heard[number]) => (ask === "stream" || ask === "consumer") && answer !== null;

const listedStreams = (pairs: Pair[]) =>
  new Set(pairs.flatMap(({ desired, definition }) => (desired && definition.consumer ? definition.stream : [])));

/**
 * For a plan of all the saved documents, a digest of the objects that it leaves alone. Undefined wherever the plan after
 * its run might warn, or ask for more than listings.
 */
export function untouchedBy({ input, selection: { pairs } }: PreparedPlan, all: Heard, result: PlanResult) {
  const { steps, blockers, warnings } = result;
  if (blockers.length + warnings.length > 0 || input.policies?.size || !pairs.every(isListed)) return undefined;
  const places = pairs.flatMap((pair) =>
    [pair, pair.record ?? pair].map(({ definition }) => placeKey(definition.place)),
  );
  if (new Set(places).size > 1 || all.some(isFoundApart)) return undefined;
  if (!steps.every(({ deferred, writes }) => !deferred && writes.every(isPlain))) return undefined;
  const streams = listedStreams(pairs);
  const heard = all.filter(([each]) => (each.ask === "consumers" ? streams.has(each.stream) : isListing(each)));
  const [questions, essence] = [heard.map(([question]) => question), essenceOf(heard)];
  return essence && setApart(questions, essence, writtenBy(steps)).untouched;
}

/** What listings give to hold against a `Foresight`'s digest. */
export function digestAfterRun(questions: Question[], essence: unknown[], written: string[]): string {
  const { untouched, theirs } = setApart(questions, essence, written);
  return digestOf([untouched, ...theirs]);
}

function setApart(questions: Question[], essence: unknown[], written: string[]) {
  const objects = new Map<string, unknown>();
  for (const [at, question] of questions.entries()) {
    const [server, listed] = essence[at] as ListingEssence;
    if (server) objects.set("", server);
    for (const each of listed)
      objects.set(question.ask === "consumers" ? `${question.stream} ${each[0]}` : each[0], each);
  }
  const theirs = written.map((name) => objects.get(name));
  for (const name of written) objects.delete(name);
  return { untouched: digestOf([...objects.keys()].sort().map((name) => [name, objects.get(name)])), theirs };
}

/** Gathers one run's read-backs. */
export class Foresight {
  readonly #readBack = new Map<string, unknown>();

  constructor(private readonly untouched: string) {}

  note(write: Write, info: Info | null): void {
    // Without its state, so that a copy which is stalled is news, and gets its warning.
    const object =
      info && essenceOfObject(write.consumer ?? write.stream, { created: info.created, config: info.config });
    this.#readBack.set(nameOf(write), object);
  }

  /** The next plan, once every step has succeeded. */
  nextPlan(pairs: Pair[]) {
    const [{ place }] = pairs.map(({ definition }) => definition) as [Pair["definition"]];
    const consumers = [...listedStreams(pairs)].map((stream): Question => ({ ask: "consumers", place, stream }));
    const digest = digestOf([this.untouched, ...this.#readBack.values()]);
    const defined = pairs.flatMap(({ desired }) => desired ?? []);
    return {
      evidence: { questions: [{ ask: "streams", place }, ...consumers] satisfies Question[], digest },
      written: [...this.#readBack.keys()],
      unchanged: defined.length + defined.filter(({ backing }) => backing).length,
    };
  }
}
