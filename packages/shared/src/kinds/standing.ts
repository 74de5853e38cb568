// How far a step has got, in the words of a run that cannot go on with it.
import type { Step } from "../plan/index.ts";
import { lastingWrites, trims } from "./operations.ts";
import { isParked } from "./stream/intake.ts";

export const UNKNOWN = "Sent, outcome unknown.";
export const HALF_REPLACED = "It has been deleted, and is not yet made again.";
export const STAYS_CLOSED = "It has been made, and stays closed to publishers until it is applied again.";

const IN_PART = "A part of its change has been made.";

/**
 * What stands after `done` of the step's writes. Empty if none has changed its object, or all have.
 * `isUndone`: the last of them has been given its `undo`, which brings no trimmed message back.
 */
export function standingAfter(step: Step, done: number, isUndone = false): string {
  const lasting = lastingWrites(step);
  const standing = isUndone && !trims(step.writes[done - 1]) ? done - 1 : done;
  const made = lasting.filter((write) => step.writes.indexOf(write) < standing);
  const last = made.at(-1);
  if (!last || made.length === lasting.length) return "";
  if (last.op === "delete") return HALF_REPLACED;
  if (trims(last) && last.undo?.max_age && !isUndone)
    return `${IN_PART} It has no max_age, so nothing expires until it is applied again.`;
  return last.op === "create" && isParked(last.body) ? STAYS_CLOSED : IN_PART;
}
