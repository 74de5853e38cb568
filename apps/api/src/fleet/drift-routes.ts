import { driftRequestSchema, planSchema } from "@headgate/shared";
import { tenantParams } from "../documents/tenants/index.ts";
import { API_PREFIX, type Api } from "../http/index.ts";
import type { Services } from "../state/index.ts";
import { planDrift } from "./drift-plan.ts";

export function driftRoutes(api: Api, services: Services): void {
  api.post(
    "/tenants/:slug/drift",
    {
      config: { access: "planner" },
      schema: {
        operationId: "resolveDrift",
        summary: "Plan what to do about drifted fields",
        description:
          "The plan touches those fields and nothing else. To accept or ignore, its draft edits the manifest, or the tenant's override where the definition is shared or computed.",
        tags: ["Plans"],
        params: tenantParams,
        body: driftRequestSchema,
        response: { 201: planSchema },
      },
    },
    async ({ actor, params, body }, reply) => {
      const plan = await planDrift(services, actor, await services.stateOf(actor, params.slug), body);
      return reply.code(201).header("location", `${API_PREFIX}/plans/${plan.id}`).send(plan);
    },
  );
}
