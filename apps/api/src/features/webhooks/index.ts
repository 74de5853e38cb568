import { repeat } from "../../platform/index.ts";
import type { Feature, Services } from "../../state/index.ts";
import { Deliveries } from "./deliveries.ts";
import { relay } from "./relay.ts";
import { deliveryRoutes, webhookRoutes } from "./routes.ts";

export function createWebhooks(services: Services): Feature {
  const { platform } = services;
  const deliveries = new Deliveries(services);

  return {
    routes(api) {
      webhookRoutes(api, services);
      deliveryRoutes(api, services, deliveries);
    },
    async start() {
      await deliveries.start();
      const onlyIf = "EXISTS (SELECT FROM webhook_outbox)";
      repeat(platform, { pauseMs: 500, onlyIf, failure: "Could not queue webhook deliveries" }, () =>
        relay(platform, deliveries),
      );
    },
  };
}
