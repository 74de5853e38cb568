import {
  compareText,
  type Failure,
  type FleetPlan,
  inParts,
  parseJson,
  type Rollout,
  type RolloutStatus,
  type RolloutTenant,
  type RolloutTenantStatus,
  type RunStatus,
} from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { tenantsAhead } from "../documents/revisions/index.ts";
import { parseStored, type rows, type Tx } from "../platform/index.ts";
import type { Services } from "../state/index.ts";
import { finishedBy } from "./finished-by.ts";
import { doneBeforeCancel } from "./half-applied.ts";
import { adviceFor } from "./rollout-advice.ts";
import type { RolloutOptions } from "./rollout-start.ts";

export type RolloutRow = rows.Rollout;

export interface TenantRun {
  slug: string;
  tenantId: string;
  runId: string | null;
  status: RunStatus | null;
  error: string | null;
}

/** Tenants that are read at once while a page is filled. */
const SEARCHED = 1000;

/** Each tenant of a fleet plan, or `only` these, with its run if it has one yet. */
export function runsOf(tx: Tx, fleetPlanId: string, only?: string[]): Promise<TenantRun[]> {
  return tx.$queryRaw<TenantRun[]>`
    SELECT tenants.slug, tenants.id::text AS "tenantId", runs.id::text AS "runId", runs.status, runs.error
    FROM plans JOIN tenants ON tenants.id = plans.tenant_id LEFT JOIN runs ON runs.id = plans.run_id
    WHERE plans.fleet_plan_id = ${fleetPlanId}::uuid
      AND (${only === undefined} OR tenants.slug = ANY(${only ?? []}::text[])) ORDER BY tenants.slug`;
}

/** The same for some plans. It reads no others, whatever Postgres knows of the tables' sizes. */
export function runsOfPlans(tx: Tx, planIds: string[]): Promise<TenantRun[]> {
  return tx.$queryRaw<TenantRun[]>`
    SELECT found.* FROM unnest(${planIds}::uuid[]) AS given (id), LATERAL (
      SELECT tenants.slug, tenants.id::text AS "tenantId", runs.id::text AS "runId", runs.status, runs.error
      FROM plans JOIN tenants ON tenants.id = plans.tenant_id LEFT JOIN runs ON runs.id = plans.run_id
      WHERE plans.id = given.id LIMIT 1) AS found`;
}

export function rolloutHead(row: Omit<RolloutRow, "options">) {
  return {
    id: row.id,
    fleetPlanId: row.fleetPlanId,
    status: row.status as RolloutStatus,
    author: parseJson<Actor>(row.author).name,
    createdAt: row.createdAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
  };
}

export const tenantStatusOf = (run: RunStatus): RolloutTenantStatus => (run === "stale" ? "skipped" : run);

/** How each tenant fares, or `only` these. */
export async function standingOf(tx: Tx, row: RolloutRow, { skipped, untouched }: RolloutOptions, only?: string[]) {
  const [tenants, runs, reasons] = [
    new Map<string, RolloutTenantStatus>(),
    new Map<string, string>(),
    new Map(Object.entries(skipped)),
  ];
  const unreached = row.status === "cancelled" ? "cancelled" : row.endedAt ? "halted" : "queued";
  const settled = new Set(untouched);
  for (const { slug, runId, status, error } of await runsOf(tx, row.fleetPlanId, only)) {
    if (runId) runs.set(slug, runId);
    if (error) reasons.set(slug, parseJson<Failure>(error).detail);
    if (Object.hasOwn(skipped, slug)) tenants.set(slug, "skipped");
    else if (status) tenants.set(slug, tenantStatusOf(status));
    else tenants.set(slug, settled.has(slug) ? "succeeded" : unreached);
  }
  // A folder's rollout makes no tenant that it skips, and deletes those that it has offboarded.
  const folder = await tx.fleetPlan.findFirst({
    where: { id: row.fleetPlanId, folder: { isNot: null } },
    select: { body: true },
  });
  for (const { document, tenant = "", action } of (folder && parseJson<FleetPlan>(folder.body).documents) || []) {
    if (document !== "tenant" || tenants.has(tenant)) continue;
    if (Object.hasOwn(skipped, tenant)) tenants.set(tenant, "skipped");
    else if (action === "delete") tenants.set(tenant, "succeeded");
  }
  return { tenants, runs, reasons };
}

/** The same, with what each cancelled run had done, so that its tenant does not pass for untouched. */
async function explainedStandingOf(tx: Tx, row: RolloutRow, options: RolloutOptions, only?: string[]) {
  const standing = await standingOf(tx, row, options, only);
  const cancelled = [...standing.runs].filter(([slug]) => standing.tenants.get(slug) === "cancelled");
  const done = await doneBeforeCancel(
    tx,
    cancelled.map(([, runId]) => runId),
  );
  for (const [slug, runId] of cancelled) {
    const reason = done.get(runId);
    if (reason) standing.reasons.set(slug, reason);
  }
  return standing;
}

export async function rolloutView(services: Services, row: RolloutRow): Promise<Rollout> {
  const { db } = services.platform;
  const options = parseStored<RolloutOptions>("rollout", row.options);
  const { waves } = options;
  const { tenants, runs, reasons } = await explainedStandingOf(db, row, options);
  const planned = waves.flat().filter((slug) => tenants.has(slug));
  const done = planned.filter(
    (slug) =>
      (runs.has(slug) || tenants.get(slug) === "succeeded") &&
      !["queued", "running", "waiting"].includes(tenants.get(slug) ?? ""),
  );
  const missed = [...tenants.keys()].filter((slug) => tenants.get(slug) !== "succeeded");
  const finisher = row.endedAt ? await finishedBy(db, row, missed) : undefined;
  const rollout = {
    ...rolloutHead(row),
    tenants: Object.fromEntries(tenants),
    waves,
    runs: Object.fromEntries(runs),
    reasons: Object.fromEntries(reasons),
    ahead: row.endedAt ? [...new Set((await tenantsAhead(db, row.fleetPlanId)).map(({ slug }) => slug))] : [],
    finishedBy: finisher?.id ?? null,
    progress: { done: done.length, total: planned.length },
  };
  return { ...rollout, ...(await adviceFor(services, rollout, finisher)) };
}

/** The first `count` tenants after the slug `after`, or more. */
export async function rolloutTenants(
  tx: Tx,
  row: RolloutRow,
  { after = "", count, status: wanted }: { after?: string; count: number; status?: RolloutTenantStatus },
): Promise<RolloutTenant[]> {
  const options = parseStored<RolloutOptions>("rollout", row.options);
  const waveOf = new Map(options.waves.flatMap((slugs, index) => slugs.map((slug) => [slug, index + 1])));
  const all = [...waveOf.keys(), ...Object.keys(options.skipped), ...options.untouched];
  const later = all.filter((slug) => compareText(slug, after) > 0).sort(compareText);
  const found: RolloutTenant[] = [];
  for (const slugs of inParts(later, wanted ? SEARCHED : count)) {
    const { tenants, runs, reasons } = await explainedStandingOf(tx, row, options, slugs);
    for (const tenant of slugs) {
      const status = tenants.get(tenant);
      if (!status || (wanted && status !== wanted)) continue;
      const [wave = null, runId = null, reason = null] = [waveOf.get(tenant), runs.get(tenant), reasons.get(tenant)];
      found.push({ tenant, status, wave, runId, reason });
    }
    if (found.length >= count) break;
  }
  return found;
}
