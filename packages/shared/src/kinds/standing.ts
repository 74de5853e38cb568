// How far a step has got, in the words of a run that cannot go on with it.
import type { Step } from "../plan/index.ts";
import { lastingWrites } from "./operations.ts";
import { isParked } from "./stream/intake.ts";

export const UNKNOWN = "Sent, outcome unknown.";
export const HALF_REPLACED = "It has been deleted, and is not yet made again.";
export const STAYS_CLOSED = "It has been made, and stays closed to publishers until it is applied again.";

/** What stands after `done` of the step's writes. Empty if none has changed its object, or all have. */
export function standingAfter(step: Step, done: number): string {
  const lasting = lastingWrites(step);
  const made = lasting.filter((write) => step.writes.indexOf(write) < done);
  const last = made.at(-1);
  if (!last || made.length === lasting.length) return "";
  if (last.op === "delete") return HALF_REPLACED;
  return last.op === "create" && isParked(last.body) ? STAYS_CLOSED : "A part of its change has been made.";
}
