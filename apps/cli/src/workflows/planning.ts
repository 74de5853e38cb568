import { dataOf } from "@headgate/client";
import type { FleetPlan } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Failure } from "../failure.ts";
import { api } from "../http/client.ts";
import { follow, type Work } from "../http/follow.ts";

/** Most fleets are planned by then, and need no second request. */
const FIRST_WAIT_SECONDS = 2;

const asPlan = async (call: Promise<unknown>) => (await call) as FleetPlan;

export function cancelFleetPlan(id: string, signal?: AbortSignal): Promise<FleetPlan> {
  return asPlan(dataOf(api().POST("/fleet/plans/{id}/cancel", { params: { path: { id } }, signal })));
}

function planningWork(id: string): Work<FleetPlan> {
  const read: Work<FleetPlan>["first"] = (wait, signal) =>
    asPlan(dataOf(api().GET("/fleet/plans/{id}", { params: { path: { id }, query: { wait } }, signal })));
  return {
    first: read,
    next: () => read,
    hasEnded: ({ status }) => status !== "planning",
    progress: ({ progress }) => ({
      ...progress,
      label: `planned ${formatCount(progress.done)}/${formatCount(progress.total, "tenant")}`,
    }),
    resume: () => [`headgate fleet show ${id}`, `headgate fleet cancel ${id}`],
  };
}

function whole(plan: FleetPlan): FleetPlan {
  const { id, status, documents } = plan;
  if (status !== "cancelled" && status !== "failed") return plan;
  const end = status === "cancelled" ? "was cancelled" : "met an error, which is in Headgate's log,";
  throw new Failure("plan-unfinished", `Fleet plan ${id} ${end} before every tenant was planned.`, {
    next: documents ? undefined : [`headgate fleet again ${id}`],
    members: { plan },
  });
}

/** Waits for it if it is still planning. */
export async function storedFleetPlan(id: string): Promise<FleetPlan> {
  const plan = await asPlan(dataOf(api().GET("/fleet/plans/{id}", { params: { path: { id } } })));
  return whole(plan.status === "planning" ? await follow(planningWork(id)) : plan);
}

/** Starts a fleet plan, and follows it until it is planned. An interrupt cancels it, and a second one only leaves. */
export async function newFleetPlan(start: (query: { wait: number }) => Promise<unknown>): Promise<FleetPlan> {
  let interrupted = false;
  const interrupt = () => {
    if (interrupted) process.exit(1);
    interrupted = true;
  };
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    // Sending this twice would make two plans, so it is not `follow`'s to repeat.
    let plan = await asPlan(start({ wait: FIRST_WAIT_SECONDS }));
    const { id } = plan;
    if (plan.status === "planning") {
      const work = planningWork(id);
      const poll: typeof work.first = (wait, signal) =>
        interrupted ? cancelFleetPlan(id, signal) : work.first(wait, signal);
      plan = await follow({ ...work, first: poll, next: () => poll, handlesInterrupts: true });
    }
    if (!interrupted) return whole(plan);
    const fate = plan.status === "cancelled" ? "is cancelled" : "had ended already, and is not applied";
    throw new Failure("interrupted", `Stopped. Fleet plan ${id} ${fate}.`);
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}
