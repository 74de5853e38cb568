import { nearest, type PlanRequest, quote } from "@headgate/shared";
import { invalidAt } from "../../http/index.ts";
import type { TenantState } from "../../state/index.ts";
import { checkedDraft } from "../staleness/draft-base.ts";
import type { PurposeRules } from "./rules.ts";

/** Brings the servers to the documents. */
export interface Apply extends Pick<PlanRequest, "draft" | "scope" | "only"> {
  type: "apply";
}

export const APPLY_SAVED: Apply = { type: "apply" };

export const applyRules = ({ draft, scope, only }: Apply): PurposeRules<Apply> => ({
  draft,
  input: { scope: scope?.manifests, only },
  shipsSavedEdits: true,
  shippedManifests: only ? undefined : (scope?.manifests ?? ["*"]),
  hasUsersDraft: true,
  shown: () => ({ scope, only }),
  again: async ({ state, unsaved }) => applyOf(state, { ...unsaved(draft), scope, only }),
});

export function applyOf(state: TenantState, request: PlanRequest): Apply {
  checkScope(state, request);
  return { type: "apply", draft: checkedDraft(state, request), scope: request.scope, only: request.only };
}

/** A misspelt manifest would otherwise plan as "no changes". */
export function checkScope({ slug, documents, records }: TenantState, { draft, scope }: PlanRequest): void {
  const known = new Set([...documents.manifests.keys(), ...Object.keys(draft?.manifests ?? {})]);
  const manages = (name: string) =>
    [...records.values()].some(({ definition }) =>
      [definition, ...(definition.joined ?? [])].some(({ document }) => document === `manifest/${name}`),
    );
  for (const [index, name] of (scope?.manifests ?? []).entries()) {
    if (known.has(name) || manages(name)) continue;
    const similar = nearest(name, known);
    const detail = `${slug} has no manifest ${quote(name)}.${similar ? ` Did you mean "${similar}"?` : ""}`;
    throw invalidAt(`/scope/manifests/${index}`, detail);
  }
}
