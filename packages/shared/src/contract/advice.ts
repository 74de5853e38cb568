import type { FleetPlan } from "./fleet.ts";

/** For a fleet plan whose document someone has saved since. The same draft would be refused, as it overwrites that. */
export function adviceAfterSave({ documents }: Pick<FleetPlan, "documents">): string {
  return documents ? "Plan the folder again." : "Make the change in what is saved now, and plan that.";
}
