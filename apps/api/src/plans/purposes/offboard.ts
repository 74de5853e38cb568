import type { Draft, PlanMode, PlanRequest } from "@headgate/shared";
import type { TenantState } from "../../state/index.ts";
import { checkBase, checkedDraft, draftedIn } from "../staleness/draft-base.ts";
import type { PurposeRules } from "./rules.ts";

/** Deletes or forgets what is managed. Without `only`, its draft also deletes the documents in its scope. */
export interface Offboard extends Pick<PlanRequest, "draft" | "scope" | "only"> {
  type: "offboard";
  mode: Extract<PlanMode, "destroy" | "forget">;
}

export const offboardRules = ({ mode, draft, scope, only }: Offboard): PurposeRules<Offboard> => ({
  draft,
  input: { mode, scope: scope?.manifests, only },
  hasUsersDraft: true,
  shown: () => ({ scope, only }),
  again: async ({ state, unsaved }) =>
    offboardOf(state, mode, { ...unsaved(only ? draft : withoutDeletions(draft, scope)), scope, only }),
});

/** Its scope may name a manifest that has gone, since offboarding twice is no mistake. */
export function offboardOf(state: TenantState, mode: Offboard["mode"], request: PlanRequest): Offboard {
  const { base, scope, only } = request;
  if (only) return { type: "offboard", mode, draft: checkedDraft(state, request), scope, only };
  const draft = withDeletions(state, request);
  if (base) checkBase(base, draftedIn(state, draft));
  return { type: "offboard", mode, draft, scope };
}

function withDeletions({ documents }: TenantState, { draft, scope }: PlanRequest): Draft {
  const names = scope?.manifests ?? [...documents.manifests.keys(), ...Object.keys(draft?.manifests ?? {})];
  const manifests = { ...draft?.manifests, ...Object.fromEntries(names.map((name) => [name, null])) };
  const dropsBlueprints = !scope && (documents.tenant.blueprints.length > 0 || draft?.tenant?.blueprints);
  return { manifests, tenant: dropsBlueprints ? { ...draft?.tenant, blueprints: [] } : draft?.tenant };
}

function withoutDeletions(draft: Draft | undefined, scope: Offboard["scope"]): Draft {
  const manifests = Object.entries(draft?.manifests ?? {}).filter(([name]) => scope && !scope.manifests.includes(name));
  const tenant = Object.entries(draft?.tenant ?? {}).filter(([key]) => scope || key !== "blueprints");
  return {
    manifests: Object.fromEntries(manifests),
    tenant: tenant.length > 0 ? Object.fromEntries(tenant) : undefined,
  };
}
