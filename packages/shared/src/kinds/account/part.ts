// What the kinds that are parts of an account's JWT have in common.
import type { Config, Constraint, FieldTable } from "../../fields/index.ts";
import {
  type Analysis,
  type Behaviour,
  creates,
  deletes,
  type Item,
  type KindPlanner,
  type Observation,
  Outage,
  type Pair,
  type Question,
  type Questions,
  type Scheduled,
  updates,
  type Write,
} from "../../plan/index.ts";
import { describePlace, invalidAt, localKey, type ObjectName, objectNameOf } from "../../resolve/index.ts";
import { PHASE } from "../phases.ts";
import { SCHEMAS } from "../registry.ts";
import { type AccountView, type ClaimInfo, viewQuestion } from "./view.ts";

export const isAccount = ({ definition }: Pair) => definition.kind === "account";
export const isPart = ({ definition }: Pair) => SCHEMAS[definition.kind].inClaims === "part";
export const isAt = (item: Pair, other: Pair) => item.definition.place.profile === other.definition.place.profile;

export const claimsBehaviour = (table: FieldTable, constraints: readonly Constraint[] = []): Behaviour => ({
  table,
  constraints,
  hasMetadata: false,
  defaults: {},
  leftToPeople: [],
  yields: [],
  complete: (config) => config,
});

/** An answer that a check needs. Without one the check cannot pass, so `asker` is blocked. */
export function answerOf<K extends keyof Questions>(
  { observation, findings }: Analysis,
  question: Question<K> & { ask: K },
  asker: Item,
): Questions[K]["answer"] | undefined {
  const answer = observation.read<K>(question);
  if (!(answer instanceof Outage)) return answer;
  findings.block(asker, answer.code, answer.detail, { connection: question.place.profile });
  return undefined;
}

/** The account of an item that has been looked up. */
export function viewOf({ definition }: Pair, observation: Observation): AccountView | undefined {
  const view = observation.read(viewQuestion(definition.place));
  return view instanceof Outage ? undefined : view;
}

export function lookUpPart(name: ObjectName, observation: Observation): ClaimInfo | Outage | null | undefined {
  const view = observation.read(viewQuestion(name.place));
  return !view || view instanceof Outage ? view : (view.live?.parts.get(localKey(name)) ?? null);
}

/** All of a part's planner but its behaviour and hazards. */
export const partPlanner = {
  serverOf({ place }, observation) {
    const view = observation.read(viewQuestion(place));
    return !view || view instanceof Outage ? view : view.server;
  },
  lookUp: lookUpPart,
  // Only Headgate can have written it: it was forgotten, or came back with an old JWT.
  isOurs: () => true,
  checks: [checkAccountIsThere],
  schedule: scheduleParts,
  figures: (info) => ({ created: (info as ClaimInfo).issued }),
} satisfies Partial<KindPlanner>;

function checkAccountIsThere(analysis: Analysis): void {
  const { written, changed, everything, observation, input, findings } = analysis;
  for (const item of written.filter((each) => isPart(each) && !each.deferred)) {
    const { address, definition, desired } = item;
    const host = changed.find((each) => isAccount(each) && isAt(each, item));
    const live = viewOf(item, observation)?.live;
    if (!desired || host?.writes || live?.admits === "yes" || live?.admits === "outdated") continue;
    const defined = everything.find((each) => isAccount(each) && each.desired && isAt(each, item));
    const detail = defined
      ? `${address} needs ${defined.address}, which this plan leaves out. Apply that first, or include it.`
      : `${address} needs an account on ${describePlace(definition.place)}, and no document defines one. Add a resource of the kind account.`;
    findings.blockers.push(
      invalidAt(input.resolved.documents, desired.site ?? { ...definition, pointer: "" }, detail, address),
    );
  }
}

/** A part comes before the streams that need it, and goes after them. */
function scheduleParts(due: Item[]): Map<Item, Scheduled> {
  const newAccounts = due.filter((item) => isAccount(item) && creates(item));
  const scheduled = due.filter(isPart).map((item): [Item, Scheduled] => {
    const { definition, found, target } = item;
    const body: Config = target?.config ?? {};
    const writes: Write[] = [];
    // A new account's first JWT has its users, so their steps only record them, and need no phase of their own.
    const cameWithAccount = definition.kind === "user" && newAccounts.some((account) => isAt(item, account));
    const name = { ...objectNameOf(definition), phase: cameWithAccount ? PHASE.writeStreams : PHASE.writeClaims, body };
    if (creates(item)) writes.push({ ...name, op: "create" });
    else if (updates(item)) writes.push({ ...name, op: "update" });
    if (found && deletes(item)) writes.push({ ...objectNameOf(found), phase: PHASE.removeClaims, op: "delete" });
    return [item, { writes, needs: [] }];
  });
  return new Map(scheduled);
}
