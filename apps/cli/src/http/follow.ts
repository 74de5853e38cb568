import { setTimeout as sleep } from "node:timers/promises";
import { ApiError } from "@headgate/client";
import { Failure } from "../failure.ts";
import { report } from "../output/print.ts";
import { type Progress, ProgressBar } from "../output/progress.ts";
import { isCutOff } from "./client.ts";

const LONGEST_OUTAGE_MS = 5 * 60_000;
const PAUSE_MS = 500;
const ANSWER_WITHIN_MS = 60_000;

/** A request that answers within about `wait` seconds, and that does no harm if it is sent twice. */
type Poll<T> = (wait: number, signal: AbortSignal) => Promise<T>;

/** Something that the server works on: a run, a fleet plan, a rollout or a snapshot. */
export interface Work<T> {
  first: Poll<T>;
  next(latest: T): Poll<T>;
  hasEnded(latest: T): boolean;
  progress(latest: T): Progress;
  /** The commands that pick it up again. */
  resume(latest: T | undefined): string[];
  /** The caller listens for them itself. Otherwise an interrupt leaves the work going. */
  handlesInterrupts?: boolean;
}

/** Follows work to its end with short requests, which outlast a proxy's time limit and a restart of Headgate. */
export async function follow<T>(work: Work<T>): Promise<T> {
  const bar = new ProgressBar();
  let latest: T | undefined;
  let answeredAt = Date.now();
  const leave = (code: string, detail: string) => new Failure(code, detail, { next: work.resume(latest) });
  const interrupt = () => {
    bar.clear();
    report(leave("interrupted", "Stopped watching. What was started goes on in Headgate."));
    process.exit(1);
  };
  if (!work.handlesInterrupts) process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    while (true) {
      const poll = latest ? work.next(latest) : work.first;
      const began = Date.now();
      try {
        latest = await poll(bar.live ? 0.5 : 2, AbortSignal.timeout(ANSWER_WITHIN_MS));
        if (work.hasEnded(latest)) return latest;
        answeredAt = Date.now();
        bar.update(work.progress(latest));
      } catch (error) {
        if (!isPassing(error)) throw error;
        if (Date.now() - answeredAt > LONGEST_OUTAGE_MS) {
          throw leave("unreachable", "Headgate has not answered for five minutes, so the outcome is not known.");
        }
        const known = latest ? work.progress(latest) : { done: 0, total: 0, label: "starting" };
        bar.update({ ...known, cause: "Headgate does not answer. Trying again for up to five minutes." });
      }
      await sleep(Math.max(0, began + PAUSE_MS - Date.now()));
    }
  } finally {
    bar.clear();
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}

function isPassing(error: unknown): boolean {
  if (error instanceof ApiError) return [429, 502, 503, 504].includes(error.status);
  return isCutOff(error) || (error instanceof Failure && error.code === "unreachable");
}

/** Work that ended badly comes inside a 409. This gives it back like any other. */
export async function orFailed<T>(member: string, call: Promise<{ data?: unknown }>): Promise<T> {
  try {
    return (await call).data as T;
  } catch (error) {
    if (error instanceof ApiError && error.problem[member]) return error.problem[member] as T;
    throw error;
  }
}
