import { dataOf } from "@headgate/client";
import type { FleetPlan, Rollout } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { Failure } from "../failure.ts";
import { globals } from "../globals.ts";
import { api, baseUrl } from "../http/client.ts";
import { follow, orFailed, type Work } from "../http/follow.ts";
import type { Origins } from "../input/origins.ts";
import { show } from "../output/print.ts";
import { PLAIN } from "../output/style.ts";
import {
  changesAhead,
  fleetBody,
  fleetTitle,
  fleetVerdict,
  fleetView,
  rolloutProgress,
  rolloutView,
} from "../views/fleet.ts";
import { commentLines } from "../views/markdown.ts";
import { type ApplyFlags, consent, present } from "./consent.ts";
import { ackFlags, hazardsOf, locatedBlockers } from "./review.ts";

export interface RolloutFlags extends ApplyFlags {
  waves?: number[];
}

export function rolloutCommand(plan: FleetPlan): string {
  return `headgate fleet apply ${plan.id}${ackFlags(hazardsOf(changesAhead(plan)))}`;
}

export function reportFleetPlan(plan: FleetPlan, { markdown }: { markdown?: boolean }, origins?: Origins): void {
  show(plan, (safe, style) => {
    const command = safe.status === "ready" ? rolloutCommand(safe) : undefined;
    if (!markdown) return [...fleetView(safe, style), ...(command ? ["", `To apply it: ${style.cyan(command)}`] : [])];
    return commentLines({
      title: fleetTitle(safe, PLAIN),
      verdict: fleetVerdict(safe, PLAIN),
      blockers: [],
      body: fleetBody(safe, { ...PLAIN, width: 100 }),
      link: `${baseUrl()}/fleet/plans/${safe.id}`,
      command,
    });
  });
  refuseBlockedFleet(plan, origins);
}

function refuseBlockedFleet(plan: FleetPlan, origins: Origins = new Map()): void {
  if (plan.status !== "blocked") return;
  const errors = locatedBlockers(
    plan.groups.flatMap(({ blockers }) => blockers),
    origins,
  );
  const { blocked, empty } = plan.tenants;
  const detail =
    empty === 0
      ? "Every tenant's plan is blocked."
      : `No tenant can go ahead: ${formatCount(blocked)} blocked, and ${formatCount(empty)} with no changes.`;
  throw new Failure("plan-blocked", detail, { errors, members: { plan } });
}

/** Shows a fleet plan, asks, rolls it out and follows the rollout to its end. */
export async function reviewAndRollOut(
  plan: FleetPlan,
  flags: RolloutFlags,
  { stored = false, origins }: { stored?: boolean; origins?: Origins },
): Promise<void> {
  const { id, tenants } = plan;
  present(plan, fleetView, flags);
  refuseBlockedFleet(plan, origins);
  if (plan.status === "stale")
    throw new Failure("plan-stale", "The plan is out of date. Plan again.", { members: { plan } });
  if (plan.rolloutId) return finishRollout(await watchRollout(plan.rolloutId), plan);
  if (tenants.ready + tenants.blocked === 0 && !plan.draft) {
    if (globals.json) show({ id: null, fleetPlanId: id, status: "succeeded", tenants: {}, plan }, () => "");
    return;
  }

  const { waves } = flags;
  const command = `headgate fleet apply ${id}${waves ? ` --waves ${waves.join(",")}` : ""}`;
  const agreed = await consent(
    {
      changes: changesAhead(plan),
      stored,
      question:
        tenants.ready === 0 && plan.draft
          ? "Save the draft?"
          : `Roll this out to ${formatCount(tenants.ready, "tenant")}?`,
      word: "fleet",
      command,
      approveCommand: `headgate fleet approve ${id}`,
      plan,
    },
    flags,
  );
  const start: Work<Rollout>["first"] = (wait, signal) => {
    const params = { path: { id }, query: { wait } };
    return orFailed("rollout", api().POST("/fleet/plans/{id}/apply", { params, body: { ...agreed, waves }, signal }));
  };
  finishRollout(await follow(rolloutWork(start, command)), plan);
}

function rolloutWork(first: Work<Rollout>["first"], again: string): Work<Rollout> {
  return {
    first,
    next:
      ({ id }) =>
      (wait, signal) =>
        dataOf(api().GET("/rollouts/{id}", { params: { path: { id }, query: { wait } }, signal })),
    hasEnded: (rollout) => rollout.endedAt !== null,
    progress: rolloutProgress,
    resume: (rollout) =>
      rollout ? [`headgate rollouts watch ${rollout.id}`, `headgate rollouts cancel ${rollout.id}`] : [again],
  };
}

export async function watchRollout(id: string): Promise<Rollout> {
  const rollout = await dataOf(api().GET("/rollouts/{id}", { params: { path: { id } } }));
  return follow(rolloutWork(async () => rollout, `headgate rollouts watch ${id}`));
}

export function finishRollout(rollout: Rollout, plan?: FleetPlan): void {
  show(globals.json ? { ...rollout, plan } : rollout, rolloutView);
  if (rollout.status === "succeeded") return;
  const missed = Object.values(rollout.tenants).filter((status) => status !== "succeeded").length;
  throw new Failure(
    "run-failed",
    `The rollout missed ${formatCount(missed, "tenant")}. Plan the same again to reach them.`,
  );
}
