import { approvalRequestSchema, approverSchema, planHeadSchema, planRequestSchema, planSchema } from "@headgate/shared";
import { audit, authorize } from "../access/index.ts";
import { tenantParams } from "../documents/tenants/index.ts";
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
import { inPortions } from "../platform/index.ts";
import type { Services } from "../state/index.ts";
import { approving, refuseOwnEdits, refuseOwnPlan, tryApprover } from "./approval.ts";
import { authorizeReach } from "./bounds.ts";
import { purposeOf } from "./purposes/index.ts";
import { findPlan, openHead } from "./stored.ts";
import { submitPlan } from "./submit.ts";
import { refuseUnfinished } from "./unfinished.ts";
import { headOf, stateOfRow, viewOf } from "./view.ts";

export function planRoutes(api: Api, services: Services): void {
  const routes = routeGroup(api, "Plans");
  const { db } = services.platform;

  routes.post("/tenants/:slug/plans", {
    access: "planner",
    operationId: "createPlan",
    summary: "Plan a tenant's changes",
    description:
      "Reads the servers and changes nothing. A plan that cannot be applied is still made, with the status blocked.",
    params: tenantParams,
    body: planRequestSchema,
    response: { 201: planSchema },
    async handler({ actor, params, body }, reply) {
      const state = await services.stateOf(actor, params.slug);
      const { ref, preview } = body;
      const purpose = await purposeOf(services, state, body);
      const plan = await submitPlan(services, state, purpose, { actor, ref, preview });
      return created(reply, plan.id && `/plans/${plan.id}`, plan);
    },
  });

  routes.get("/tenants/:slug/plans", {
    access: "viewer",
    operationId: "listPlans",
    summary: "List a tenant's plans, newest first",
    params: tenantParams,
    ...listOf(planHeadSchema),
    async handler({ actor, params, query }) {
      const state = await services.stateOf(actor, params.slug);
      const { where, ...page } = newestFirst(query);
      const select = { id: true, createdAt: true };
      const rows = await db.plan.findMany({ ...page, where: { ...where, tenantId: state.id }, select });
      const { items: ids, nextCursor } = toPage(rows, query.limit, timeKey, ({ id }) => id);
      // Each holds its draft, which may be megabytes long.
      const sized = await db.$queryRaw<{ key: string; bytes: number }[]>`
        SELECT id::text AS key, octet_length(purpose_and_preconditions) AS bytes FROM plans WHERE id = ANY(${ids}::uuid[])
        ORDER BY created_at DESC, id DESC`;
      const items = await inPortions(sized, async (keys) => {
        const omit = { review: true, outline: true, steps: true };
        const plans = await db.plan.findMany({ where: { id: { in: keys } }, orderBy: page.orderBy, omit });
        return Promise.all(plans.map(async (each) => headOf(services, state, await openHead(each))));
      });
      return { items, nextCursor };
    },
  });

  routes.get("/plans/:id", {
    access: "viewer",
    operationId: "getPlan",
    summary: "Read a plan",
    description:
      "Its status shows whether documents or other runs have outdated it. Whether the servers have is checked when it is applied.",
    params: idParams,
    response: { 200: planSchema },
    async handler({ actor, params }) {
      const plan = await findPlan(db, actor, params.id);
      return viewOf(services, actor, await stateOfRow(services, plan), plan);
    },
  });

  routes.get("/plans/:id/approver", {
    access: "viewer",
    operationId: "getPlanApprover",
    summary: "Ask whether the caller may approve a plan",
    params: idParams,
    response: { 200: approverSchema },
    async handler({ actor, params: { id } }) {
      const plan = await findPlan(db, actor, id);
      const state = await stateOfRow(services, plan);
      return tryApprover(async () => {
        authorize(actor, "operator", state.slug, { ownManifests: true });
        refuseOwnPlan(actor, plan, state.slug);
        await authorizeReach(services, actor, state, plan);
        await refuseOwnEdits(services, actor, state, plan);
      });
    },
  });

  routes.post("/plans/:id/approve", {
    access: "operator",
    ownManifests: true,
    operationId: "approvePlan",
    summary: "Approve someone else's plan",
    params: idParams,
    body: approvalRequestSchema,
    response: { 200: planSchema },
    async handler({ actor, params: { id }, body: { snapshot = true } }) {
      const plan = await findPlan(db, actor, id, "operator");
      const state = await stateOfRow(services, plan);
      refuseOwnPlan(actor, plan, state.slug);
      await refuseUnfinished(db, plan);
      const { status, staleReason } = await headOf(services, state, plan);
      if (status === "blocked")
        throw new Problem(409, "plan-blocked", "A blocked plan cannot be approved. Lift its blockers, and plan again.");
      if (status === "stale") throw new Problem(409, "plan-stale", `${staleReason} Plan again.`);
      if (!plan.runId) {
        await authorizeReach(services, actor, state, plan);
        await refuseOwnEdits(services, actor, state, plan);
      }
      await db.$transaction(async (tx) => {
        const { count } = await tx.plan.updateMany(approving(actor, snapshot, { id }));
        const event = { actor, action: "plan.approve", tenant: state.slug, target: `plan/${id}`, after: { snapshot } };
        if (count > 0) await audit(tx, event);
      });
      return viewOf(services, actor, state, await findPlan(db, actor, id));
    },
  });
}
