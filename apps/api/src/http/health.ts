import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyInstance } from "fastify";
import type { Platform } from "../platform/index.ts";
import { Problem } from "./problem.ts";

const DATABASE_DEADLINE_MS = 3000;

export function healthRoutes(app: FastifyInstance, { db, stopping }: Platform): void {
  app.get("/healthz", { logLevel: "warn" }, async () => ({ status: "ok" }));

  app.get("/readyz", { logLevel: "warn" }, async () => {
    if (stopping.aborted) throw new Problem(503, "unavailable", "Headgate is stopping.");
    const answered = await Promise.race([
      db.$queryRaw`SELECT 1`.catch(() => undefined),
      sleep(DATABASE_DEADLINE_MS, undefined, { ref: false }),
    ]);
    if (!answered) throw new Problem(503, "unavailable", "The database does not answer.");
    return { status: "ok" };
  });
}
