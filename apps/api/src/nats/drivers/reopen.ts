import { isNamesake, type Step, standingAfter, trims, type Write } from "@headgate/shared";
import { isNotFound } from "../read.ts";
import type { PatientLine } from "./driver.ts";
import { untilTrimmed } from "./trim.ts";
import { hasLanded } from "./verify.ts";

/** The writes that have closed a stream, or may have. One that is open again may have other subjects by now. */
export function stillClosed({ writes }: Step, done: number): Write<"close">[] {
  const opened = writes.slice(0, done).filter(({ op }) => op === "open");
  const closes = writes.slice(0, done + 1).filter((write) => write.op === "close");
  return closes.filter((close) => !opened.some((open) => isNamesake(open, close)));
}

/** Lets publishers back into the streams that a failed step has closed. Gives what then stands. */
export async function reopen(step: Step, done: number, line: PatientLine): Promise<string> {
  // A trim that got no answer may still be under way.
  const last = step.writes[done];
  const isTrimmed = trims(last) && hasLanded(step, last, await line.read(last));
  if (isTrimmed) await untilTrimmed(() => line.read(last));
  for (const write of stillClosed(step, done)) {
    await line.send({ ...write, op: "open" }).catch((error) => {
      if (!isNotFound(error) && error.code !== "pending") throw error;
    });
  }
  return standingAfter(step, isTrimmed ? done + 1 : done);
}
