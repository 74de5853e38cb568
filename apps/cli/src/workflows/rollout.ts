import { dataOf } from "@headgate/client";
import type { FleetPlan, Rollout, RolloutProgress } from "@headgate/shared/contract";
import { adviceAfterSave, byPath, reaches } from "@headgate/shared/contract";
import { formatCount, listSome } from "@headgate/shared/values";
import { Failure, type Fault } from "../failure.ts";
import { globals } from "../globals.ts";
import { api, baseUrl } from "../http/client.ts";
import { follow, orFailed, type Work } from "../http/follow.ts";
import type { BlockerLocator } from "../input/origins.ts";
import { show } from "../output/print.ts";
import { PLAIN } from "../output/style.ts";
import {
  advisedCommands,
  changesAhead,
  fleetBody,
  fleetTitle,
  fleetVerdict,
  fleetView,
  rolloutProgress,
  rolloutView,
} from "../views/fleet.ts";
import { commentLines } from "../views/markdown.ts";
import { blockerFaults } from "../views/plan.ts";
import { type ApplyFlags, asFlagged, consent, present, runFlags, snapshotFlag } from "./consent.ts";
import { ackFlags, hazardsOf } from "./review.ts";

export interface RolloutFlags extends ApplyFlags {
  waves?: number[];
}

export function rolloutCommand(plan: FleetPlan): string {
  return `headgate fleet apply ${plan.id}${ackFlags(hazardsOf(changesAhead(plan)))}`;
}

const FOR_AN_OWNER = "An admin for all tenants can apply it";

const mayRollOut = async () => reaches(await dataOf(api().GET("/session")), "owner");

/** The words before `rolloutCommand`, which not everyone who plans or approves may run. */
export async function whoApplies(): Promise<string> {
  return (await mayRollOut()) ? "To apply it" : FOR_AN_OWNER;
}

export async function reportFleetPlan(
  plan: FleetPlan,
  { markdown, savesDraft }: { markdown?: boolean; savesDraft?: boolean },
  locate = AS_STORED,
): Promise<void> {
  // A folder is planned again when it is applied, with its secrets.
  const isOffered = (plan.status === "ready" || (plan.status === "empty" && savesDraft)) && !plan.documents;
  const lead = isOffered && !markdown && !globals.json && (await whoApplies());
  show(plan, (safe, style) => {
    const command = isOffered ? rolloutCommand(safe) : undefined;
    if (!markdown) return [...fleetView(safe, style), ...(command ? ["", `${lead}: ${style.cyan(command)}`] : [])];
    return commentLines({
      title: fleetTitle(safe, PLAIN),
      verdict: fleetVerdict(safe, PLAIN),
      blockers: concernsOf(safe, locate),
      body: fleetBody(safe, { ...PLAIN, width: 100 }),
      link: `${baseUrl()}/fleet/plans/${safe.id}`,
      command,
    });
  });
  refuseBlockedFleet(plan, locate, plan.documents !== undefined);
}

const AS_STORED: BlockerLocator = (fault) => fault;

function blockersOf({ groups, documents }: FleetPlan, locate: BlockerLocator): Fault[] {
  return groups.flatMap(({ blockers, tenants: [first = "", ...others] }) => {
    const faults = blockerFaults(blockers).map((fault) => locate(fault, first));
    if (!documents || faults.length === 0) return faults;
    const alike = `For ${listSome(others)}: Blocked by the same kinds of cause as ${first}. To see one's own, add --where.`;
    return [
      ...faults.map((fault) => ({ ...fault, detail: `For ${first}: ${fault.detail}` })),
      ...(others.length > 0 ? [{ detail: alike }] : []),
    ];
  });
}

/** What a reviewer must see first, also if the rest is cut short. */
function concernsOf(plan: FleetPlan, locate: BlockerLocator): Fault[] {
  const risky = plan.groups.flatMap(({ tenants, changes }) =>
    changes.map(({ address, hazards }) => ({ address: `${address} (${listSome(tenants)})`, hazards })),
  );
  return [
    ...blockersOf(plan, locate),
    ...[...byPath(plan.documents), ...risky].flatMap(({ address, hazards }) =>
      hazards.map(({ code, detail }) => ({ detail: `${code}: ${address}: ${detail}` })),
    ),
    ...plan.warnings.filter(({ code }) => code === "policy").map(({ detail }) => ({ detail })),
  ];
}

