import type { RemoveSlug } from "../documents/tenants/index.ts";
import { milliseconds, setting } from "../platform/index.ts";
import type { RunWorker } from "../runs/index.ts";
import type { Feature, Services } from "../state/index.ts";
import { DriftChecks } from "./checks.ts";
import { complianceRoutes } from "./compliance.ts";
import { driftRoutes } from "./drift-routes.ts";
import { healthRoutes } from "./health/routes.ts";
import { sampleRoutes } from "./health/sample-routes.ts";
import { silenceRoutes } from "./health/silence-routes.ts";
import { usageRoutes } from "./health/usage-routes.ts";
import { partSize } from "./part-size.ts";
import { fleetPlanRoutes } from "./plan-routes.ts";
import { fleetPlanTenantRoutes } from "./plan-tenant-routes.ts";
import { PlanningWorker } from "./planning/worker.ts";
import { reachRoutes } from "./reach.ts";
import { rolloutRoutes } from "./rollout-routes.ts";
import { RolloutWorker } from "./rollout-worker.ts";
import { scheduleChecks } from "./schedule.ts";
import { statusRoutes } from "./status.ts";
import { versionRoutes } from "./version-routes.ts";

export { planFleetAgain } from "./again.ts";
export { settingsOf } from "./folder/connections.ts";
export { countFindings } from "./health/findings.ts";
export type { FleetPlanBody } from "./plan.ts";
export { findFleetPlan, fleetPlanView } from "./plan-view.ts";
export { afterPlanning, answerWithPlan, plannedOrPlanning, requireWhole } from "./planning/answer.ts";

const DRIFT_INTERVAL_MS = 15 * 60_000;

export function createFleet(services: Services, runs: RunWorker, removeSlug: RemoveSlug): Feature {
  const intervalMs =
    setting("HEADGATE_DRIFT_INTERVAL", (text) => (text === "0" ? 0 : milliseconds(text))) ?? DRIFT_INTERVAL_MS;
  // A wrong value stops the start, and not the first plan.
  partSize();
  const checks = new DriftChecks(services.inBackground(), intervalMs);
  const rollouts = new RolloutWorker(services, runs, removeSlug);

  return {
    routes(api) {
      statusRoutes(api, services, checks);
      healthRoutes(api, services, checks);
      silenceRoutes(api, services);
      sampleRoutes(api, services, checks);
      usageRoutes(api, services, checks);
      reachRoutes(api, services);
      complianceRoutes(api, services);
      versionRoutes(api, services);
      driftRoutes(api, services);
      fleetPlanRoutes(api, services);
      fleetPlanTenantRoutes(api, services);
      rolloutRoutes(api, services, rollouts);
    },
    async start() {
      await new PlanningWorker(services.inBackground()).start();
      await rollouts.start();
      if (intervalMs > 0) scheduleChecks(services, checks, runs, intervalMs);
    },
  };
}
