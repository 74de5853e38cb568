// Most plans of a fleet are empty. Where the servers list what gave the last empty plan, the plan is empty again.
import { type Answer, equal, Outage, type PlanResult, plan, type Question } from "@headgate/shared";
import type { Answering } from "../nats/observer.ts";
import type { PreparedPlan } from "./prepare.ts";
import { essenceOf, type Heard, isListing, paired, Witness } from "./witness.ts";

export interface LastEmpty {
  questions: Question[];
  essence: unknown[];
  result: PlanResult;
  /** The database has it too. */
  isKept?: true;
}

/** Answers listings without a login to their account. Undefined where it cannot. */
export type Monitor = (listings: Question[]) => Promise<Answer[] | undefined>;

/** Cache. Key: the prepared plan and what the servers list, less the counts of messages, which only a change reads. */
const lastEmpty = new WeakMap<PreparedPlan, LastEmpty>();

export const lastEmptyOf = (prepared: PreparedPlan) => lastEmpty.get(prepared);

/** Always asks the servers, but for what they have answered `earlier`. `heard` is what a plan that was worked out has asked. */
export async function planOrReuseEmpty(
  servers: Answering,
  prepared: PreparedPlan,
  { earlier, monitor }: { earlier?: Heard; monitor?: Monitor } = {},
): Promise<{ result: PlanResult; heard: Heard }> {
  const last = earlier ? undefined : lastEmpty.get(prepared);
  const news = last ? await newsSince(servers, last.questions, (now) => equal(now, last.essence), monitor) : earlier;
  if (last && !news) return { result: last.result, heard: [] };

  lastEmpty.delete(prepared);
  const witness = new Witness(servers, news);
  const [result, { heard }] = [await witness.observe(plan(prepared.input, prepared.selection)), witness];
  const [accounts, listings] = [
    heard.filter(([{ ask }]) => ask === "claims"),
    heard.filter(([each]) => isListing(each)),
  ];
  const compared = [...accounts, ...listings];
  const isEmpty = result.steps.length + result.blockers.length === 0;
  const essence = isEmpty && compared.length === heard.length && essenceOf(compared);
  if (essence) lastEmpty.set(prepared, { questions: compared.map(([question]) => question), essence, result });
  return { result, heard };
}

/** Asks an empty plan's questions again, all at once. Gives the answers, unless their essence is as it was. */
export async function newsSince(
  servers: Answering,
  questions: Question[],
  isAsItWas: (essence: unknown[]) => boolean,
  monitor?: Monitor,
): Promise<Heard | undefined> {
  const hear = async (asked: Question[]) => paired(asked, await servers.answer(asked));
  const unlessSame = (heard: Heard) => {
    const essence = essenceOf(heard);
    return essence && isAsItWas(essence) ? undefined : heard;
  };
  const accounts = questions.filter((question) => !isListing(question));
  if (!monitor || accounts.length === 0) return unlessSame(await hear(questions));
  // Monitoring can show that all is as it was. What has changed, only the account's own listing can tell.
  const listings = questions.filter(isListing);
  const [claims, shown] = await Promise.all([hear(accounts), monitor(listings)]);
  if (shown && !unlessSame([...claims, ...paired(listings, shown)])) return undefined;
  if (claims.some(([, answer]) => answer instanceof Outage)) return claims;
  return unlessSame([...claims, ...(await hear(listings))]);
}
