import { type FleetPlanTenant, fleetPlanTenantSchema, parseJson, type Summary } from "@headgate/shared";
import { type Api, cursorKey, idParams, listOf, routeGroup, toPage } from "../http/index.ts";
import type { Services } from "../state/index.ts";
import { findFleetPlan } from "./plan-view.ts";

export function fleetPlanTenantRoutes(api: Api, services: Services): void {
  routeGroup(api, "Fleet").get("/fleet/plans/:id/tenants", {
    access: "viewer",
    operationId: "listFleetPlanTenants",
    summary: "List a fleet plan's tenants by slug, each with its own plan",
    description:
      "While it is planning, it lists those that are planned. A folder's new tenants are listed once it is applied.",
    params: idParams,
    ...listOf(fleetPlanTenantSchema, { status: fleetPlanTenantSchema.shape.status.optional() }),
    async handler({ actor, params, query: { limit, cursor, status } }) {
      const { id } = await findFleetPlan(services, actor, params.id, "head");
      const rows = await services.platform.db.$queryRaw<(Omit<FleetPlanTenant, "summary"> & { summary: string })[]>`
        SELECT slug AS tenant, plans.id::text AS "planId", verdict AS status, summary, has_hazards AS "hasHazards"
        FROM plans JOIN tenants ON tenants.id = plans.tenant_id
        WHERE fleet_plan_id = ${id}::uuid AND slug > ${cursorKey(cursor, /^[\w-]+$/) ?? ""}
          AND verdict = coalesce(${status ?? null}::text, verdict)
          AND (${actor.tenants === null} OR slug = ANY(${actor.tenants ?? []}::text[]))
        ORDER BY slug LIMIT ${limit + 1}`;
      const items = rows.map((row) => ({ ...row, summary: parseJson<Summary>(row.summary) }));
      return toPage(items, limit, ({ tenant }) => tenant);
    },
  });
}
