import { dataOf } from "@headgate/client";
import { type Blocker, hasLoss, type Plan, unacknowledged, withRecount } from "@headgate/shared/contract";
import { Failure } from "../failure.ts";
import { api, baseUrl } from "../http/client.ts";
import { locate, type Origins } from "../input/origins.ts";
import { show } from "../output/print.ts";
import { PLAIN } from "../output/style.ts";
import { shellWord } from "../output/text.ts";
import type { ShownChange } from "../views/changes.ts";
import { commentLines } from "../views/markdown.ts";
import { blockerFaults, planBody, planTitle, planVerdict, planView } from "../views/plan.ts";

/** With more hazards than this, a suggested command has their codes instead. */
const MOST_LISTED = 10;

export function hazardsOf(changes: Pick<ShownChange, "address" | "hazards">[]): string[] {
  return unacknowledged(changes, [], { bareCodes: false });
}

export function ackFlags(hazards: string[]): string {
  const listed =
    hazards.length <= MOST_LISTED ? hazards : [...new Set(hazards.map((text) => text.split(":")[0] ?? ""))];
  return listed.map((text) => ` --ack ${shellWord(text)}`).join("");
}

export function applyCommand(plan: Plan): string {
  return `headgate apply ${plan.id}${ackFlags(hazardsOf(plan.changes))}`;
}

export function locatedBlockers(blockers: Blocker[], origins: Origins) {
  return blockerFaults(blockers).map((fault) => locate(fault, origins));
}

export function refuseBlocked(plan: Plan, origins: Origins): void {
  if (plan.status !== "blocked") return;
  const errors = locatedBlockers(plan.blockers, origins);
  throw new Failure("plan-blocked", "The plan is blocked, and cannot be applied.", { errors, members: { plan } });
}

/** A mistyped `--only` must not pass for "no changes". A blocker may hide the address, so it is told first. */
export function refuseUnmatched(plan: Plan): Plan {
  const errors = plan.warnings.filter(({ code }) => code === "only-unmatched").map(({ detail }) => ({ detail }));
  if (errors.length === 0 || plan.status === "blocked") return plan;
  const next = [`headgate resources list --tenant ${plan.tenant}`];
  throw new Failure("only-unmatched", "Correct --only, or leave it out.", { errors, next });
}

/** Shows a plan as the result of a command, which fails if the plan is blocked. */
export function reportPlan(plan: Plan, { markdown }: { markdown?: boolean }, origins: Origins = new Map()): void {
  show(plan, (safe, style) => {
    const command = safe.status === "ready" ? applyCommand(safe) : undefined;
    if (!markdown) return [...planView(safe, style), ...(command ? ["", `To apply it: ${style.cyan(command)}`] : [])];
    return commentLines({
      title: planTitle(safe, PLAIN),
      verdict: planVerdict(safe, PLAIN),
      blockers: locatedBlockers(safe.blockers, origins),
      body: planBody(safe, { ...PLAIN, width: 100 }),
      link: `${baseUrl()}/plans/${safe.id}`,
      command,
    });
  });
  refuseBlocked(plan, origins);
}

/** A stored plan's counts are from when it was made. */
export async function withTodaysCounts(plan: Plan): Promise<Plan> {
  const { id, status, changes } = plan;
  if (!id || status !== "ready" || !changes.some(hasLoss)) return plan;
  return withRecount(plan, await dataOf(api().GET("/plans/{id}/losses", { params: { path: { id } } })));
}
