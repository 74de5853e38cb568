import {
  listSome,
  problemSchema,
  type Rollout,
  rolloutHeadSchema,
  rolloutProgressSchema,
  rolloutRequestSchema,
  rolloutSchema,
  rolloutTenantSchema,
  rolloutTenantStatusSchema,
} from "@headgate/shared";
import type { FastifyReply } from "fastify";
import pMap from "p-map";
import { type Actor, audit, Refusal } from "../access/index.ts";
import { moveBack } from "../documents/revisions/index.ts";
import {
  API_PREFIX,
  type Api,
  cursorKey,
  idParams,
  listOf,
  newestFirst,
  notFound,
  Problem,
  routeGroup,
  timeKey,
  toPage,
} from "../http/index.ts";
import { RunSignals, waitQuery } from "../runs/index.ts";
import type { Services } from "../state/index.ts";
import { findFleetPlan, seesAll } from "./plan-view.ts";
import { rolloutProgress } from "./rollout-progress.ts";
import { startRollout } from "./rollout-start.ts";
import { type RolloutRow, rolloutHead, rolloutTenants, rolloutView } from "./rollout-view.ts";
import type { RolloutWorker } from "./rollout-worker.ts";

const CANCEL_WAIT_SECONDS = 2;

export function rolloutRoutes(api: Api, services: Services, worker: RolloutWorker): void {
  const routes = routeGroup(api, "Fleet");
  const { db } = services.platform;
  const signals = new RunSignals(services.platform);

  async function maySee(actor: Actor, { fleetPlanId: id }: Pick<RolloutRow, "fleetPlanId">): Promise<boolean> {
    if (actor.tenants === null) return true;
    const select = { author: true, body: true, createdAt: true };
    const plan = await db.fleetPlan.findUnique({ where: { id }, select });
    return plan !== null && seesAll(db, actor, plan);
  }

  async function findRollout(actor: Actor, id: string) {
    const row = await db.rollout.findUnique({ where: { id } });
    const absent = `There is no rollout ${id}.`;
    if (!row) throw notFound(absent);
    if (!(await maySee(actor, row))) throw new Refusal(404, "not-found", absent);
    return row;
  }

  async function rowAfter(id: string, seconds: number | undefined, reply: FastifyReply): Promise<RolloutRow> {
    await signals.follow(
      id,
      reply,
      seconds,
      async () => (await db.rollout.count({ where: { id, endedAt: null } })) === 0,
    );
    return db.rollout.findUniqueOrThrow({ where: { id } });
  }

  async function waitFor(...wait: Parameters<typeof rowAfter>): Promise<Rollout> {
    return rolloutView(services, await rowAfter(...wait));
  }

  routes.post("/fleet/plans/:id/apply", {
    access: "owner",
    operationId: "applyFleetPlan",
    summary: "Roll a fleet plan out in waves",
    description: "Applying it twice gives the same rollout. Without wait, it answers when the rollout has ended.",
    params: idParams,
    querystring: waitQuery,
    body: rolloutRequestSchema,
    response: {
      200: rolloutSchema.describe("Every tenant has succeeded."),
      202: rolloutSchema.describe("The rollout is still going."),
      409: problemSchema.describe(
        "As for a run; run-failed holds the rollout, which may be failed, halted, partial or cancelled.",
      ),
    },
    async handler({ actor, params, body, query }, reply) {
      const plan = await findFleetPlan(services, actor, params.id);
      const id = await startRollout(services, actor, plan, body, (each, tx) => worker.enqueue(each, tx));
      const rollout = await waitFor(id, query.wait, reply);
      reply.header("location", `${API_PREFIX}/rollouts/${id}`);
      if (rollout.status === "succeeded") return reply.code(200).send(rollout);
      if (rollout.endedAt) throw new Problem(409, "run-failed", explain(rollout), { rollout });
      if (query.wait !== undefined) return reply.code(202).header("retry-after", 1).send(rollout);
      throw new Problem(503, "stopping", `Headgate is stopping. Rollout ${id} goes on when it is back.`, { rollout });
    },
  });

  routes.get("/rollouts", {
    access: "viewer",
    operationId: "listRollouts",
    summary: "List rollouts, newest first",
    ...listOf(rolloutHeadSchema),
    async handler({ actor, query }) {
      const rows = await db.rollout.findMany({ ...newestFirst(query), omit: { options: true } });
      const { items, nextCursor } = toPage(rows, query.limit, timeKey);
      const seen = await pMap(items, (row) => maySee(actor, row), { concurrency: 4 });
      return { items: items.filter((_, index) => seen[index]).map(rolloutHead), nextCursor };
    },
  });

  routes.get("/rollouts/:id", {
    access: "viewer",
    operationId: "getRollout",
    summary: "Read a rollout, or wait for its end",
    params: idParams,
    querystring: waitQuery,
    response: { 200: rolloutSchema },
    handler: async ({ actor, params, query }, reply) =>
      waitFor((await findRollout(actor, params.id)).id, query.wait ?? 0, reply),
  });

  routes.get("/rollouts/:id/progress", {
    access: "viewer",
    operationId: "getRolloutProgress",
    summary: "Read how far a rollout is, without its tenants, or wait for its end",
    params: idParams,
    querystring: waitQuery,
    response: { 200: rolloutProgressSchema },
    async handler({ actor, params, query: { wait } }, reply) {
      const row = await findRollout(actor, params.id);
      return rolloutProgress(db, wait && !row.endedAt ? await rowAfter(row.id, wait, reply) : row);
    },
  });

  routes.get("/rollouts/:id/tenants", {
    access: "viewer",
    operationId: "listRolloutTenants",
    summary: "List a rollout's tenants by slug",
    params: idParams,
    ...listOf(rolloutTenantSchema, { status: rolloutTenantStatusSchema.optional() }),
    async handler({ actor, params, query: { limit, cursor, status } }) {
      const page = { after: cursorKey(cursor), count: limit + 1, status };
      return toPage(await rolloutTenants(db, await findRollout(actor, params.id), page), limit, ({ tenant }) => tenant);
    },
  });

  routes.post("/rollouts/:id/cancel", {
    access: "owner",
    operationId: "cancelRollout",
    summary: "Cancel a rollout",
    description:
      "Runs that are under way are cancelled as a single run is, and no further one starts. One that has fallen short is marked as given up.",
    params: idParams,
    response: { 200: rolloutSchema },
    async handler({ actor, params: { id } }, reply) {
      await findRollout(actor, id);
      await db.$transaction(async (tx) => {
        const stopped = await tx.rollout.updateMany({
          where: { id, endedAt: null, cancelRequested: false },
          data: { cancelRequested: true },
        });
        const givenUp = await tx.rollout.updateMany({
          where: { id, status: { in: ["halted", "partial", "failed"] } },
          data: { status: "cancelled" },
        });
        if (stopped.count + givenUp.count === 0) return;
        // Locked runs are skipped, since waiting could deadlock. They read the cancel from the rollout's row at their next commit.
        await tx.$executeRaw`
          UPDATE runs SET cancel_requested = true, due = true WHERE id IN (
            SELECT id FROM runs WHERE rollout_id = ${id}::uuid AND ended_at IS NULL FOR NO KEY UPDATE SKIP LOCKED)`;
        await audit(tx, { actor, action: "rollout.cancel", target: `rollout/${id}` });
      });
      return waitFor(id, CANCEL_WAIT_SECONDS, reply);
    },
  });

  routes.post("/rollouts/:id/move-back", {
    access: "owner",
    operationId: "moveRolloutBack",
    summary: "Move the tenants that follow an ended rollout's draft back to the saved documents",
    description: "It changes no server: what the rollout applied then shows in their plans, to be undone.",
    params: idParams,
    response: { 200: rolloutSchema },
    async handler({ actor, params: { id } }, reply) {
      const { endedAt, fleetPlanId } = await findRollout(actor, id);
      if (!endedAt) throw new Problem(409, "in-use", `Rollout ${id} is still going. Cancel it first.`);
      await db.$transaction((tx) => moveBack(tx, actor, fleetPlanId));
      return waitFor(id, 0, reply);
    },
  });
}

function explain({ status, tenants, reasons, advice }: Rollout): string {
  if (status === "cancelled") {
    const half = Object.keys(reasons).filter((slug) => tenants[slug] === "cancelled");
    return `The rollout was cancelled.${half.length > 0 ? ` It left ${listSome(half)} half applied.` : ""}`;
  }
  const wanted = status === "partial" ? ["skipped", "cancelled"] : ["failed"];
  const slugs = Object.keys(tenants).filter((slug) => wanted.includes(tenants[slug] ?? ""));
  const outcome =
    status === "partial" ? "skipped" : `failed${status === "halted" ? ", which halted the later waves," : ""} for`;
  return `The rollout ${outcome} ${listSome(slugs)}. ${slugs[0]}: ${reasons[slugs[0] ?? ""] ?? "Its run was cancelled."} ${advice}`;
}
