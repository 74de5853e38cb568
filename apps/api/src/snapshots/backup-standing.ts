// How each stream's backups stand.

import { type BackupStatus, formatDuration, type StreamBackups } from "@headgate/shared";
import type { Db } from "../platform/index.ts";

/** What a stream's job and Headgate's own have in common. */
export interface Tracked {
  everyMs: number;
  keep: number;
  createdAt: Date;
  asOf: Date | null;
  error: string | null;
  impossible?: boolean;
  due: boolean;
}

export const NO_BACKUPS = { status: "off", detail: null, asOf: null, every: null, keep: null, due: false } as const;

/** It has had none for twice its period. */
export const isLate = ({ asOf, createdAt, everyMs }: Tracked) =>
  Date.now() - Math.max(asOf?.getTime() ?? 0, createdAt.getTime()) > 2 * everyMs;

export function standingOf(job: Tracked) {
  const { everyMs, keep, asOf, error, impossible, due } = job;
  const every = formatDuration(BigInt(everyMs) * 1_000_000n);
  const status: BackupStatus = impossible
    ? "impossible"
    : error
      ? "failed"
      : isLate(job)
        ? "late"
        : asOf
          ? "ok"
          : "waiting";
  const detail = error ?? (status === "late" ? `It has had no backup for over twice its period of ${every}.` : null);
  return { status, detail, asOf: asOf?.toISOString() ?? null, every, keep, due };
}

export interface TrackedStream extends Tracked {
  tenantId: string;
  address: string;
  dueAt: Date;
  snapshotId: string | null;
}

/** The jobs of these tenants, each with its newest backup that is not known to be damaged. */
export function readBackupJobs(db: Db, tenantIds: string[]): Promise<TrackedStream[]> {
  return db.$queryRaw<TrackedStream[]>`
    SELECT tenant_id::text AS "tenantId", address, every_ms AS "everyMs", keep, created_at AS "createdAt", due_at AS "dueAt",
      error, impossible, running_until IS NOT NULL OR due_at <= now() AS due, newest.*
    FROM backup_jobs job LEFT JOIN LATERAL (
      SELECT id::text AS "snapshotId", coalesce(as_of, created_at) AS "asOf" FROM snapshots
      WHERE tenant_id = job.tenant_id AND address = job.address AND cause = 'backup' AND status = 'ready'
        AND error IS NULL AND coalesce(expires_at > now(), true)
      ORDER BY created_at DESC LIMIT 1) AS newest ON true
    WHERE tenant_id = ANY(${tenantIds}::uuid[]) ORDER BY address`;
}

export function viewOfBackupJob(job: TrackedStream): StreamBackups {
  return { address: job.address, ...standingOf(job), snapshotId: job.snapshotId, nextAt: job.dueAt.toISOString() };
}
