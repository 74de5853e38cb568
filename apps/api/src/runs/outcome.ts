import { type Failure, formatCount, HALF_REPLACED, listSome, type Step, withoutSnapshots } from "@headgate/shared";
import type { RunOptions } from "./options.ts";
import type { Progress } from "./progress.ts";
import { withSplit } from "./split.ts";

/** A plan's steps as this run carries them out. */
export function stepsOfRun(planned: Step[], progress: Progress, { snapshot }: RunOptions): Step[] {
  return planned.map((step, index) => progress.replanned.get(index) ?? (snapshot ? step : withoutSnapshots(step)));
}

/** What is gone matters most. After it comes a step that failed by itself. */
const urgencyOf = (error: Failure | undefined) =>
  error?.detail.includes(HALF_REPLACED) ? 2 : Number(error?.code !== "dependency");

/** The most urgent step that failed, or whose outcome is unknown, and how many more there are. */
export function failureOfRun(steps: Step[], progress: Progress): Failure | undefined {
  const [first, ...others] = [...progress.ended]
    .filter(([, { status }]) => status === "failed" || status === "unknown")
    .sort(([, a], [, b]) => urgencyOf(b.error) - urgencyOf(a.error));
  const error = first?.[1].error;
  if (!error) return undefined;
  const unknown = others.filter(([, { status }]) => status === "unknown").length;
  const failed = others.length - unknown;
  const more = [
    failed > 0 ? ` ${formatCount(failed, "other step")} failed too.` : "",
    unknown > 0 ? ` The outcome of ${formatCount(unknown, "other step")} is unknown.` : "",
  ];
  return withSplit(
    { ...error, detail: `${steps[first[0]]?.address}: ${error.detail}${more.join("")}` },
    steps,
    progress,
  );
}

/** A rollout shows a stale run's tenant as skipped, which must not pass for untouched. */
export function withChangesMade(error: Failure, steps: Step[], { ended }: Progress): Failure {
  const count = (some: Step[]) => some.reduce((sum, { changes }) => sum + changes.length, 0);
  const made = count(steps.filter((_, index) => ended.get(index)?.status === "succeeded"));
  if (made === 0) return error;
  return {
    ...error,
    detail: `${error.detail} The run had made ${formatCount(made)} of its ${formatCount(count(steps), "change")} by then.`,
  };
}

export function discardedIn(steps: Step[], { facts }: Progress): string | undefined {
  const losses = [...facts].flatMap(([index, { discarded }]) =>
    discarded ? `${formatCount(discarded, "message")} for ${steps[index]?.address}` : [],
  );
  return losses.length > 0 ? `Discarded ${listSome(losses, 20)}.` : undefined;
}
