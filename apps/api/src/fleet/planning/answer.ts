import { type FleetPlan, fleetPlanSchema } from "@headgate/shared";
import type { FastifyReply } from "fastify";
import type { Actor } from "../../access/index.ts";
import { created, notFound, Problem, whileConnected } from "../../http/index.ts";
import { unfinishedProblem } from "../../plans/index.ts";
import type { Platform } from "../../platform/index.ts";
import type { Services } from "../../state/index.ts";
import { awaitWork } from "../awaiting.ts";
import { type StoredFleetPlan, withDraftAndRollout } from "../plan.ts";
import { fleetPlanView } from "../plan-view.ts";

export const plannedOrPlanning = {
  201: fleetPlanSchema,
  202: fleetPlanSchema.describe("With wait: it is still planning."),
};

/** The fleet plan once it is no longer planning, or as it stands when `signal` aborts. */
export async function afterPlanning(platform: Platform, id: string, signal: AbortSignal): Promise<StoredFleetPlan> {
  const { db } = platform;
  const hasEnded = async () => (await db.fleetPlan.count({ where: { id, unfinished: "planning" } })) === 0;
  await awaitWork(platform, id, signal, hasEnded);
  const row = await db.fleetPlan.findUnique({ where: { id }, include: withDraftAndRollout });
  if (!row) throw notFound(`There is no fleet plan ${id}.`);
  return row;
}

/** For a caller who has waited without a limit, and takes whatever is no error for a whole plan. */
export function requireWhole({ id, unfinished }: StoredFleetPlan): void {
  if (unfinished === "planning")
    throw new Problem(503, "stopping", `Headgate is stopping. Fleet plan ${id} goes on when it is back.`);
  if (unfinished === "failed")
    throw new Problem(500, "internal", `Fleet plan ${id} met an error of Headgate's own, which is in its log.`);
  if (unfinished) throw unfinishedProblem(id, unfinished);
}

/** Answers a request that starts a fleet plan. `wait` counts from before `starting`. */
export async function answerWithPlan(
  services: Services,
  { actor, query: { wait } }: { actor: Actor; query: { wait?: number } },
  reply: FastifyReply,
  starting: Promise<string>,
): Promise<FleetPlan> {
  const signal = whileConnected(reply, services.platform.stopping, wait);
  const row = await afterPlanning(services.platform, await starting, signal);
  const goesOn = wait !== undefined && row.unfinished === "planning";
  if (!goesOn) requireWhole(row);
  const plan = created(reply, `/fleet/plans/${row.id}`, await fleetPlanView(services, actor, row));
  if (goesOn) reply.code(202).header("retry-after", 1);
  return plan;
}
