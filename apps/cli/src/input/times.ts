import { InvalidArgumentError } from "commander";

const CLOCK = /^(?:(\d{4}-\d\d-\d\d)[T ])?(\d\d?):(\d\d)(?::(\d\d))?$/;

/** A time with no zone is this machine's, and one with no day is today's. Anything else is for the server to read. */
export function timeArgument(text: string): string {
  const [, day, hours, minutes, seconds = "0"] = CLOCK.exec(text.trim()) ?? [];
  if (hours === undefined) return text;
  const time = day ? new Date(`${day}T00:00:00`) : new Date();
  const isRealDay = !day || time.getDate() === Number(day.slice(8));
  if (!isRealDay || Number(hours) > 23 || Number(minutes) > 59 || Number(seconds) > 59)
    throw new InvalidArgumentError("There is no such time. Write it like 09:00, or 2027-01-31T09:00:00Z.");
  time.setHours(Number(hours), Number(minutes), Number(seconds), 0);
  return time.toISOString();
}
