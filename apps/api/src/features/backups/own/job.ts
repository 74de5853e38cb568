import {
  type BackupSchedule,
  DEFAULT_SCHEDULE,
  type OwnBackups,
  Reader,
  readBackup,
  scheduleOf,
} from "@headgate/shared";
import { readSettings } from "../../../documents/settings/index.ts";
import type { Platform, rows } from "../../../platform/index.ts";
import { labelOf, NO_BACKUPS, openNamedStore, refusal, SnapshotFailure, standingOf } from "../../../snapshots/index.ts";
import type { Services } from "../../../state/index.ts";
import { LEASE } from "../jobs.ts";
import { retryAfter } from "../worker.ts";
import { hasSettledChange, LONGEST_WAIT_MS } from "./changes.ts";
import { nameOf } from "./stored.ts";
import { pruneOwn, writeOwn } from "./write.ts";

const RENEW_MS = 4000;
/** After a backup, changes wait this many times as long as it took, so that a large database is not always being read. */
const REST = 20;
let restsUntil = 0;
const NO_STORE =
  "No store is named, so backups would be lost with Headgate's own data. Set HEADGATE_SNAPSHOT_URL to one that outlasts it.";

/** The settings' `defaultBackup`. Without that, the default schedule, for as long as any stream has backups. */
async function scheduleOfOwn({ db }: Platform): Promise<BackupSchedule | undefined> {
  const rule = readBackup((await readSettings(db)).body.defaultBackup, "", new Reader(() => {}));
  return scheduleOf(rule) ?? ((await db.backupJob.findFirst()) ? DEFAULT_SCHEDULE : undefined);
}

/** For how long it has been due; negative if it is not. */
function overdueMs({ everyMs }: BackupSchedule, job: rows.OwnBackupJob | null): number {
  if (!job?.triedAt || job.runningUntil) return 0;
  return Date.now() - job.triedAt.getTime() - (job.error ? retryAfter(everyMs) : everyMs);
}

export async function ownStanding({ platform }: Services): Promise<OwnBackups> {
  const schedule = await scheduleOfOwn(platform);
  if (!schedule) return NO_BACKUPS;
  const job = await platform.db.ownBackupJob.findFirst();
  const tracked = { createdAt: new Date(), asOf: null, error: null, ...job, ...schedule };
  return platform.config.snapshotUrl
    ? standingOf({ ...tracked, due: overdueMs(schedule, job) >= 0 })
    : standingOf({ ...tracked, error: NO_STORE, impossible: true, due: false });
}

export async function backUpOwnIfDue({ platform, snapshots }: Services): Promise<void> {
  const { db, config, installationId, log } = platform;
  const schedule = await scheduleOfOwn(platform);
  const last = schedule ? await db.ownBackupJob.findFirst() : null;
  const overdue = schedule ? overdueMs(schedule, last) : -1;
  if (!schedule) return;
  const followsChange = async () =>
    last?.triedAt && !last.error && Date.now() >= restsUntil && hasSettledChange(db, last.triedAt);
  if (overdue < 0 && !(await followsChange())) return;
  // The embedded database does one thing at a time, so runs go first for a while.
  const mayWait = !config.databaseUrl && last?.triedAt && !last.runningUntil && overdue < schedule.everyMs / 2;
  if (overdue >= 0 && mayWait && (await db.run.count({ where: { due: true } })) > 0) return;

  const asOf = new Date();
  const attempt = nameOf(installationId, asOf);
  const claimed = await db.$executeRaw`
    INSERT INTO own_backup_job AS job (id, created_at, tried_at, running_until, attempt) VALUES (1, ${asOf}, ${asOf}, ${LEASE}, ${attempt})
    ON CONFLICT (id) DO UPDATE SET tried_at = excluded.tried_at, running_until = excluded.running_until, attempt = excluded.attempt
    WHERE job.attempt = ${last?.attempt ?? null} AND coalesce(job.running_until <= now(), true)`;
  if (claimed === 0) return;
  const renew = () =>
    db.$executeRaw`UPDATE own_backup_job SET running_until = ${LEASE} WHERE attempt = ${attempt} AND running_until IS NOT NULL`;
  const timer = setInterval(() => renew().catch(() => undefined), RENEW_MS).unref();
  const end = (data: object) =>
    db.ownBackupJob.updateMany({ where: { attempt }, data: { ...data, runningUntil: null } });

  const store = await openNamedStore(snapshots.location);
  const removeUnfinished = async (name: string) => (await store.sizeOf(labelOf(name))) || store.remove(name, true);
  try {
    if (last?.attempt && (last.runningUntil || last.error)) await removeUnfinished(last.attempt);
    await writeOwn(platform, store, attempt);
    await pruneOwn(store, installationId, attempt, schedule, last?.createdAt ?? asOf);
    await end({ asOf, error: null });
    restsUntil = Date.now() + Math.min(LONGEST_WAIT_MS, REST * (Date.now() - asOf.getTime()));
  } catch (cause) {
    const { message } = (cause instanceof SnapshotFailure ? cause : refusal(store, "written to", cause)) as Error;
    const error = message.replace(/^The snapshot/, "The backup");
    if (error !== last?.error) log.warn({ err: cause }, "Could not back Headgate's own database up");
    // A full disk needs its room back at once.
    await removeUnfinished(attempt).catch(() => undefined);
    await end({ error });
  } finally {
    clearInterval(timer);
  }
}
