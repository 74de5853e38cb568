import {
  byPath,
  type FleetGroup,
  type FleetPlan,
  type Rollout,
  type RolloutProgress,
  shortWhere,
} from "@headgate/shared/contract";
import { formatCount, listSome, pickKeys } from "@headgate/shared/values";
import type { Progress } from "../output/progress.ts";
import { type Style, statusText } from "../output/style.ts";
import { align } from "../output/table.ts";
import { wrap } from "../output/text.ts";
import { changeLines, hazardsText, type ShownChange, summaryText } from "./changes.ts";
import { documentLines } from "./documents.ts";
import { approvalText, blockerFaults, paragraphs, warningLines } from "./plan.ts";

const tenantCount = (count: number) => formatCount(count, "tenant");

const isWaiting = ({ status, changes }: FleetGroup) => status !== "blocked" && changes.some(({ deferred }) => deferred);

/** What a rollout would do: it skips a tenant that is blocked, or that waits for something. */
export function changesAhead({ groups, documents }: FleetPlan): Pick<ShownChange, "address" | "hazards">[] {
  const goesAhead = (group: FleetGroup) => group.status !== "blocked" && !isWaiting(group);
  const skipped = new Set(groups.flatMap((group) => (goesAhead(group) ? [] : group.tenants)));
  const saved = documents?.filter(({ tenant = "" }) => !skipped.has(tenant));
  return [...byPath(saved), ...groups.filter(goesAhead).flatMap(({ changes }) => changes)];
}

export function fleetTitle({ tenants, where, ref, documents, mode, at }: FleetPlan, style: Style): string {
  return (
    style.bold(`Fleet plan ${mode ? "to recover" : "for"} ${tenantCount(tenants.total)}`) +
    (at ? style.dim(` as of ${at}`) : "") +
    (documents && ref ? style.dim(` at ${ref}`) : "") +
    (where ? style.dim(` (where ${shortWhere(where)})`) : "")
  );
}

export function fleetBody(plan: FleetPlan, style: Style): string[] {
  const { groups, warnings, newTenants = [] } = plan;
  const plans = pickKeys(plan.plans, (slug) => !newTenants.includes(slug));
  const undialled = new Set(plan.documents?.flatMap(({ deferred, tenant = "" }) => (deferred ? tenant : [])));
  return paragraphs([
    documentLines(plan, style),
    ...groups.map((group) => groupLines(group, plans, undialled, style)),
    warningLines(warnings, style),
  ]);
}

function groupLines(group: FleetGroup, plans: FleetPlan["plans"], undialled: ReadonlySet<string>, style: Style) {
  const { tenants, status, changes, blockers } = group;
  const unseen = tenants.filter((slug) => undialled.has(slug));
  const notes =
    unseen.length > 0
      ? [style.yellow(`Not compared with the servers of ${listSome(unseen, 8)}, so applying may find more.`)]
      : [];
  const outcome =
    status === "blocked"
      ? style.red("blocked")
      : changes.length > 0
        ? formatCount(changes.length, "change")
        : "no changes";
  const head = `${style.bold(`${tenantCount(tenants.length)}: ${outcome}`)}  ${style.dim(listSome(tenants, 8))}`;
  if (changes.length + blockers.length === 0) return [head, ...notes.map((line) => `  ${line}`)];
  const inner = { ...style, width: style.width - 2 };
  const [first = ""] = tenants;
  const hazards = tenants.length > 1 && hazardsText(changes);
  const lines = [
    ...blockerFaults(blockers).flatMap(({ detail }) =>
      wrap(detail, inner.width - 2).map((line, index) => style.red(`${index === 0 ? "✗" : " "} ${line}`)),
    ),
    ...notes,
    ...(group.abridged ? [style.yellow("The fields differ by tenant, and only each one's own plan shows them.")] : []),
    // What lies behind a connection that was not dialled waits for nothing.
    ...changes.flatMap((change) =>
      changeLines(unseen.length > 0 ? { ...change, deferred: false } : change, inner, [], tenants.length),
    ),
    ...(hazards ? [style.red(`Over these ${tenantCount(tenants.length)}: ${hazards}.`)] : []),
    ...(plans[first] ? [style.dim(`The plan of ${first}: headgate plans show ${plans[first]}`)] : []),
  ];
  return [head, ...lines.map((line) => `  ${line}`)];
}

