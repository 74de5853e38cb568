import { type Draft, type Plan, parseJson } from "@headgate/shared";
import type { Actor } from "../../access/index.ts";
import { type FleetPlanBody, planDrift, planFleetAgain } from "../../fleet/index.ts";
import { notFound, Problem } from "../../http/index.ts";
import {
  type Basis,
  draftedDocuments,
  findPlan,
  makePlan,
  type Order,
  orderOf,
  type PlanRow,
  submitPlan,
  viewOf,
} from "../../plans/index.ts";
import { parseStored } from "../../platform/formats.ts";
import type { Services, TenantState } from "../../state/index.ts";
import { planFromSnapshot } from "../snapshots/index.ts";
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
  row: Omit<PlanRow, "steps">,
  migrate?: string,
): Promise<Plan> {
  const { order, etags } = parseStored<Basis>("plan", row.basis);
  const { restore, copy, drift, scope, only, mode, delta, repair } = order;
  const ref = row.ref ?? undefined;
  if (migrate !== undefined && (copy || restore || drift || delta || row.fleetPlanId))
    throw new Problem(409, "conflict", "Headgate wrote this plan's draft. Edit the definition, and make a new plan.");
  if (copy) {
    const copyTo = { tenant: state.slug, connection: copy.connection, name: copy.name };
    return planFromSnapshot(services, actor, copy.id, { copyTo, ref });
  }
  if (restore)
    return planFromSnapshot(services, actor, restore.id, { connection: restore.connection, move: restore.move, ref });
  if (drift) return planDrift(services, actor, state, drift, { again: true });
  if (row.fleetPlanId) return planPartAgain(services, actor, state, row.fleetPlanId);

  const isSaved =
    row.runId !== null && (await services.platform.db.run.count({ where: { id: row.runId, checked: true } })) > 0;
  const draft = isSaved ? undefined : askedDraft(order);
  const base = Object.fromEntries(draftedDocuments(draft).map((document) => [document, etags[document] ?? null]));
  const next = { ...orderOf(state, { draft, base, scope, only, mode }), delta, repair };
  const wanted = migrate === undefined ? next : await withMigration(services, state, next, migrate);
  return submitPlan(services, await makePlan(services, state, wanted), actor, { ref });
}

/** The draft without the deletions that offboarding added to it. */
function askedDraft({ draft, mode, only, scope }: Order): Draft | undefined {
  if (!mode || only || !draft) return draft;
  const manifests = Object.entries(draft.manifests ?? {}).filter(([name]) => scope && !scope.manifests.includes(name));
  const tenant = Object.entries(draft.tenant ?? {}).filter(([key]) => scope || key !== "blueprints");
  return {
    manifests: Object.fromEntries(manifests),
    tenant: tenant.length > 0 ? Object.fromEntries(tenant) : undefined,
  };
}

/** A tenant's part of a fleet plan becomes the one part of a new fleet plan. */
async function planPartAgain(services: Services, actor: Actor, state: TenantState, id: string): Promise<Plan> {
  const { db } = services.platform;
  const whole = await db.fleetPlan.findUnique({ where: { id } });
  if (!whole) throw notFound(`Its fleet plan ${id} is no longer kept. Make a new one.`);
  const made = await planFleetAgain(services, actor, whole, `tenant.slug == ${JSON.stringify(state.slug)}`);
  const part = parseJson<FleetPlanBody>(made.body).plans[state.slug];
  if (!part)
    throw new Problem(
      409,
      "plan-stale",
      `${state.slug} follows a later rollout's draft, which this one would undo. Make a new plan.`,
    );
  return viewOf(services, state, await findPlan(db, actor, part));
}
