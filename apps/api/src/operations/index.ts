import { metricsRoutes } from "../metrics/index.ts";
import type { Engine, Feature } from "../state/index.ts";
import { createWebhooks } from "../webhooks/index.ts";
import { retain } from "./retention.ts";

/** What keeps an installation running: webhooks, metrics and retention. */
export function createOperations(engine: Engine): Feature {
  const webhooks = createWebhooks(engine);
  let retaining: Promise<void> | undefined;
  return {
    routes(api) {
      webhooks.routes?.(api);
      metricsRoutes(api, engine);
    },
    async start() {
      await webhooks.start?.();
      retaining = retain(engine.platform);
    },
    async stop() {
      await Promise.all([webhooks.stop?.(), retaining]);
    },
  };
}