export function fleetVerdict(plan: FleetPlan, style: Style): string[] {
  const { ready, blocked, total } = plan.tenants;
  const hazards = hazardsText(changesAhead(plan));
  const waiting = plan.groups.filter(isWaiting).flatMap(({ tenants }) => tenants);
  const [changed, orphans] = [plan.documents?.length ?? 0, plan.orphans?.length ?? 0];
  const undialled = plan.documents?.filter(({ deferred }) => deferred).length ?? 0;
  return [
    total === 0 && style.yellow("No tenant matches."),
    ready > 0 && `${style.bold("Plan:")} ${summaryText(plan.summary, style)}.`,
    changed > 0 && `${style.bold("Documents:")} ${formatCount(changed)} to change.`,
    total > 0 && ready + blocked + changed === 0 && style.green(style.bold("No changes.")),
    orphans > 0 && style.yellow(`${formatCount(orphans, "stored document")} with no file, left as is.`),
    undialled > 0 &&
      style.yellow(`${formatCount(undialled, "changed connection")} not dialled: applying checks what lies behind.`),
    total > 0 &&
      !plan.documents &&
      (plan.draft?.blueprints || plan.draft?.settings) !== undefined &&
      "This covers only what the draft changes. For drift and saved edits that wait, plan with no draft.",
    hazards && style.red(style.bold(`Needs care: ${hazards}.`)),
    blocked > 0 && style.red(style.bold(`Blocked for ${tenantCount(blocked)}, which a rollout skips.`)),
    waiting.length > 0 &&
      undialled === 0 &&
      style.yellow(`Not there yet for ${tenantCount(waiting.length)}, which a rollout skips.`),
    plan.status === "stale" &&
      style.yellow(
        `Out of date. A document that it drafts has been saved${plan.documents ? ", or the folder applied," : ""} since.`,
      ),
    plan.status === "applied" && `Applied already, by rollout ${plan.rolloutId}.`,
    approvalText(plan.approval, plan.unapproved),
  ].filter((line) => typeof line === "string");
}

export function fleetView(plan: FleetPlan, style: Style): string[] {
  return [fleetTitle(plan, style), "", ...fleetBody(plan, style), ...fleetVerdict(plan, style)];
}

export function rolloutProgress(rollout: Rollout | RolloutProgress): Progress {
  const { progress } = rollout;
  const count = `${formatCount(progress.done)}/${tenantCount(progress.total)}`;
  const wave = "wave" in rollout && rollout.wave.total > 1 && rollout.wave;
  return { ...progress, label: wave ? `${count}, wave ${wave.current} of ${wave.total}` : count };
}

/** A line for each status and reason, so that a thousand tenants fit on a screen. */
export function rolloutView({ id, status, tenants, reasons, ahead }: Rollout, style: Style): string[] {
  const groups = new Map<string, { status: string; reason: string; slugs: string[] }>();
  for (const [slug, status] of Object.entries(tenants)) {
    const reason = Object.hasOwn(reasons, slug) ? (reasons[slug] ?? "") : "";
    const group = groups.get(`${status} ${reason}`) ?? { status, reason, slugs: [] };
    group.slugs.push(slug);
    groups.set(`${status} ${reason}`, group);
  }
  const rows = [...groups.values()].map(({ status, reason, slugs }) => [
    statusText(status, style),
    tenantCount(slugs.length),
    listSome(slugs, 8) + (reason && `: ${reason}`),
  ]);
  const unsaved = ahead.length > 0 ? [`The draft is in use by ${tenantCount(ahead.length)}, and is not saved.`] : [];
  return [...align(rows), ...unsaved, `${style.bold("Rollout")} ${style.dim(id)}: ${statusText(status, style)}`];
}

export const advisedCommands = ({ advisesAgain, fleetPlanId }: Rollout) =>
  advisesAgain ? [`headgate fleet again ${fleetPlanId}`] : [];

export const advisedRolloutView = (rollout: Rollout, style: Style) => [
  ...rolloutView(rollout, style),
  ...(rollout.advice ? [rollout.advice] : []),
  ...advisedCommands(rollout).map((command) => `  ${style.cyan(command)}`),
];
