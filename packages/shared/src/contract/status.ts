// Apart from the schemas, so that the console can use these without loading zod.
import type { PlanStatus, RunStatus } from "./plan.ts";
import type { RunStep } from "./run.ts";

export function hasEnded(status: RunStatus): boolean {
  return status !== "queued" && status !== "running" && status !== "waiting";
}

/** Making a consumer again may stop publishers too, and moves no stream. */
export const wasMigrated = ({ action, address, interruptedMs }: RunStep) =>
  action === "replace" && interruptedMs !== undefined && !address.startsWith("consumer/");

/** A plan whose run has not succeeded reads as that run does. */
export function shownStatus<Status extends string = PlanStatus>({
  status,
  runStatus,
}: {
  status: Status;
  runStatus?: RunStatus | null;
}) {
  return status === "applied" && runStatus && runStatus !== "succeeded" ? runStatus : status;
}
