import {
  type ApplyRequest,
  HAZARD_CODES,
  type Issue,
  nearest,
  type PlanRequest,
  quote,
  readValue,
} from "@headgate/shared";
import { invalid } from "../http/index.ts";

const DEFAULT_TIMEOUT_MS = 10 * 60_000;
const LONGEST_TIMEOUT_MS = 60 * 60_000;

/** How a run was asked for. It is stored with the run. */
export interface RunOptions {
  acknowledge: string[];
  timeoutMs: number;
  snapshot: boolean;
  /** For a one-call apply: what to plan when the tenant's turn comes. */
  request?: PlanRequest;
}

/** Throws 422. */
export function optionsOf({ acknowledge = [], timeout, snapshot = true }: ApplyRequest): RunOptions {
  const issues: Issue[] = [];
  const report = (pointer: string, detail: string) => issues.push({ pointer, detail });
  const nanoseconds =
    timeout === undefined ? undefined : readValue({ type: "duration" }, timeout, "/timeout", { report });
  const timeoutMs = nanoseconds === undefined ? DEFAULT_TIMEOUT_MS : Number(nanoseconds) / 1e6;
  if (timeoutMs > LONGEST_TIMEOUT_MS) report("/timeout", "A run waits for at most 1h.");
  if (issues.length > 0) throw invalid(issues);
  return { acknowledge, timeoutMs, snapshot };
}

/** A hint for acknowledgements that can never match, which are otherwise ignored. */
export function misspeltCodes(acknowledge: readonly string[]): string {
  const unknown = acknowledge
    .map((text) => text.split(":")[0] ?? "")
    .find((code) => !HAZARD_CODES.some((known) => known === code));
  return unknown === undefined
    ? ""
    : ` There is no hazard ${quote(unknown)}; the nearest is ${nearest(unknown, HAZARD_CODES)}.`;
}
