import { Registry } from "prom-client";
import { z } from "zod";
import { type Api, routeGroup } from "../../http/index.ts";
import type { Services } from "../../state/index.ts";
import { processMetrics } from "./process.ts";
import { endedRunMetrics } from "./runs.ts";
import { installationMetrics, tenantMetrics } from "./stored.ts";

export function metricsRoutes(api: Api, services: Services): void {
  const { db } = services.platform;
  const counted = [processMetrics(api, services), endedRunMetrics(db)];

  routeGroup(api, "Operations").get("/metrics", {
    access: "viewer",
    operationId: "getMetrics",
    summary: "Read metrics in Prometheus's text format",
    description: "A caller who is limited to some tenants gets only those tenants' series.",
    response: { 200: { description: "The metrics.", content: { "text/plain": { schema: z.string() } } } },
    async handler({ actor }, reply) {
      const general = actor.tenants ? [] : [...counted, await installationMetrics(services)];
      const registry = Registry.merge([...general, await tenantMetrics(db, actor)]);
      return reply.type(registry.contentType).send(await registry.metrics());
    },
  });
}
