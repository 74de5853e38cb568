import { keepAccessCurrent } from "../../access/index.ts";
import type { Engine, Feature } from "../../state/index.ts";
import { metricsRoutes } from "../metrics/index.ts";
import { createWebhooks } from "../webhooks/index.ts";
import { retain } from "./retention.ts";

export { standbyRoutes } from "./standby.ts";

/** What keeps an installation running: webhooks, metrics, retention and the end of access. */
export function createOperations(engine: Engine): Feature {
  const webhooks = createWebhooks(engine);
  let upkeep: Promise<unknown> | undefined;
  return {
    routes(api) {
      webhooks.routes?.(api);
      metricsRoutes(api, engine);
    },
    async start() {
      await webhooks.start?.();
      upkeep = Promise.all([retain(engine.platform), keepAccessCurrent(engine.platform)]);
    },
    async stop() {
      await Promise.all([webhooks.stop?.(), upkeep]);
    },
  };
}
