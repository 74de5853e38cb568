import { repeat } from "../../platform/repeat.ts";
import type { Engine, Feature } from "../../state/index.ts";
import { Deliveries } from "./deliveries.ts";
import { relay } from "./relay.ts";
import { deliveryRoutes, webhookRoutes } from "./routes.ts";

export function createWebhooks(engine: Engine): Feature {
  const { platform } = engine;
  const deliveries = new Deliveries(engine);
  let relaying: Promise<void> | undefined;
  return {
    routes(api) {
      webhookRoutes(api, engine);
      deliveryRoutes(api, engine, deliveries);
    },
    async start() {
      await deliveries.start();
      const schedule = { pauseMs: 500, failure: "Could not queue webhook deliveries" };
      relaying = repeat(platform, schedule, () => relay(platform, deliveries));
    },
    stop: () => relaying,
  };
}
