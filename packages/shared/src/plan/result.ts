import { ACTIONS, type Blocker, type Change, type Summary, type Warning } from "../contract/index.ts";
import type { Step } from "./order/step.ts";

export interface PlanResult {
  summary: Summary;
  changes: Change[];
  blockers: Blocker[];
  warnings: Warning[];
  steps: Step[];
}

export function emptySummary(): Summary {
  return Object.fromEntries([...ACTIONS, "unchanged"].map((action) => [action, 0])) as Summary;
}
