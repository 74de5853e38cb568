import { fleetAgainRequestSchema, planSchema, problemSchema } from "@headgate/shared";
import type { FastifyReply } from "fastify";
import { z } from "zod";
import { type Actor, authorize } from "../../access/index.ts";
import { answerWithPlan, findFleetPlan, fleetPlanView, planFleetAgain, plannedOrPlanning } from "../../fleet/index.ts";
import { type Api, created, idParams, routeGroup } from "../../http/index.ts";
import { findPlan, stateOfRow } from "../../plans/index.ts";
import { waitQuery } from "../../runs/index.ts";
import type { Services } from "../../state/index.ts";
import { planAgain } from "./plan.ts";
import { withVersions } from "./versions.ts";

const conflict = problemSchema.describe("draft-conflict: a drafted document has been saved since the draft began.");

export function againRoutes(api: Api, services: Services): void {
  const { db } = services.platform;

  async function answerAgain(reply: FastifyReply, actor: Actor, id: string, migrate?: string) {
    const row = await findPlan(db, actor, id);
    const state = await stateOfRow(services, row);
    authorize(actor, "planner", state.slug);
    const plan = await withVersions(db, state.slug, planAgain(services, actor, state, row, migrate));
    return created(reply, `/plans/${plan.id}`, plan);
  }

  routeGroup(api, "Plans").post("/plans/:id/again", {
    access: "planner",
    operationId: "planAgain",
    summary: "Plan a stored plan's request once more",
    description:
      "It takes the role that making that kind of plan takes. A draft that the plan's run has saved is left out.",
    params: idParams,
    response: { 201: planSchema, 409: conflict },
    handler: ({ actor, params }, reply) => answerAgain(reply, actor, params.id),
  });

  routeGroup(api, "Plans").post("/plans/:id/migrate", {
    access: "planner",
    operationId: "planMigration",
    summary: "Plan a stored plan once more, migrating a resource that it would recreate empty",
    description: "The new plan's draft sets onReplace: migrate in the resource's manifest.",
    params: idParams,
    body: z.strictObject({ address: z.string().max(700) }),
    response: { 201: planSchema, 409: conflict },
    handler: ({ actor, params, body }, reply) => answerAgain(reply, actor, params.id, body.address),
  });

  routeGroup(api, "Fleet").post("/fleet/plans/:id/again", {
    access: "planner",
    operationId: "planFleetAgain",
    summary: "Plan a fleet plan's request once more",
    description:
      "For a rollout, give its fleetPlanId. It leaves out a draft that is now the saved document, and tenants that follow a later draft of a blueprint.",
    params: idParams,
    body: fleetAgainRequestSchema,
    querystring: waitQuery,
    response: { ...plannedOrPlanning, 409: conflict },
    async handler({ actor, params, body, query }, reply) {
      const earlier = await findFleetPlan(services, actor, params.id);
      // As this reader sees it: the author's own condition may be hidden from them.
      const { where = (await fleetPlanView(services, actor, earlier)).where } = body;
      const starting = withVersions(db, undefined, planFleetAgain(services, actor, earlier, where));
      return answerWithPlan(services, { actor, query }, reply, starting);
    },
  });
}
