import { type Draft, type Plan, parseJson } from "@headgate/shared";
import type { Actor } from "../../access/index.ts";
import { afterPlanning, type FleetPlanBody, planFleetAgain, requireWhole } from "../../fleet/index.ts";
import { notFound, Problem } from "../../http/index.ts";
import {
  APPLY_SAVED,
  draftedDocuments,
  findPlan,
  makePlan,
  rulesOf,
  type StoredPlan,
  submitPlan,
  viewOf,
} from "../../plans/index.ts";
import type { Services, TenantState } from "../../state/index.ts";
import { withMigration } from "./migrate.ts";

/**
 * Plans a stored plan's request once more. A draft that Headgate wrote, to restore, offboard or settle drift, is
 * written anew from today's documents. One that a person wrote must still fit the versions that it began from.
 * `migrate` is the address of a resource to migrate this time.
 */
export async function planAgain(
  services: Services,
  actor: Actor,
  state: TenantState,
  { purpose, preconditions: { etags }, fleetPlanId, runId, ref }: StoredPlan,
  migrate?: string,
): Promise<Plan> {
  const { again, hasUsersDraft } = rulesOf(purpose);
  if (migrate !== undefined && (fleetPlanId || !hasUsersDraft))
    throw new Problem(409, "conflict", "Headgate wrote this plan's draft. Edit the definition, and make a new plan.");
  if (fleetPlanId || !again) return planPartAgain(services, actor, state, fleetPlanId ?? "");

  const isSaved = runId !== null && (await services.platform.db.run.count({ where: { id: runId, checked: true } })) > 0;
  const baseOf = (draft?: Draft) =>
    Object.fromEntries(draftedDocuments(draft).map((each) => [each, etags[each] ?? null]));
  const next = await again({
    services,
    actor,
    state,
    unsaved: (draft) => (isSaved ? {} : { draft, base: baseOf(draft) }),
    planSaved: () => makePlan(services, state, APPLY_SAVED, { actor }),
  });
  const wanted = migrate === undefined ? next : await withMigration(services, state, next, migrate);
  return submitPlan(services, state, wanted, { actor, ref: ref ?? undefined });
}

/** A tenant's part of a fleet plan becomes the one part of a new fleet plan. */
async function planPartAgain(services: Services, actor: Actor, state: TenantState, id: string): Promise<Plan> {
  const { db } = services.platform;
  const whole = await db.fleetPlan.findUnique({ where: { id }, include: { drafted: true } });
  if (!whole) throw notFound(`Its fleet plan ${id} is no longer kept. Make a new one.`);
  const started = await planFleetAgain(services, actor, whole, `tenant.slug == ${JSON.stringify(state.slug)}`);
  const fleetPlan = await afterPlanning(services.platform, started, services.platform.stopping);
  requireWhole(fleetPlan);
  const part = parseJson<FleetPlanBody>(fleetPlan.body).plans[state.slug];
  const detail = `${state.slug} follows a later rollout's draft, which this one would undo. Make a new plan.`;
  if (!part) throw new Problem(409, "plan-stale", detail);
  return viewOf(services, actor, state, await findPlan(db, actor, part));
}
