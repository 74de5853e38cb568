import { keepAccessCurrent } from "../../access/index.ts";
import type { Feature, Services } from "../../state/index.ts";
import { metricsRoutes } from "../metrics/index.ts";
import { retain } from "./retention.ts";

export { standbyRoutes } from "./standby.ts";

/** What keeps an installation running: metrics, retention and the end of access. */
export function createUpkeep(services: Services): Feature {
  let upkeep: Promise<unknown> | undefined;
  return {
    routes: (api) => metricsRoutes(api, services),
    async start() {
      upkeep = Promise.all([retain(services.platform), keepAccessCurrent(services.platform)]);
    },
    async stop() {
      await upkeep;
    },
  };
}
