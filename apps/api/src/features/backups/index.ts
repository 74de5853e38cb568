import { once } from "node:events";
import { repeat } from "../../platform/index.ts";
import type { Feature, Services } from "../../state/index.ts";
import { IS_DUE } from "./jobs.ts";
import { backUpOwnIfDue } from "./own/job.ts";
import { backupRoutes } from "./routes.ts";
import { scanTenants } from "./scan.ts";
import { BackupWorker } from "./worker.ts";

export { ownStanding } from "./own/job.ts";

const TICK_MS = 1000;
/** An entry of the audit log may commit after a later one, and a run's records after its last entry. */
const SCAN_AGAIN_MS = 60_000;
const LONGEST_UNSCANNED_MS = 15 * 60_000;
/** A scan reads every tenant's version, and a rollout writes to the log all the time. */
const REST_MS_PER_TENANT = 4;
/** While nothing has been written to the log for a good while. */
const OWN_IDLE_TICK_MS = 60_000;
const RECENTLY_AUDITED = "(SELECT at FROM audit_entries ORDER BY id DESC LIMIT 1) > now() - interval '10 minutes'";

export function createBackups(services: Services): Feature {
  const { platform, snapshots } = services;
  const { db, config, stopping } = platform;
  const worker = new BackupWorker(services);
  let scanned = { entry: -1n, restsUntil: 0, againAt: 0 };

  /** Whatever changes a tenant is in the audit log, so an idle installation costs one look at that. */
  async function scan(): Promise<void> {
    if (Date.now() < scanned.restsUntil) return;
    const entry = (await db.auditEntry.aggregate({ _max: { id: true } }))._max.id ?? 0n;
    if (entry === scanned.entry && Date.now() < scanned.againAt) return;
    // A run changes its tenant's records with every step, and a rollout its documents at the end. Both ends are in the log.
    const idle = await db.$queryRaw<{ id: string }[]>`
      SELECT id::text FROM tenants EXCEPT SELECT tenant_id::text FROM runs
      WHERE due OR rollout_id = ANY(ARRAY(SELECT id FROM rollouts WHERE ended_at IS NULL))`;
    await scanTenants(
      services,
      idle.map(({ id }) => id),
    );
    const where = { tenantId: null, cause: "backup", expiresAt: null };
    await db.snapshot.updateMany({ where, data: { expiresAt: snapshots.expiry() } });
    const againAt = Date.now() + (entry === scanned.entry ? LONGEST_UNSCANNED_MS : SCAN_AGAIN_MS);
    scanned = { entry, restsUntil: Date.now() + (await db.tenant.count()) * REST_MS_PER_TENANT, againAt };
  }

  const hasWork = () =>
    `${Date.now() >= scanned.againAt} OR (SELECT max(id) FROM audit_entries) <> ${scanned.entry}
      OR EXISTS (SELECT FROM backup_jobs WHERE ${IS_DUE.sql})`;

  return {
    routes: (api) => backupRoutes(api, services, () => worker.wake()),
    async start() {
      // Nobody else can be using the embedded database, so no lease in it is alive.
      const cutShort = { where: { runningUntil: { not: null } }, data: { runningUntil: new Date(0) } };
      if (!config.databaseUrl)
        await Promise.all([db.backupJob.updateMany(cutShort), db.ownBackupJob.updateMany(cutShort)]);
      platform.loops.push(once(stopping, "abort").then(() => worker.stop()));
      repeat(platform, { pauseMs: TICK_MS, onlyIf: hasWork, failure: "Could not schedule backups" }, () =>
        scan().finally(() => worker.wake()),
      );
      let ownLookedAt = 0;
      const onlyIf = () => `${Date.now() - ownLookedAt >= OWN_IDLE_TICK_MS} OR ${RECENTLY_AUDITED}`;
      const lookAtOwn = () => {
        ownLookedAt = Date.now();
        return backUpOwnIfDue(services);
      };
      // A store that does not answer must not hold the process.
      const own = { pauseMs: TICK_MS, onlyIf, failure: "Could not back Headgate's own database up", mayHang: true };
      if (config.snapshotUrl) repeat(platform, own, lookAtOwn);
    },
  };
}
