import { once } from "node:events";
import { repeat } from "../../platform/index.ts";
import type { Feature, Services } from "../../state/index.ts";
import { backUpOwnIfDue } from "./own/job.ts";
import { backupRoutes } from "./routes.ts";
import { scanTenants } from "./scan.ts";
import { BackupWorker } from "./worker.ts";

export { ownStanding } from "./own/job.ts";

const TICK_MS = 1000;
/** An entry of the audit log may commit after a later one, and a run's records after its last entry. */
const LONGEST_UNSCANNED_MS = 60_000;

export function createBackups(services: Services): Feature {
  const { platform, snapshots } = services;
  const { db, config, stopping } = platform;
  const worker = new BackupWorker(services);
  let scanned = { entry: -1n, at: 0 };

  /** Whatever changes a tenant is in the audit log, so an idle installation costs one look at that. */
  async function scan(): Promise<void> {
    const entry = (await db.auditEntry.aggregate({ _max: { id: true } }))._max.id ?? 0n;
    if (entry === scanned.entry && Date.now() - scanned.at < LONGEST_UNSCANNED_MS) return;
    // A run changes its tenant's records with every step, and its end is in the log.
    const idle = await db.tenant.findMany({ where: { runs: { none: { due: true } } }, select: { id: true } });
    await scanTenants(
      services,
      idle.map(({ id }) => id),
    );
    const where = { tenantId: null, cause: "backup", expiresAt: null };
    await db.snapshot.updateMany({ where, data: { expiresAt: snapshots.expiry() } });
    scanned = { entry, at: Date.now() };
  }

  return {
    routes: (api) => backupRoutes(api, services, () => worker.wake()),
    async start() {
      // Nobody else can be using the embedded database, so no lease in it is alive.
      const cutShort = { where: { runningUntil: { not: null } }, data: { runningUntil: new Date(0) } };
      if (!config.databaseUrl)
        await Promise.all([db.backupJob.updateMany(cutShort), db.ownBackupJob.updateMany(cutShort)]);
      platform.loops.push(once(stopping, "abort").then(() => worker.stop()));
      repeat(platform, { pauseMs: TICK_MS, failure: "Could not schedule backups" }, () =>
        scan().finally(() => worker.wake()),
      );
      // A store that does not answer must not hold the process.
      const own = { pauseMs: TICK_MS, failure: "Could not back Headgate's own database up", mayHang: true };
      if (config.snapshotUrl) repeat(platform, own, () => backUpOwnIfDue(services));
    },
  };
}
