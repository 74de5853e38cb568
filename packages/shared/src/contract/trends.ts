// What the console and the command share about samples and usage. Apart from the schemas, so that neither loads zod.
import type { Forecast } from "./health.ts";

/** A sentence in parts, with `when` in the middle. */
export function forecastText<When>({ limit, refuses }: Forecast, when: When) {
  const then = refuses ? "refuses new messages" : "discards its oldest messages";
  return [`At this rate it reaches its ${limit} `, when, `, and then ${then}.`] as const;
}

/** `since` and `until` for a month such as 2030-01. */
export function daysOfMonth(month: string): { since: string; until: string } {
  const end = new Date(`${month}-01`);
  end.setUTCMonth(end.getUTCMonth() + 1);
  return { since: `${month}-01`, until: end.toISOString().slice(0, 10) };
}
