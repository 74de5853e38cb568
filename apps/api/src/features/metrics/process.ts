import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Api } from "../../http/index.ts";
import { VERSION } from "../../platform/index.ts";
import type { Services } from "../../state/index.ts";

/** What this replica alone knows. */
export function processMetrics(api: Api, { pool }: Services): Registry {
  const register = new Registry();
  const registers = [register];
  // Sampling every 10 ms, the default, would be most of what an idle process does.
  collectDefaultMetrics({ register, eventLoopMonitoringPrecision: 100 });
  new Gauge({ name: "headgate_build_info", help: "The release.", labelNames: ["version"], registers }).set(
    { version: VERSION },
    1,
  );
  const connections: Gauge = new Gauge({
    name: "headgate_nats_connections",
    help: "Connections to NATS that this replica has open or is dialling.",
    registers,
    collect: () => connections.set(pool.connections),
  });
  const requests = new Histogram({
    name: "headgate_http_request_duration_seconds",
    help: "Requests to the API. One that waits for a run takes as long as the run.",
    labelNames: ["method", "route", "status"],
    buckets: [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60],
    registers,
  });
  // The route's pattern, not the path, so that callers cannot make new series.
  api.addHook("onResponse", async ({ method, routeOptions }, { statusCode, elapsedTime }) => {
    requests.observe({ method, route: routeOptions.url ?? "", status: statusCode }, elapsedTime / 1000);
  });
  return register;
}
