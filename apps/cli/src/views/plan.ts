import { type Blocker, groupNotices, type Plan, type Warning } from "@headgate/shared/contract";
import { formatCount, listSome } from "@headgate/shared/values";
import type { Fault } from "../failure.ts";
import type { Style } from "../output/style.ts";
import { wrap } from "../output/text.ts";
import { changeLines, hazardsText, summaryText } from "./changes.ts";

export function planTitle({ tenant, mode, scope, only, copyTo, at }: Plan, style: Style): string {
  const limits = [
    copyTo && "an unmanaged copy of a snapshot",
    scope && `${scope.manifests.length === 1 ? "manifest" : "manifests"} ${listSome(scope.manifests)}`,
    at && `as of ${at}`,
    only && `only ${listSome(only)}`,
  ].filter(Boolean);
  const title = style.bold(`Plan ${mode === "apply" ? "for" : `to ${mode}`} ${tenant}`);
  return limits.length > 0 ? `${title} ${style.dim(`(${limits.join("; ")})`)}` : title;
}

/** The changes and warnings, in paragraphs. */
export function planBody({ changes, blockers, warnings }: Plan, style: Style): string[] {
  const codes = new Map<string | undefined, Set<string>>();
  for (const { address, code } of blockers) codes.set(address, (codes.get(address) ?? new Set()).add(code));
  return paragraphs([
    ...changes.map((change) => changeLines(change, style, [...(codes.get(change.address) ?? [])])),
    warningLines(warnings, style),
  ]);
}

export function warningLines(warnings: Warning[], style: Style): string[] {
  return groupNotices(warnings).flatMap((warning) =>
    wrap(noticeText(warning), style.width - 10).map(
      (line, index) => `${index === 0 ? style.yellow("warning:") : "        "} ${line}`,
    ),
  );
}

/** Each is followed by an empty line, unless it and the next are one line long. */
export function paragraphs(blocks: string[][]): string[] {
  const filled = blocks.filter((lines) => lines.length > 0);
  return filled.flatMap((lines, i) => (lines.length === 1 && filled[i + 1]?.length === 1 ? lines : [...lines, ""]));
}

export function planVerdict(plan: Plan, style: Style): string[] {
  const summary = summaryText(plan.summary, style);
  const hazards = hazardsText(plan.changes);
  const unchanged = plan.summary.unchanged > 0 ? ` ${formatCount(plan.summary.unchanged, "resource")} in sync.` : "";
  return [
    plan.changes.length > 0 && `${style.bold("Plan:")} ${summary}.`,
    plan.status === "empty" && style.green(style.bold("No changes.")) + unchanged,
    hazards && style.red(style.bold(`Needs care: ${hazards}.`)),
    plan.status === "blocked" && style.red(style.bold(`Blocked by ${formatCount(plan.blockers.length, "problem")}.`)),
    plan.status === "stale" && style.yellow(`Out of date. ${plan.staleReason ?? ""}`.trim()),
    plan.status === "applied" && `Applied already, by run ${plan.runId} (${plan.runStatus}).`,
    approvalText(plan.approval),
  ].filter((line) => typeof line === "string");
}

export function approvalText({ required, by, snapshot }: Plan["approval"], unapproved?: string[]): string | undefined {
  if (!required) return undefined;
  if (by) return `Approved by ${by}${snapshot === false ? ", also with no snapshot" : ""}.`;
  return `Needs a second person's approval${unapproved ? ` for ${listSome(unapproved)}` : ""}.`;
}

export function planView(plan: Plan, style: Style): string[] {
  return [planTitle(plan, style), "", ...planBody(plan, style), ...planVerdict(plan, style)];
}

function noticeText({ detail, addresses }: { detail: string; addresses: string[] }): string {
  const unnamed = addresses.filter((address) => !detail.includes(address));
  return unnamed.length > 0 ? `${listSome(unnamed, 3)}: ${detail}` : detail;
}

/** Each with its code. A detail that starts with its place loses that, since the fault has it. */
export function blockerFaults(blockers: Blocker[]): Fault[] {
  return groupNotices(blockers).map((group) => {
    const { code, document, pointer, line } = group;
    const place = `${document}, line ${line}`;
    const detail = noticeText(group).replace(`${place}: `, "").replace(`${place}, `, "");
    return { detail: `${code}: ${detail}`, document, pointer, line };
  });
}
