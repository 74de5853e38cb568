import {
  adviceAfterSave,
  approvalRequestSchema,
  approverSchema,
  type FleetPlanHead,
  fleetPlanHeadSchema,
  fleetPlanRequestSchema,
  fleetPlanSchema,
  parseJson,
  pickKeys,
} from "@headgate/shared";
import pMap, { pMapSkip } from "p-map";
import { audit, authorize, Refusal } from "../access/index.ts";
import {
  type Api,
  idParams,
  listOf,
  newestFirst,
  Problem,
  routeGroup,
  timeKey,
  toPage,
  whileConnected,
} from "../http/index.ts";
import {
  approving,
  checkRecovery,
  refuseOwnPlan,
  staleFleetReason,
  tryApprover,
  unfinishedProblem,
} from "../plans/index.ts";
import { waitQuery } from "../runs/index.ts";
import type { Services } from "../state/index.ts";
import { approvalEvent } from "./approval-event.ts";
import { refuseOwnChanges } from "./authors.ts";
import { startFolderPlan } from "./folder/plan.ts";
import { type FleetPlanBody, withDraftAndRollout } from "./plan.ts";
import { findFleetPlan, fleetPlanView, isAuthor, seesAll, withHead } from "./plan-view.ts";
import { afterPlanning, answerWithPlan, plannedOrPlanning } from "./planning/answer.ts";
import { startFleetPlan } from "./planning/start.ts";
import { stopPlanning } from "./planning/stop.ts";

/** For some readers, each plan's whole body is read. */
const LISTED_AT_ONCE = 4;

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
    description:
      "It covers the tenants that the caller may see. Without wait, it answers when every one has been planned.",
    querystring: waitQuery,
    body: fleetPlanRequestSchema,
    response: plannedOrPlanning,
    handler({ actor, body, query }, reply) {
      checkRecovery(body);
      const starting = body.folder
        ? startFolderPlan(services, actor, body, body.folder)
        : startFleetPlan(services, actor, body);
      return answerWithPlan(services, { actor, query }, reply, starting);
    },
  });

  routes.get("/fleet/plans", {
    access: "viewer",
    operationId: "listFleetPlans",
    summary: "List fleet plans, newest first",
    ...listOf(fleetPlanHeadSchema),
    async handler({ actor, query }) {
      const page = { ...newestFirst(query), omit: { body: true, groups: true }, include: withDraftAndRollout };
      const { items: rows, nextCursor } = toPage(await db.fleetPlan.findMany(page), query.limit, timeKey);
      const headOf = async (short: (typeof rows)[number]) => {
        const row = await withHead(db, actor, short);
        if (!(await seesAll(db, actor, row))) return pMapSkip;
        const view = await fleetPlanView(services, actor, row);
        return pickKeys(view, (key) => key in fleetPlanHeadSchema.shape) as FleetPlanHead;
      };
      return { items: await pMap(rows, headOf, { concurrency: LISTED_AT_ONCE }), nextCursor };
    },
  });

  routes.get("/fleet/plans/:id", {
    access: "viewer",
    operationId: "getFleetPlan",
    summary: "Read a fleet plan, or wait until it is planned",
    params: idParams,
    querystring: waitQuery,
    response: { 200: fleetPlanSchema },
    async handler({ actor, params, query: { wait } }, reply) {
      const { platform } = services;
      const row = await findFleetPlan(services, actor, params.id);
      if (row.unfinished !== "planning" || !wait) return fleetPlanView(services, actor, row);
      await afterPlanning(platform, row.id, whileConnected(reply, platform.stopping, wait));
      // Who may see it follows from its tenants, which are known only now.
      return fleetPlanView(services, actor, await findFleetPlan(services, actor, row.id));
    },
  });

  routes.post("/fleet/plans/:id/cancel", {
    access: "planner",
    operationId: "cancelFleetPlan",
    summary: "Cancel a fleet plan that is still planning",
    description: "It takes its author, or an admin for all tenants. A plan that is no longer planning stays as it is.",
    params: idParams,
    response: { 200: fleetPlanSchema },
    async handler({ actor, params: { id } }) {
      const row = await findFleetPlan(services, actor, id, "head");
      if (row.unfinished === "planning") {
        if (!isAuthor(actor, row)) authorize(actor, "owner", undefined, { action: "Cancelling someone else's plan" });
        await stopPlanning(services.platform, id, "cancelled", actor);
      }
      return fleetPlanView(services, actor, await findFleetPlan(services, actor, id));
    },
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
        if (row.unfinished) throw new Refusal(409, "plan-unfinished", unfinishedProblem(id, row.unfinished).message);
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
      if (row.unfinished) throw unfinishedProblem(id, row.unfinished);
      refuseOwnPlan(actor, row);
      if (row.rollout) return fleetPlanView(services, actor, row);
      const body = parseJson<FleetPlanBody>(row.body);
      const { plans, toApprove = Object.keys(plans), draftedPolicies = [] } = body;
      const reason = await staleFleetReason(services, [...row.drafted, ...draftedPolicies]);
      if (reason) throw new Problem(409, "plan-stale", `${reason} ${adviceAfterSave(body)}`);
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
