import { driftRequestSchema, planSchema } from "@headgate/shared";
import { tenantParams } from "../documents/tenants/index.ts";
import { type Api, created, routeGroup } from "../http/index.ts";
import { APPLY_SAVED, driftOf, makePlan, submitPlan } from "../plans/index.ts";
import type { Services } from "../state/index.ts";

export function driftRoutes(api: Api, services: Services): void {
  routeGroup(api, "Plans").post("/tenants/:slug/drift", {
    access: "planner",
    operationId: "resolveDrift",
    summary: "Plan what to do about drifted fields",
    description:
      "The plan touches those fields and nothing else. To accept or ignore, its draft edits the manifest, or the tenant's override where the definition is shared or computed.",
    params: tenantParams,
    body: driftRequestSchema,
    response: { 201: planSchema },
    async handler({ actor, params, body }, reply) {
      const state = await services.stateOf(actor, params.slug);
      const purpose = await driftOf(state, await makePlan(services, state, APPLY_SAVED, { actor }), body);
      const ref = `${body.resolution} drift of ${body.address}`;
      const plan = await submitPlan(services, state, purpose, { actor, ref });
      return created(reply, `/plans/${plan.id}`, plan);
    },
  });
}
