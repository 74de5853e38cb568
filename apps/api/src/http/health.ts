import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyInstance } from "fastify";
import type { Platform } from "../platform/index.ts";
import { Problem } from "./problem.ts";

const DATABASE_DEADLINE_MS = 3000;

export function healthRoutes(app: FastifyInstance, { hasCurrentKey, stopping }: Platform): void {
  app.get("/healthz", { logLevel: "warn" }, async () => ({ status: "ok" }));

  app.get("/readyz", { logLevel: "warn" }, async () => {
    if (stopping.aborted) throw new Problem(503, "unavailable", "Headgate is stopping.");
    const current = await Promise.race([
      hasCurrentKey().catch(() => undefined),
      sleep(DATABASE_DEADLINE_MS, undefined, { ref: false }),
    ]);
    if (current === undefined) throw new Problem(503, "unavailable", "The database does not answer.");
    if (!current) throw new Problem(503, "unavailable", "The secret key was rotated. Restart with the new one.");
    return { status: "ok" };
  });
}
