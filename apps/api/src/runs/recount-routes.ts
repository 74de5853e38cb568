import { type Recount, recountSchema } from "@headgate/shared";
import { type Api, idParams } from "../http/index.ts";
import { findPlan, prepare, staleReason, stateOfRow } from "../plans/index.ts";
import { isOutage, newHazard, planAgain } from "../plans/staleness/servers.ts";
import type { Services } from "../state/index.ts";
import { openPlan } from "./admit.ts";

export function recountRoutes(api: Api, services: Services): void {
  const { db } = services.platform;

  api.get(
    "/plans/:id/losses",
    {
      config: { access: "viewer" },
      schema: {
        operationId: "countLosses",
        summary: "Count a stored plan's losses as they are now",
        description: "Reads the servers, and changes neither them nor the plan. A plan that has been applied has none.",
        tags: ["Plans"],
        params: idParams,
        response: { 200: recountSchema },
      },
    },
    async ({ actor, params: { id } }): Promise<Recount> => {
      const head = await findPlan(db, actor, id);
      if (head.runId || !head.hasHazards) return { items: [] };
      const state = await stateOfRow(services, head);
      const outdated = await staleReason(services, state, head);
      if (outdated) return { items: [], staleReason: outdated };
      const { basis, steps, shown } = openPlan(await db.plan.findUniqueOrThrow({ where: { id } }));
      const due = steps.filter(({ deferred }) => !deferred);
      const { changes, blockers } = await planAgain(services, await prepare(services, state, basis.order), due);
      const outage = blockers.find(isOutage);
      if (outage) return { items: [], staleReason: outage.detail };
      const items = changes.flatMap(({ address, hazards }) =>
        hazards.flatMap(({ code, stream, messages, accuracy }) =>
          code === "data-loss" ? { address, stream, messages, accuracy } : [],
        ),
      );
      const draining = new Set(due.flatMap(({ address, drains }) => (drains ? address : [])));
      return { items, staleReason: newHazard(shown, changes, draining) };
    },
  );
}
