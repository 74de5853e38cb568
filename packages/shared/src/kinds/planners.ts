import {
  type Asking,
  type Kinds,
  type PlanInput,
  type PlanResult,
  planWith,
  type Selection,
  select,
} from "../plan/index.ts";
import { accountPlanner } from "./account/planner.ts";
import { planActions } from "./actions/plan.ts";
import { kvPlanner, objectStorePlanner } from "./bucket/planner.ts";
import { consumerPlanner } from "./consumer/planner.ts";
import { kvEntryPlanner } from "./kv-entry/planner.ts";
import type { StoredKind } from "./registry.ts";
import { feedPlanner, sharePlanner } from "./sharing/planner.ts";
import { planCopy } from "./stream/keeping/copy.ts";
import { leavingOriginals } from "./stream/keeping/restore.ts";
import { streamPlanner } from "./stream/planner.ts";
import { userPlanner } from "./user/planner.ts";

/** In the registry's order. A kind without its line here does not compile. */
export const PLANNERS: Kinds = {
  stream: streamPlanner,
  consumer: consumerPlanner,
  kv: kvPlanner,
  "object-store": objectStorePlanner,
  "kv-entry": kvEntryPlanner,
  account: accountPlanner,
  user: userPlanner,
  share: sharePlanner,
  feed: feedPlanner,
};

export const behaviourOf = (kind: StoredKind) => PLANNERS[kind].behaviour;

export function plan(input: PlanInput, selection: Selection = select(input)): Asking<PlanResult> {
  if (input.actions) return planActions(input.actions.list, input, selection);
  if (input.keeping?.copy) return planCopy(input.keeping.copy, input);
  return planWith(PLANNERS, input, { ...selection, pairs: leavingOriginals(selection.pairs, input) });
}
