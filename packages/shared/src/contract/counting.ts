// How the command and the console word a plan's counts.

import { formatCount } from "../values/index.ts";
import type { Action, Hazard } from "./plan.ts";

/** "2 to create", or "1 message to delete". */
export function countedAction(action: Action, count: number): string {
  const [verb, noun] = action.split("-");
  return `${formatCount(count, noun)} to ${verb}`;
}

/** "up to 90 messages", as exact as the least exact of the counts; undefined if those with the code count none. */
export function countedHazards(hazards: readonly Hazard[], code: Hazard["code"]): string | undefined {
  const counting = hazards.filter((hazard) => hazard.code === code && hazard.messages);
  if (counting.length === 0) return undefined;
  const has = (accuracy: Hazard["accuracy"]) => counting.some((hazard) => hazard.accuracy === accuracy);
  const total = counting.reduce((sum, { messages = 0 }) => sum + messages, 0);
  return `${has("estimate") ? "about " : has("at-most") ? "up to " : ""}${formatCount(total, "message")}`;
}
