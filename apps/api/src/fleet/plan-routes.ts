import {
  approvalRequestSchema,
  approverSchema,
  fleetPlanHeadSchema,
  fleetPlanRequestSchema,
  fleetPlanSchema,
  parseJson,
} from "@headgate/shared";
import { audit, authorize } from "../access/index.ts";
import {
  type Api,
  created,
  idParams,
  listOf,
  newestFirst,
  Problem,
  routeGroup,
  timeKey,
  toPage,
} from "../http/index.ts";
import { approving, checkRecovery, refuseOwnPlan, staleFleetReason, tryApprover } from "../plans/index.ts";
import type { Services } from "../state/index.ts";
import { approvalEvent } from "./approval-event.ts";
import { refuseOwnChanges } from "./authors.ts";
import { makeFolderPlan } from "./folder/plan.ts";
import { type FleetPlanBody, makeFleetPlan } from "./plan.ts";
import { findFleetPlan, fleetPlanView, seesAll, withDraftAndRollout } from "./plan-view.ts";

export function fleetPlanRoutes(api: Api, services: Services): void {
  const routes = routeGroup(api, "Fleet");
  const { db } = services.platform;

  /** The tenants' plans that an approval would cover, by tenant id. */
  async function partsOf({ where }: ReturnType<typeof approving>): Promise<Map<string, string>> {
    const parts = await db.plan.findMany({ where, select: { id: true, tenantId: true } });
    return new Map(parts.map((part) => [part.tenantId, part.id]));
  }

  routes.post("/fleet/plans", {
    access: "planner",
    operationId: "createFleetPlan",
    summary: "Plan many tenants, grouped by identical changes",
    description: "It covers the tenants that the caller may see, and answers when every one has been planned.",
    body: fleetPlanRequestSchema,
    response: { 201: fleetPlanSchema },
    async handler({ actor, body }, reply) {
      checkRecovery(body);
      const planner = services.inBackground();
      const row = await (body.folder
        ? makeFolderPlan(planner, actor, body, body.folder)
        : makeFleetPlan(planner, actor, body));
      return created(reply, `/fleet/plans/${row.id}`, await fleetPlanView(services, actor, row));
    },
  });

  routes.get("/fleet/plans", {
    access: "viewer",
    operationId: "listFleetPlans",
    summary: "List fleet plans, newest first",
    ...listOf(fleetPlanHeadSchema),
    async handler({ actor, query }) {
      const rows = await db.fleetPlan.findMany({ ...newestFirst(query), include: withDraftAndRollout });
      const { items, nextCursor } = toPage(rows, query.limit, timeKey);
      const seen = await Promise.all(items.map((row) => seesAll(db, actor, row)));
      const views = await Promise.all(
        items.filter((_, index) => seen[index]).map((row) => fleetPlanView(services, actor, row)),
      );
      return { items: views.map(({ groups: _, plans: __, draft: ___, warnings: ____, ...head }) => head), nextCursor };
    },
  });

  routes.get("/fleet/plans/:id", {
    access: "viewer",
    operationId: "getFleetPlan",
    summary: "Read a fleet plan",
    params: idParams,
    response: { 200: fleetPlanSchema },
    handler: async ({ actor, params }) =>
      fleetPlanView(services, actor, await findFleetPlan(services, actor, params.id)),
  });

  routes.get("/fleet/plans/:id/approver", {
    access: "viewer",
    operationId: "getFleetPlanApprover",
    summary: "Ask whether the caller may approve a fleet plan",
    params: idParams,
    response: { 200: approverSchema },
    async handler({ actor, params: { id } }) {
      const row = await findFleetPlan(services, actor, id);
      return tryApprover(async () => {
        authorize(actor, "operator", undefined);
        refuseOwnPlan(actor, row);
        await refuseOwnChanges(services, actor, row, await partsOf(approving(actor, true, { fleetPlanId: id })));
      });
    },
  });

  routes.post("/fleet/plans/:id/approve", {
    access: "operator",
    operationId: "approveFleetPlan",
    summary: "Approve someone else's fleet plan, and with it each tenant's plan",
    params: idParams,
    body: approvalRequestSchema,
    response: { 200: fleetPlanSchema },
    async handler({ actor, params: { id }, body: { snapshot = true } }) {
      const row = await findFleetPlan(services, actor, id);
      refuseOwnPlan(actor, row);
      if (row.rollout) return fleetPlanView(services, actor, row);
      const { plans, toApprove = Object.keys(plans), draftedPolicies = [] } = parseJson<FleetPlanBody>(row.body);
      const reason = await staleFleetReason(services, [...row.drafted, ...draftedPolicies]);
      if (reason) throw new Problem(409, "plan-stale", `${reason} Plan again.`);
      const update = approving(actor, snapshot, { fleetPlanId: id });
      const ids = await partsOf(update);
      await refuseOwnChanges(services, actor, row, ids);
      await db.$transaction(async (tx) => {
        const { approvedBy, approvedAt } = update.data;
        const { count } = await tx.plan.updateMany(update);
        const where = { id, approvedBy: count > 0 ? undefined : null, rollout: null };
        if ((await tx.fleetPlan.updateMany({ where, data: { approvedBy, approvedAt } })).count === 0) return;
        const open = new Set(ids.values());
        const slugs = toApprove.filter((slug) => open.has(plans[slug] ?? ""));
        const detail = snapshot ? undefined : "It may be applied with no snapshot.";
        await audit(tx, { ...approvalEvent(actor, "approve", id, plans, slugs), detail });
      });
      return fleetPlanView(services, actor, await findFleetPlan(services, actor, id));
    },
  });
}
