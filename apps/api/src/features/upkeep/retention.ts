import { DAY_MS, RANGES_MS } from "@headgate/shared";
import { deleteUnusedRevisions } from "../../documents/revisions/index.ts";
import { milliseconds, type Platform, repeat, setting } from "../../platform/index.ts";

/** Rows for each statement, so that none holds the database for long. */
const BATCH = 200;
/** Enough to hold a month against the same month a year before. */
const USAGE_MS = 400 * DAY_MS;
const LONGEST_PAUSE_MS = 60 * 60_000;

/** Deletes old history until the process stops. Every replica does: each skips the rows that another has locked. */
export function retain(platform: Platform): void {
  const keepMs = setting("HEADGATE_RETENTION", milliseconds) ?? milliseconds("90d");
  let unusedRevisions: string[] = [];
  const schedule = { pauseMs: Math.min(keepMs / 2, LONGEST_PAUSE_MS), failure: "Could not delete old history" };
  repeat(platform, schedule, async () => {
    await deleteHistory(platform, new Date(Date.now() - keepMs));
    await platform.db.heldText.deleteMany({ where: { expiresAt: { lt: new Date() } } });
    unusedRevisions = await deleteRevisions(platform, unusedRevisions);
  });
}

/** Rows are deleted before those that they refer to. */
async function deleteHistory({ db, log, stopping }: Platform, cutoff: Date): Promise<void> {
  const deletions = {
    fleetPlans: () => db.$executeRaw`
      DELETE FROM fleet_plans WHERE id = ANY(ARRAY(
        SELECT id FROM fleet_plans WHERE created_at < ${cutoff} AND unfinished IS DISTINCT FROM 'planning' AND NOT EXISTS (
          SELECT FROM rollouts WHERE fleet_plan_id = fleet_plans.id AND (ended_at IS NULL OR ended_at >= ${cutoff}))
        LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))`,
    // A plan goes with its run, or it would read as never applied. A tenant's last run stays for the fleet's status.
    runs: () => db.$executeRaw`
      WITH old AS (
        SELECT id, plan_id FROM runs WHERE ended_at < ${cutoff}
          AND EXISTS (SELECT FROM runs later WHERE later.tenant_id = runs.tenant_id AND later.created_at > runs.created_at)
          AND NOT EXISTS (SELECT FROM plans JOIN fleet_plans ON fleet_plans.id = fleet_plan_id WHERE plans.id = runs.plan_id)
        LIMIT ${BATCH} FOR UPDATE SKIP LOCKED
      ), applied AS (DELETE FROM plans USING old WHERE plans.id = old.plan_id AND plans.run_id = old.id)
      DELETE FROM runs USING old WHERE runs.id = old.id`,
    plans: () => db.$executeRaw`
      DELETE FROM plans WHERE id = ANY(ARRAY(
        SELECT id FROM plans WHERE created_at < ${cutoff} AND run_id IS NULL
          AND NOT EXISTS (SELECT FROM runs WHERE plan_id = plans.id)
          AND NOT EXISTS (SELECT FROM fleet_plans WHERE id = plans.fleet_plan_id)
        LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))`,
    // Samples take each other's places, so these are only those of slots that have not come round again.
    samples: () => db.$executeRaw`
      DELETE FROM samples WHERE ctid = ANY(ARRAY(
        SELECT ctid FROM samples WHERE at < ${new Date(Date.now() - RANGES_MS.month)} LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))`,
    usageDays: () => db.$executeRaw`
      DELETE FROM usage_days WHERE ctid = ANY(ARRAY(
        SELECT ctid FROM usage_days WHERE day < ${new Date(Math.min(+cutoff, Date.now() - USAGE_MS))}::date
        LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))`,
    silences: () => db.$executeRaw`
      DELETE FROM health_silences WHERE ctid = ANY(ARRAY(
        SELECT ctid FROM health_silences WHERE until < now() LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))`,
    deliveries: () => db.$executeRaw`
      DELETE FROM webhook_deliveries WHERE id = ANY(ARRAY(
        SELECT id FROM webhook_deliveries WHERE last_attempt_at < ${cutoff} AND status <> 'pending'
        LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))`,
  };
  for (const [kind, deleteSome] of Object.entries(deletions)) {
    let total = 0;
    for (let count = BATCH; count === BATCH && !stopping.aborted; total += count) count = await deleteSome();
    if (total > 0) log.info({ [kind]: total }, "Deleted old history");
  }
}

/** Gives the revisions that are unused but kept for one more round. */
async function deleteRevisions({ db, log }: Platform, unusedBefore: string[]): Promise<string[]> {
  const unused = await deleteUnusedRevisions(db, unusedBefore);
  const left = unused.filter((id) => !unusedBefore.includes(id));
  if (left.length < unused.length) log.info({ revisions: unused.length - left.length }, "Deleted old history");
  return left;
}
