import { hasEnded, type RolloutProgress, type RolloutTenantStatus, type RunStatus } from "@headgate/shared";
import { LRUCache } from "lru-cache";
import { parseStored, type Tx } from "../platform/index.ts";
import type { RolloutOptions } from "./rollout-start.ts";
import { type RolloutRow, rolloutHead, standingOf, tenantStatusOf } from "./rollout-view.ts";

/** Counting the runs of more tenants than this at each look would slow the rollout down. */
const MOST_COUNTED_AFRESH = 2000;
const KEPT_MS_PER_TENANT = 0.1;

type RunCount = { status: RunStatus; count: number };
type TenantCount = [RolloutTenantStatus, number];

/** Cache. Key: a large rollout with its status and wave, for two seconds at 20,000 tenants. */
const recent = new LRUCache<string, RolloutProgress>({ max: 16, ttl: 1 });

/** Cheap enough to ask for every second, also of a large fleet. */
export async function rolloutProgress(tx: Tx, row: RolloutRow): Promise<RolloutProgress> {
  const key = `${row.id} ${row.status} ${row.wave}`;
  const known = recent.get(key);
  if (known) return known;
  const counted = await count(tx, row);
  const total = Object.values(counted.tenants).reduce((sum, count) => sum + count, 0);
  if (total > MOST_COUNTED_AFRESH) recent.set(key, counted, { ttl: Math.ceil(total * KEPT_MS_PER_TENANT) });
  return counted;
}

async function count(tx: Tx, row: RolloutRow): Promise<RolloutProgress> {
  const options = parseStored<RolloutOptions>("rollout", row.options);
  const { waves } = options;
  const counts = await runCounts(tx, row, waves);
  const total = waves.reduce((sum, wave) => sum + wave.length, 0);
  const done = counts.reduce((sum, { status, count }) => sum + (hasEnded(status) ? count : 0), 0);
  return {
    ...rolloutHead(row),
    wave: { current: Math.min(row.wave + 1, waves.length), total: waves.length },
    runs: Object.fromEntries(counts.map(({ status, count }) => [status, count])),
    tenants: sumUp(row.endedAt ? await tenantsAtEnd(tx, row, options) : tenantsSoFar(options, counts, total)),
    progress: { done: Math.min(done, total), total },
  };
}

/** A tenant's plan may have been applied `alone`. Its run is the rollout's only if the tenant is in a wave. */
async function runCounts(tx: Tx, { fleetPlanId }: RolloutRow, waves: string[][]): Promise<RunCount[]> {
  const rows = await tx.$queryRaw<(RunCount & { alone: string[] | null })[]>`
    SELECT runs.status, count(runs.rollout_id)::int,
      array_agg((SELECT slug FROM tenants WHERE id = runs.tenant_id)) FILTER (WHERE runs.rollout_id IS NULL) AS alone
    FROM plans JOIN runs ON runs.id = plans.run_id WHERE plans.fleet_plan_id = ${fleetPlanId}::uuid GROUP BY runs.status`;
  const inWaves = new Set(rows.some(({ alone }) => alone) ? waves.flat() : []);
  return rows
    .map(({ status, count, alone }) => ({
      status,
      count: count + (alone?.filter((slug) => inWaves.has(slug)).length ?? 0),
    }))
    .filter(({ count }) => count > 0);
}

/** From the counts of runs, which spares reading each tenant while the rollout is busy. */
function tenantsSoFar({ skipped, untouched }: RolloutOptions, runs: RunCount[], inWaves: number): TenantCount[] {
  return [
    ...runs.map(({ status, count }): TenantCount => [tenantStatusOf(status), count]),
    ["queued", runs.reduce((left, { count }) => left - count, inWaves)],
    ["skipped", Object.keys(skipped).length],
    ["succeeded", untouched.length],
  ];
}

/** By now a tenant may be gone with its run, and must not count as unreached. */
async function tenantsAtEnd(tx: Tx, row: RolloutRow, options: RolloutOptions): Promise<TenantCount[]> {
  return [...(await standingOf(tx, row, options)).tenants.values()].map((status) => [status, 1]);
}

function sumUp(counts: TenantCount[]): RolloutProgress["tenants"] {
  const sums: RolloutProgress["tenants"] = {};
  for (const [status, count] of counts) if (count > 0) sums[status] = (sums[status] ?? 0) + count;
  return sums;
}
