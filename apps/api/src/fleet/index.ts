import type { Api } from "../http/index.ts";
import { milliseconds, setting } from "../platform/index.ts";
import type { Engine, Feature } from "../state/index.ts";
import { Checks } from "./checks.ts";
import { reachRoutes } from "./reach.ts";
import { statusRoutes } from "./status.ts";

export function createFleet(engine: Engine): Feature {
  const checks = new Checks(engine, setting("HEADGATE_DRIFT_INTERVAL", milliseconds) ?? 15 * 60_000);
  return {
    routes(api: Api) {
      statusRoutes(api, engine, checks);
      reachRoutes(api, engine);
    },
  };
}
