import { applyRequestSchema, hasEnded, planAndApplyRequestSchema, problemSchema, runSchema } from "@headgate/shared";
import type { FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { Refusal } from "../access/index.ts";
import { tenantParams } from "../documents/tenants/index.ts";
import { API_PREFIX, type Api, idParams, invalidAt, Problem, routeGroup } from "../http/index.ts";
import { findPlan, REFUSAL_CODES, stateOfRow, viewOf } from "../plans/index.ts";
import type { Services } from "../state/index.ts";
import { optionsOf } from "./options.ts";
import { applyPlan, planAndApply, type QueuedRun } from "./start.ts";
import type { RunSignals } from "./view.ts";
import type { RunWorker } from "./worker.ts";

export const waitQuery = z.object({
  wait: z.coerce.number().min(0).max(7200).optional().describe("Seconds to wait for the end."),
});

const ANSWERS =
  "Without wait, it answers when the run has ended. Send an Idempotency-Key header to make a retry give the same run; a key lasts as long as its run is kept.";
const response = {
  200: runSchema.describe("The run has succeeded."),
  202: runSchema.describe("The run is still going."),
  409: problemSchema.describe(
    "plan-blocked, hazards-unacknowledged, approval-required, plan-stale or run-failed, with the plan and any run.",
  ),
};

function idempotencyKeyOf({ headers }: FastifyRequest): string | undefined {
  const key = headers["idempotency-key"]?.toString() || undefined;
  if ((key?.length ?? 0) <= 255) return key;
  throw invalidAt("/idempotency-key", "An Idempotency-Key has at most 255 characters.", "headers");
}

export function applyRoutes(api: Api, services: Services, worker: RunWorker, signals: RunSignals): void {
  const routes = routeGroup(api, "Runs");
  const { db } = services.platform;

  /** A deploy script's `curl -f` fails exactly when the deploy did. */
  async function answer(reply: FastifyReply, { runId, slug }: QueuedRun, wait: number | undefined) {
    const { actor } = reply.request;
    const run = await signals.waitFor(runId, slug, wait, reply);
    reply.header("location", `${API_PREFIX}/runs/${runId}`);
    if (run.status === "succeeded") return reply.code(200).send(run);
    if (!hasEnded(run.status)) {
      if (wait !== undefined) return reply.code(202).header("retry-after", 1).send(run);
      throw new Problem(503, "stopping", `Headgate is stopping. Run ${runId} goes on when it is back.`, { run });
    }
    const { code = "cancelled", detail = "The run was cancelled." } = run.error ?? {};
    if (code === "forbidden") throw new Refusal(403, code, detail, slug);
    const row = run.planId ? await findPlan(db, actor, run.planId) : undefined;
    const plan = row && (await viewOf(services, actor, await stateOfRow(services, row), row));
    if (REFUSAL_CODES.includes(code)) throw new Problem(409, code, detail, { plan });
    if (run.status === "stale") throw new Problem(409, "plan-stale", `${detail} Plan again.`, { run, plan });
    throw new Problem(409, "run-failed", detail, { run, plan });
  }

  routes.post("/plans/:id/apply", {
    access: "operator",
    ownManifests: true,
    operationId: "applyPlan",
    summary: "Apply a stored plan",
    description: `Applying a plan twice gives the same run. ${ANSWERS}`,
    params: idParams,
    querystring: waitQuery,
    body: applyRequestSchema,
    response,
    async handler(request, reply) {
      const { actor, params, body, query } = request;
      const start = { services, worker, actor, options: optionsOf(body), idempotencyKey: idempotencyKeyOf(request) };
      return answer(reply, await applyPlan(start, params.id), query.wait);
    },
  });

  routes.post("/tenants/:slug/apply", {
    access: "operator",
    ownManifests: true,
    operationId: "planAndApply",
    summary: "Plan and apply in one call",
    description: `The plan is made when the tenant's turn comes. ${ANSWERS}`,
    params: tenantParams,
    querystring: waitQuery,
    body: planAndApplyRequestSchema,
    response,
    async handler(request, reply) {
      const { acknowledge, timeout, snapshot, ...planRequest } = request.body;
      const options = optionsOf({ acknowledge, timeout, snapshot });
      const start = { services, worker, actor: request.actor, options, idempotencyKey: idempotencyKeyOf(request) };
      return answer(reply, await planAndApply(start, request.params.slug, planRequest), request.query.wait);
    },
  });
}
