import { type Step, standingAfter } from "@headgate/shared";
import { isNotFound } from "../read.ts";
import type { PatientLine } from "./driver.ts";

/** Lets publishers back into the streams that a failed step has closed, or may have. Gives what then stands. */
export async function reopen(step: Step, done: number, line: PatientLine): Promise<string> {
  for (const write of step.writes.slice(0, done + 1)) {
    if (write.op !== "close") continue;
    await line.send({ ...write, op: "open" }).catch((error) => {
      if (!isNotFound(error) && error.code !== "pending") throw error;
    });
  }
  return standingAfter(step, done);
}
