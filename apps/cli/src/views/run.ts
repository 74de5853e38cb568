import { type Run, type RunStep, type Transfer, wasMigrated } from "@headgate/shared/contract";
import { approximateSize, formatCount } from "@headgate/shared/values";
import type { Progress } from "../output/progress.ts";
import { type Style, statusText } from "../output/style.ts";
import { align, facts } from "../output/table.ts";
import { shortTime } from "../output/text.ts";

export function transferProgress({ activity, bytes, total }: Transfer, address: string): Progress {
  return {
    done: bytes,
    total,
    label: `${activity} ${address}: ${approximateSize(bytes)} of ${approximateSize(total)}`,
  };
}

export function runProgress({ status, steps, progress, waitsUntil }: Run): Progress {
  const count = `${formatCount(progress.done)}/${formatCount(progress.total)}`;
  const moving = steps.find((step) => step.transfer);
  if (moving?.transfer) {
    const transfer = transferProgress(moving.transfer, moving.address);
    return { ...transfer, label: `${count} ${transfer.label}` };
  }
  if (status === "queued") return { ...progress, label: "queued" };
  const step = steps.find((candidate) => candidate.status === status);
  const held =
    status === "running" && steps.find((candidate) => candidate.status === "waiting" && candidate.waitingFor);
  if (held && !step) return { ...progress, label: `${count} waiting`, cause: `${held.address}: ${held.waitingFor}` };
  if (status !== "waiting")
    return { ...progress, label: `${count} ${step ? `${step.action} ${step.address}` : status}` };
  const cause = `Waiting for ${step?.address}, until ${shortTime(waitsUntil)}. ${step?.waitingFor ?? ""}`.trim();
  return { ...progress, label: `${count} waiting`, cause };
}

function stepRows(steps: RunStep[], style: Style): string[] {
  return align(
    steps.map(({ status, action, address, error, waitingFor, interruptedMs, discarded }) => [
      statusText(status, style),
      action,
      address,
      [
        error?.detail ?? waitingFor,
        discarded !== undefined && `Discarded ${formatCount(discarded, "message")}.`,
        interruptedMs && `Publishers waited ${formatCount(interruptedMs)} ms.`,
      ]
        .filter(Boolean)
        .join(" "),
    ]),
  );
}

function undoLines({ steps, tenant, endedAt }: Run, style: Style): string[] {
  // A run that goes on may yet put its streams back by itself.
  if (!endedAt) return [];
  const saved = steps.filter((step) => step.snapshotId && !step.snapshotGone);
  // An account's step may take several snapshots, and none can be restored until the account stores again.
  const ended = steps.some(
    ({ address, action, snapshotId, status }) =>
      address.startsWith("account/") && status === "succeeded" && (action === "delete" || snapshotId),
  );
  if (ended && saved.length > 0)
    return [
      `To bring its streams back, apply an account with JetStream, then restore them: ${style.cyan(`headgate snapshots list --tenant ${tenant}`)}`,
    ];
  return saved.map((step) => {
    // A migration's snapshot does not take the stream back to where it was.
    const undo = wasMigrated(step)
      ? `Rewind ${step.address} to its snapshot, losing later messages,`
      : `Undo ${step.address}`;
    const lead = step.action === "create" ? `Bring back what ${step.address} drains` : undo;
    return `${lead} with: ${style.cyan(`headgate snapshots restore ${step.snapshotId}`)}`;
  });
}

/** After an apply, whose plan has just listed the steps: only those that need a word. */
export function outcomeView(run: Run, style: Style): string[] {
  const succeeded = run.steps.filter((step) => step.status === "succeeded").length;
  const count = succeeded === run.steps.length ? "" : `${formatCount(succeeded)} of `;
  const unknown = run.steps.filter((step) => step.status === "unknown").length;
  const open = unknown > 0 ? ` The outcome of ${formatCount(unknown)} more is unknown until the server is back.` : "";
  const applied = `Applied ${count}${formatCount(run.steps.length, "change")} to ${run.tenant}.${open}`;
  const headline = run.status === "succeeded" && run.steps.length === 0 ? "Saved. Nothing changed in NATS." : applied;
  const remarkable = run.steps.filter(
    (step) => step.status !== "succeeded" || step.interruptedMs || step.discarded !== undefined,
  );
  return [
    ...(succeeded > 0 || run.status !== "stale" ? stepRows(remarkable, style) : []),
    `${run.status === "succeeded" ? style.green(style.bold(`✓ ${headline}`)) : style.bold(headline)} ${style.dim(`Run ${run.id}`)}`,
    ...undoLines(run, style),
  ];
}

export function runView(run: Run, style: Style): string[] {
  const { id, tenant, planId, author, ref } = run;
  const status = statusText(run.status, style);
  const times = { started: shortTime(run.startedAt, ""), ended: shortTime(run.endedAt, "") };
  return [
    ...facts({ run: id, tenant, status, error: run.error?.detail, plan: planId, author, ref, ...times }, style),
    ...(run.steps.length > 0 ? ["", ...stepRows(run.steps, style)] : []),
    ...undoLines(run, style),
  ];
}
