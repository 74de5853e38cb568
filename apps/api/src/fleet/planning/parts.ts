// A fleet plan is made in parts, by jobs. A part's row goes from its tenants to their outcomes in the
// transaction that stores their plans, so a job that runs twice stores nothing the second time.
import type { GroupDetails, GroupMember, Summary, Warning } from "@headgate/shared";
import type { Tx } from "../../platform/index.ts";
import type { FolderTenant } from "../folder/purpose.ts";
import type { Arrival } from "../plan.ts";

export const PARTS_QUEUE = "fleet-plan-parts";

export interface PartJob {
  fleetPlanId: string;
  indexes: number[];
}

export interface TenantToPlan {
  id: string;
  folder?: FolderTenant;
}

/** What a fleet plan needs of all its tenants at once. It does not grow with their changes. */
export interface TenantOutcome extends GroupMember {
  planId: string;
  summary: Summary;
  needsApproval: boolean;
  pending?: string;
  blueprints: string[];
  warnings: Warning[];
}

/** The packed columns of a part's row. `variants` are revisions of the settings, and `details` follow `outcomes`. */
export type PartTenants = { tenants: TenantToPlan[] };
export type PartOutcomes = { outcomes: TenantOutcome[]; variants: string[] };
export type PartDetails = { details: GroupDetails[]; arrivals: Arrival[] };

/** A part whose plans are all empty stores none. */
export const hasDetails = (outcomes: TenantOutcome[]) => outcomes.some(({ status }) => status !== "empty");

export async function plannedSoFar(tx: Tx, fleetPlanId: string): Promise<number> {
  const where = { fleetPlanId, outcomes: { not: null } };
  return (await tx.fleetPlanPart.aggregate({ where, _sum: { size: true } }))._sum.size ?? 0;
}
