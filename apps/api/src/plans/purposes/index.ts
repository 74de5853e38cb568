// What a plan is for. A purpose is plain data, stored with its plan. Its file says how it is made from a request, and
// gives its `PurposeRules`, which are all that the rest of the API knows of it.

import type { PlanRequest } from "@headgate/shared";
import type { Services, TenantState } from "../../state/index.ts";
import { actionsOf, actionsRules } from "./actions.ts";
import { applyOf, applyRules } from "./apply.ts";
import { copyRules } from "./copy.ts";
import { driftRules } from "./drift.ts";
import { folderRules } from "./folder.ts";
import { offboardOf, offboardRules } from "./offboard.ts";
import { checkRecovery, recoverOf, recoverRules } from "./recover.ts";
import { restoreRules } from "./restore.ts";
import { rolloutRules } from "./rollout.ts";
import type { PurposeRules } from "./rules.ts";

export { republishOf } from "./actions.ts";
export { APPLY_SAVED } from "./apply.ts";
export { copyOf } from "./copy.ts";
export { driftOf } from "./drift.ts";
export type { DraftedConnection, Folder } from "./folder.ts";
export { checkRecovery, recoverOf } from "./recover.ts";
export { requireProfile, restoreOf } from "./restore.ts";

const PURPOSES = {
  apply: applyRules,
  offboard: offboardRules,
  drift: driftRules,
  restore: restoreRules,
  copy: copyRules,
  recover: recoverRules,
  rollout: rolloutRules,
  folder: folderRules,
  actions: actionsRules,
};

export type Purpose = Parameters<(typeof PURPOSES)[keyof typeof PURPOSES]>[0];

export function rulesOf(purpose: Purpose): PurposeRules<Purpose> {
  return PURPOSES[purpose.type](purpose as never);
}

/** Throws 422 for a scope that names nothing, and 409 for an outdated `base`. */
export async function purposeOf(services: Services, state: TenantState, request: PlanRequest): Promise<Purpose> {
  const { mode = "apply", actions } = request;
  checkRecovery(request);
  if (actions) return actionsOf(state, request);
  if (mode === "recover") return recoverOf(services, state, request);
  return mode === "apply" ? applyOf(state, request) : offboardOf(state, mode, request);
}

/** Plans in format 1 have a purpose's keys, but not its type. */
export function purposeInFormat1(keys: object, isInFleetPlan: boolean): Purpose {
  const marks = { copy: "copy", restore: "restore", mode: "offboard", repair: "drift" };
  const marked = Object.entries(marks).find(([key]) => key in keys)?.[1];
  const type = marked ?? ("delta" in keys ? (isInFleetPlan ? "rollout" : "drift") : "apply");
  return { ...keys, type } as Purpose;
}