/** With `anyTenant`, one that is blocked is enough. */
function refuseBlockedFleet(plan: FleetPlan, locate: BlockerLocator, anyTenant = false): void {
  const errors = blockersOf(plan, locate);
  if (anyTenant && plan.tenants.blocked > 0) {
    const detail = `The plan is blocked for ${formatCount(plan.tenants.blocked, "tenant")}.`;
    throw new Failure("plan-blocked", detail, { errors, members: { plan } });
  }
  if (plan.status !== "blocked") return;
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
  { stored = false, locate = AS_STORED }: { stored?: boolean; locate?: BlockerLocator },
): Promise<void> {
  const { id, tenants } = plan;
  const groups = plan.groups.map((group) => ({ ...group, changes: asFlagged(group.changes, flags) }));
  present({ ...plan, groups }, fleetView, flags);
  refuseBlockedFleet(plan, locate);
  if (plan.status === "stale")
    throw new Failure("plan-stale", `The plan is out of date. ${adviceAfterSave(plan)}`, { members: { plan } });
  if (plan.rolloutId) return finishRollout(await watchRollout(plan.rolloutId), plan);
  if (tenants.ready + tenants.blocked === 0 && !plan.draft && !plan.documents) {
    if (globals.json) show({ id: null, fleetPlanId: id, status: "succeeded", tenants: {}, plan }, () => "");
    return;
  }

  const { waves } = flags;
  const command = `headgate fleet apply ${id}${waves ? ` --waves ${waves.join(",")}` : ""}${runFlags(flags)}`;
  const approveCommand = `headgate fleet approve ${id}`;
  if (!(await mayRollOut())) {
    const refusal = `This token may not roll a fleet plan out. ${FOR_AN_OWNER}`;
    // Its plan of a folder was made without the folder's secrets.
    if (plan.documents) throw new Failure("forbidden", `${refusal}, from the folder.`, { members: { plan } });
    const approval = plan.approval.required && !plan.approval.by ? [approveCommand + snapshotFlag(flags)] : [];
    const next = [...approval, command + ackFlags(hazardsOf(changesAhead(plan)))];
    throw new Failure("forbidden", `${refusal}:`, { next, members: { plan } });
  }
  const agreed = await consent(
    {
      changes: changesAhead(plan),
      stored,
      question:
        tenants.ready === 0
          ? `Save the ${plan.documents ? "documents" : "draft"}?`
          : `Roll this out to ${formatCount(tenants.ready, "tenant")}?`,
      word: "fleet",
      command,
      approveCommand,
      plan,
    },
    // All that is left to do is to note that these documents come from the folder.
    plan.status === "empty" && plan.documents ? { ...flags, yes: true } : flags,
  );
  const start: Work<Rollout>["first"] = (wait, signal) => {
    const params = { path: { id }, query: { wait } };
    return orFailed("rollout", api().POST("/fleet/plans/{id}/apply", { params, body: { ...agreed, waves }, signal }));
  };
  finishRollout(await followRollout(start, command), plan);
}

/** While it goes on, only its progress is asked for: a large fleet's whole rollout is megabytes long. */
async function followRollout(first: Work<Rollout>["first"], again: string): Promise<Rollout> {
  const ended = await follow<Rollout | RolloutProgress>({
    first,
    next:
      ({ id }) =>
      async (wait, signal) => {
        const path = { id };
        const latest = await dataOf(
          api().GET("/rollouts/{id}/progress", { params: { path, query: { wait } }, signal }),
        );
        return latest.endedAt ? dataOf(api().GET("/rollouts/{id}", { params: { path }, signal })) : latest;
      },
    hasEnded: (rollout) => rollout.endedAt !== null,
    progress: rolloutProgress,
    resume: (rollout) =>
      rollout ? [`headgate rollouts watch ${rollout.id}`, `headgate rollouts cancel ${rollout.id}`] : [again],
  });
  return ended as Rollout;
}

export async function watchRollout(id: string): Promise<Rollout> {
  const rollout = await dataOf(api().GET("/rollouts/{id}", { params: { path: { id } } }));
  return followRollout(async () => rollout, `headgate rollouts watch ${id}`);
}

export function finishRollout(rollout: Rollout, plan?: FleetPlan): void {
  show(globals.json ? { ...rollout, plan } : rollout, rolloutView);
  if (rollout.status === "succeeded") return;
  const missed = Object.values(rollout.tenants).filter((status) => status !== "succeeded").length;
  throw new Failure("run-failed", `The rollout missed ${formatCount(missed, "tenant")}. ${rollout.advice}`, {
    next: advisedCommands(rollout),
  });
}
