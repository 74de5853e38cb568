import { fleetPlanHeadSchema, fleetPlanRequestSchema, fleetPlanSchema, parseJson } from "@headgate/shared";
import { type Actor, Refusal, samePerson } from "../access/index.ts";
import { audit } from "../audit/index.ts";
import {
  API_PREFIX,
  type Api,
  idParams,
  newestFirst,
  Problem,
  pageQuery,
  pageSchema,
  timeKey,
  toPage,
} from "../http/index.ts";
import type { Engine } from "../state/index.ts";
import { makeFleetPlan } from "./plan.ts";
import { findFleetPlan, fleetPlanView, overtakenDocument, seesAll, withRolloutId } from "./plan-view.ts";

const tags = ["Fleet"];

export function fleetPlanRoutes(api: Api, engine: Engine): void {
  const { db } = engine.platform;

  api.post(
    "/fleet/plans",
    {
      config: { access: "planner" },
      schema: {
        operationId: "createFleetPlan",
        summary: "Plan many tenants, grouped by identical changes",
        description: "It covers the tenants that the caller may see, and answers when every one has been planned.",
        tags,
        body: fleetPlanRequestSchema,
        response: { 201: fleetPlanSchema },
      },
    },
    async ({ actor, body }, reply) => {
      const row = await makeFleetPlan(engine.inBackground(), actor, body);
      return reply
        .code(201)
        .header("location", `${API_PREFIX}/fleet/plans/${row.id}`)
        .send(await fleetPlanView(engine, { ...row, rollout: null }));
    },
  );

  api.get(
    "/fleet/plans",
    {
      config: { access: "viewer" },
      schema: {
        operationId: "listFleetPlans",
        summary: "List fleet plans, newest first",
        tags,
        querystring: pageQuery,
        response: { 200: pageSchema(fleetPlanHeadSchema) },
      },
    },
    async ({ actor, query }) => {
      const rows = await db.fleetPlan.findMany({ ...newestFirst(query), include: withRolloutId });
      const { items, nextCursor } = toPage(rows, query.limit, timeKey, (row) => row);
      const views = await Promise.all(
        items.filter((row) => seesAll(actor, row)).map((row) => fleetPlanView(engine, row)),
      );
      return { items: views.map(({ groups: _, plans: __, draft: ___, ...head }) => head), nextCursor };
    },
  );

  api.get(
    "/fleet/plans/:id",
    {
      config: { access: "viewer" },
      schema: {
        operationId: "getFleetPlan",
        summary: "Read a fleet plan",
        tags,
        params: idParams,
        response: { 200: fleetPlanSchema },
      },
    },
    async ({ actor, params }) => fleetPlanView(engine, await findFleetPlan(engine, actor, params.id)),
  );

  api.post(
    "/fleet/plans/:id/approve",
    {
      config: { access: "operator" },
      schema: {
        operationId: "approveFleetPlan",
        summary: "Approve someone else's fleet plan, and with it each tenant's plan",
        tags,
        params: idParams,
        response: { 200: fleetPlanSchema },
      },
    },
    async ({ actor, params: { id } }) => {
      const row = await findFleetPlan(engine, actor, id);
      if (samePerson(parseJson<Actor>(row.author), actor)) {
        throw new Refusal(
          403,
          "forbidden",
          "A plan's author cannot approve it, through a token either. Ask another operator.",
        );
      }
      const overtaken = !row.rollout && (await overtakenDocument(engine, row));
      if (overtaken)
        throw new Problem(409, "plan-stale", `${overtaken}, which it drafts, has been saved since. Plan again.`);
      await db.$transaction(async (tx) => {
        const data = { approvedBy: actor.name, approvedAt: new Date() };
        const { count } = await tx.fleetPlan.updateMany({ where: { id, approvedBy: null, rollout: null }, data });
        if (count === 0) return;
        await tx.plan.updateMany({
          where: { fleetPlanId: id, approvedBy: null, runId: null, verdict: { not: "blocked" } },
          data,
        });
        await audit.record(tx, { actor, action: "fleet-plan.approve", target: `fleet-plan/${id}` });
      });
      return fleetPlanView(engine, await findFleetPlan(engine, actor, id));
    },
  );
}
