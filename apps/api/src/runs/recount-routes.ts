import { type Recount, recountSchema } from "@headgate/shared";
import { type Api, idParams, routeGroup } from "../http/index.ts";
import { countLosses, findPlan, stateOfRow, stepsIn } from "../plans/index.ts";
import type { Services } from "../state/index.ts";

export function recountRoutes(api: Api, services: Services): void {
  const { db } = services.platform;

  routeGroup(api, "Plans").get("/plans/:id/losses", {
    access: "viewer",
    operationId: "countLosses",
    summary: "Count a stored plan's losses as they are now",
    description: "Reads the servers, and changes neither them nor the plan. A plan that has been applied has none.",
    params: idParams,
    response: { 200: recountSchema },
    async handler({ actor, params: { id } }): Promise<Recount> {
      const plan = await findPlan(db, actor, id);
      if (plan.runId || !plan.hasHazards) return { items: [] };
      const steps = await stepsIn(await db.plan.findUniqueOrThrow({ where: { id }, select: { steps: true } }));
      return countLosses(services, await stateOfRow(services, plan), { ...plan, steps });
    },
  });
}
