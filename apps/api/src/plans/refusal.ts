import { type Change, type Failure, type Kind, listSome, SCHEMAS, unacknowledged } from "@headgate/shared";
import { type Actor, authorize } from "../access/index.ts";
import type { TenantState } from "../state/index.ts";
import { authorizeDraft } from "./draft.ts";
import { rulesOf } from "./purposes/index.ts";
import type { StoredPlan } from "./stored.ts";
import { needsApproval } from "./view.ts";

export interface ApplyTerms {
  actor: Actor;
  acknowledge: readonly string[];
  /** A bare code is taken only from someone who can have read the stored plan. */
  bareCodes: boolean;
  snapshot: boolean;
}

export const REFUSAL_CODES = ["plan-blocked", "hazards-unacknowledged", "approval-required"];

/**
 * Why a plan may not be applied as asked, if it may not. Throws 403 where the actor's role is the reason.
 * A token's `manifests` are for `authorizeReach` to judge.
 */
export function refusalOf(
  state: TenantState,
  plan: StoredPlan,
  { actor, acknowledge, bareCodes, snapshot }: ApplyTerms,
): Failure | undefined {
  const { changes, blockers } = plan;
  const rules = rulesOf(plan.purpose);
  authorizeDraft(actor, state, rules.draft);
  rules.authorize?.(actor, state.slug);
  authorizeKinds(actor, state.slug, changes);
  if (blockers.length > 0) {
    const more = blockers.length > 1 ? ` (${blockers.length - 1} more in the plan's "blockers")` : "";
    return { code: "plan-blocked", detail: `The plan is blocked. ${blockers[0]?.detail}${more}` };
  }
  const open = unacknowledged(changes, acknowledge, { bareCodes });
  if (open.length > 0) {
    const bare =
      !bareCodes && acknowledge.some((text) => !text.includes(":"))
        ? " A bare code is taken only with a stored plan's id."
        : "";
    return {
      code: "hazards-unacknowledged",
      detail: `The plan has hazards. Read them, then acknowledge ${listSome(open, 10)}.${bare}`,
    };
  }
  authorizeHazards(actor, state.slug, changes);
  if (plan.approvedBy === null && needsApproval(state.documents, plan)) {
    return { code: "approval-required", detail: `A second person must approve plan ${plan.id} before it is applied.` };
  }
  const promised = changes.some(({ hazards }) => hazards.some(({ snapshotBytes }) => snapshotBytes !== undefined));
  if (!snapshot && promised && !plan.approvedErasure && needsApproval(state.documents, plan)) {
    const detail = `Plan ${plan.id} was approved with its snapshots. Apply it with them, or have it approved again with "snapshot": false.`;
    return { code: "approval-required", detail };
  }
  return undefined;
}

function authorizeKinds(actor: Actor, slug: string, changes: Change[]): void {
  for (const { address } of changes) {
    const level = SCHEMAS[address.slice(0, address.indexOf("/")) as Kind].appliedBy;
    if (level) authorize(actor, level, slug, { action: `Applying a change to ${address}` });
  }
}

function authorizeHazards(actor: Actor, slug: string, changes: Change[]): void {
  const guarded = changes
    .flatMap(({ hazards }) => hazards)
    .find(({ code }) => code === "unprotect" || code === "takeover");
  if (guarded) authorize(actor, "admin", slug, { action: `Acknowledging ${guarded.code}`, ownManifests: true });
}
