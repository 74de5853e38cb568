import type { Step, Write } from "../plan/index.ts";

/** What a write does to its object. It is all that a run needs to know of an operation. */
export type Effect = "saves" | "prepares" | "makes" | "changes" | "removes";

/** An operation without its line here does not compile. */
const EFFECTS: Record<Write["op"], Effect> = {
  snapshot: "saves",
  close: "prepares",
  open: "prepares",
  create: "makes",
  restore: "makes",
  update: "changes",
  pause: "changes",
  read: "changes",
  put: "changes",
  purge: "changes",
  drop: "changes",
  skip: "changes",
  reset: "changes",
  republish: "changes",
  delete: "removes",
  erase: "removes",
};

export const stopsIntake = (write: Write): write is Write<"update"> =>
  "stopsIntake" in write && write.stopsIntake === true;

export const trims = (write: Write | undefined): write is Write<"update"> & { trims: true } =>
  write !== undefined && "trims" in write;

/** Whether a write has that effect on its step's own object. */
export const does = (write: Write, effect: Effect) =>
  effect === (write.aside || stopsIntake(write) ? "prepares" : EFFECTS[write.op]);

/** The writes that change the step's own object for good. */
export const lastingWrites = ({ writes }: Step) =>
  writes.filter((write) => !does(write, "prepares") && !does(write, "saves"));

/** It stops a stream's intake, fills one from a snapshot, or has a stand-in hold messages. So it must be rolled back if it fails. */
export const movesData = (step: Pick<Step, "writes">) =>
  restores(step) || step.writes.some((write) => write.aside || stopsIntake(write));

/** Once a trimmed stream is open again, what is left of its step is an ordinary update. */
export const needsRollBack = (step: Step, done: number) =>
  movesData(step.writes.some(trims) ? { writes: step.writes.slice(done) } : step);

/** Its stream is closed, or nothing in it expires, while the write at `at` is outstanding. That write may itself have lifted `max_age`. */
export function isHeldForTrim({ writes }: Step, at: number, mayHaveLanded: boolean): boolean {
  const last = writes[at - 1];
  return trims(writes[at]) ? mayHaveLanded || last?.op === "close" : trims(last);
}

/** Its object is made from a snapshot. */
export const restores = ({ writes }: Pick<Step, "writes">) => writes.some(({ op }) => op === "restore");

/** So it has stopped no publisher, and is in no hurry. */
export const beginsWithRestore = ({ writes }: Step) => writes[0]?.op === "restore";

/** Its stream is copied while it takes messages. */
export const migratesOnline = ({ writes }: Step) => writes.some((write) => write.op === "restore" && write.follows);
