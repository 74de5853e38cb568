// A fleet plan as the database keeps it.
import { type FleetPlan, stringifyJson, type Warning } from "@headgate/shared";
import type { DraftedPolicy } from "../documents/policies/index.ts";
import type { DraftedRevision } from "../documents/revisions/index.ts";
import type { RunnablePlan } from "../plans/index.ts";
import type { rows } from "../platform/index.ts";

export type StoredFleetPlan = rows.FleetPlan & { drafted: DraftedRevision[]; rollout: { id: string } | null };

export const withDraftAndRollout = { drafted: true, rollout: { select: { id: true } } };

/** What a fleet plan shows. Once its tenants are planned, only what it says of approval ever changes. */
export type FleetPlanBody = Omit<
  FleetPlan,
  "id" | "author" | "createdAt" | "rolloutId" | "approval" | "unapproved" | "warnings" | "progress"
> & {
  /** Plans of 0.1.0 have none. */
  warnings?: Warning[];
  needsApproval: boolean;
  /** The tenants that require one. Plans of 0.1.0 do not say. */
  toApprove?: string[];
  /** The versions that `draft.policies` began from. */
  draftedPolicies?: DraftedPolicy[];
  /** How many tenants were planned when it was cancelled, or failed. */
  plannedAtEnd?: number;
};

export interface PendingTenants {
  format: 2;
  /** Tenants whose plans have deferred steps, with what they wait for. */
  pending: Record<string, string>;
}

/** The plan of a tenant that does not exist yet. It is stored with the others once the rollout has made the tenant. */
export interface Arrival {
  slug: string;
  plan: RunnablePlan;
  moves: rows.PlannedMove[];
}

/** The head is the body with only what a list needs. */
export function bodyColumns(body: FleetPlanBody): Pick<rows.FleetPlan, "body" | "head"> {
  const { draft: _, orphans: __, documents, plans, toApprove = [], newTenants, ...rest } = body;
  const head: FleetPlanBody = {
    ...rest,
    groups: [],
    warnings: [],
    documents: documents && [],
    toApprove,
    plans: Object.fromEntries(toApprove.map((slug) => [slug, plans[slug] ?? ""])),
    newTenants: toApprove.length > 0 ? newTenants : undefined,
  };
  return { body: stringifyJson(body), head: stringifyJson(head) };
}
