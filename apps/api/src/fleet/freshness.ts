import { setTimeout as sleep } from "node:timers/promises";
import type { Services } from "../state/index.ts";
import type { CheckRow, DriftChecks } from "./checks.ts";

/** A check older than this is repeated for whoever asks. */
const FRESH_MS = 5000;
/** A long list may be older, so that a page left open costs no more than about 16 checks a second. */
const FRESH_MS_PER_TENANT = 60;
/** How long an answer waits for those checks. Slower ones show in the next answer. */
const PATIENCE_MS = 700;
/** More would not end in that time, so the answer waits for none. */
const MOST_AWAITED = 250;
/** They start this much later, so that what is known is on the page before they take the processor. */
const HEAD_START_MS = 1000;

/** For a page that is one of many, all of which its reader is likely to ask for. */
export const asPartOf = (all: number, page: number) => ({
  freshMs: Math.max(FRESH_MS, all * FRESH_MS_PER_TENANT),
  patienceMs: (PATIENCE_MS * page) / Math.max(all, page, 1),
});

type Stamp = Pick<CheckRow, "version" | "checkedAt">;

/** Checks again those of the tenants whose check is old, or is of other documents. */
export async function refresh<Check extends Stamp>(
  services: Services,
  checks: DriftChecks,
  tenants: { id: string; check: Check | null }[],
  { freshMs = Math.max(FRESH_MS, tenants.length * FRESH_MS_PER_TENANT), patienceMs = PATIENCE_MS } = {},
) {
  const ids = tenants.map(({ id }) => id);
  const versions = await services.states.versions(ids);
  const latest = new Map<string, Check | CheckRow | null>(tenants.map(({ id, check }) => [id, check]));
  const isCurrent = (id: string) => latest.get(id)?.version === versions.get(id);
  const due = ids.filter((id) => !isCurrent(id) || Date.now() - (latest.get(id)?.checkedAt.getTime() ?? 0) > freshMs);
  const headStart = due.length > MOST_AWAITED ? sleep(HEAD_START_MS) : undefined;
  const refreshing = due.map((id) =>
    checks.check(id, headStart).then(
      (checked) => checked && latest.set(id, checked.row),
      (err) => services.platform.log.warn({ err, tenant: id }, "Could not check a tenant"),
    ),
  );
  if (!headStart) await Promise.race([Promise.all(refreshing), sleep(patienceMs, undefined, { ref: false })]);
  // As of now, so that findings which are read next are no older than these.
  const outdated = new Set(ids.filter((id) => !isCurrent(id)));
  return { latest: new Map(latest), outdated, running: new Set(ids.filter((id) => checks.isRunning(id))) };
}

/** The same for tenants by slug, or null for all. Gives how many have yet to be checked. */
export async function refreshTenants(
  services: Services,
  checks: DriftChecks,
  slugs: readonly string[] | null,
  options?: Parameters<typeof refresh>[3],
): Promise<number> {
  const { db } = services.platform;
  const tenants = await db.$queryRaw<({ id: string; isDown: boolean } & Stamp)[]>`
    SELECT t.id::text, coalesce(c.version, '') AS version, coalesce(c.checked_at, 'epoch') AS "checkedAt",
      t.id IN (SELECT tenant_id FROM health_findings WHERE code IN ('unreachable', 'replica-down')) AS "isDown"
    FROM tenants t LEFT JOIN tenant_checks c ON c.tenant_id = t.id
    WHERE ${slugs === null} OR t.slug = ANY(${slugs ?? []}::text[])`;
  const stamps = tenants.map(({ id, ...check }) => ({ id, check }));
  const { outdated, running } = await refresh(services, checks, stamps, options);
  // A check of servers that are down is nearly always under way, and that they are down is known.
  return tenants.filter(({ id, isDown }) => outdated.has(id) || (running.has(id) && !isDown)).length;
}
