import { hasEnded, RUN_STATUSES } from "@headgate/shared";
import { Histogram, Registry } from "prom-client";
import type { Db } from "../../platform/index.ts";

/** A run's end is committed a moment after the time that it carries, so each look reaches back this far. */
const OVERLAP_MS = 120_000;

/** Runs that have ended, on any replica, since this one started. Each scrape adds those that are new. */
export function endedRunMetrics(db: Db): Registry {
  const registry = new Registry();
  let since = new Date();
  let counted = new Set<string>();
  let looking = Promise.resolve();

  async function look() {
    const next = new Date(Math.max(since.getTime(), Date.now() - OVERLAP_MS));
    const runs = await db.run.findMany({
      where: { endedAt: { gte: since } },
      select: { id: true, status: true, createdAt: true, endedAt: true },
    });
    for (const { id, status, createdAt, endedAt } of runs) {
      if (!counted.has(id)) durations.observe({ status }, Math.max(0, Number(endedAt) - Number(createdAt)) / 1000);
    }
    [since, counted] = [next, new Set(runs.map(({ id }) => id))];
  }

  const durations = new Histogram({
    name: "headgate_run_duration_seconds",
    help: "Runs that have ended, from being queued.",
    labelNames: ["status"],
    buckets: [0.1, 0.5, 1, 5, 15, 60, 300, 900, 3600],
    registers: [registry],
    collect() {
      // Scrapes take turns, or two at once would both count a run.
      looking = looking.then(look, look);
      return looking;
    },
  });
  // A rate misses the first run of a series that has not been seen at zero.
  for (const status of RUN_STATUSES.filter(hasEnded)) durations.zero({ status });
  return registry;
}
