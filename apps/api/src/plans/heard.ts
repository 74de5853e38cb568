import {
  type AccountInfo,
  type Answer,
  equal,
  type Info,
  type Listing,
  Outage,
  type Question,
  type Server,
  type StreamInfo,
} from "@headgate/shared";
import type { Prepared } from "./prepare.ts";

/** Questions that went to the servers together, with their answers. */
export interface Round {
  questions: Question[];
  answers: Answer[];
}

/** In memory only: another process may plan by other rules. */
const latest = new WeakMap<Prepared, { planId: string; rounds: Round[] }>();

export function keepHeard(prepared: Prepared, planId: string, rounds: Round[]): void {
  latest.set(prepared, { planId, rounds });
}

/** All that the servers told a plan, if it is the latest that this process made from just this input. */
export function heardBy(prepared: Prepared, planId: string): Round[] | undefined {
  const kept = latest.get(prepared);
  return kept?.planId === planId ? kept.rounds : undefined;
}

const isListing = (answer: Answer | undefined): answer is Answer & Listing<Info> & { server?: Server } =>
  typeof answer === "object" && answer !== null && "found" in answer;

/** The same objects and configs, and for each whatever `alike` asks. */
export function listsTheSame(
  now: Answer | undefined,
  before: Answer | undefined,
  alike: (is: Info, was: Info) => boolean = () => true,
): boolean {
  if (!isListing(now) || !isListing(before)) return false;
  if (now.found.size !== before.found.size || now.silent.size + before.silent.size > 0) return false;
  for (const [name, is] of now.found) {
    const was = before.found.get(name);
    if (was?.created !== is.created || !alike(is, was) || !equal(is.config, was.config)) return false;
  }
  return equal(now.server, before.server);
}

/** No plan could tell the two apart. Only answers about a whole account are compared. */
export function answersTheSame({ ask }: Question, now: Answer | undefined, before: Answer | undefined): boolean {
  if (ask === "streams")
    return listsTheSame(now, before, (is, was) => equal((is as StreamInfo).state, (was as StreamInfo).state));
  if (ask !== "account" || now instanceof Outage || before instanceof Outage) return false;
  return equal(limitsIn(now as AccountInfo), limitsIn(before as AccountInfo));
}

function limitsIn({ limits, tiers = {} }: AccountInfo) {
  return [limits, ...Object.entries(tiers).map(([name, tier]) => [name, tier.limits])];
}
