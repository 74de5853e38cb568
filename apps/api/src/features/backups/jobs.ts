// Replicas take due jobs from one table, each under a lease.

import { type Db, lockName, Prisma, type rows, type Tx } from "../../platform/index.ts";

export type Job = Pick<rows.BackupJob, "tenantId" | "address" | "keep" | "everyMs"> & { attempt: string };

/** Over all replicas. One large stream then leaves a place for the other tenants. */
const AT_ONCE_PER_SERVER = 2;
export const LEASE = Prisma.sql`now() + interval '15 seconds'`;
export const IS_DUE = Prisma.sql`(running_until <= now() OR (running_until IS NULL AND due_at <= now()))`;

/** The next time at which a job's offset comes round. */
export const NEXT_SLOT = (table: string) =>
  Prisma.raw(`to_timestamp(((floor((extract(epoch FROM now()) * 1000 - ${table}.offset_ms) / ${table}.every_ms) + 1)
    * ${table}.every_ms + ${table}.offset_ms) / 1000)`);

/** Takes up to `most` due jobs, the longest due first, and no more than one of any tenant at a time. */
export async function claimJobs(db: Db, most: number): Promise<Job[]> {
  if ((await db.$executeRaw`SELECT FROM backup_jobs WHERE ${IS_DUE} LIMIT 1`) === 0) return [];
  return db.$transaction(async (tx) => {
    await lockName(tx, "backup-jobs");
    return tx.$queryRaw<Job[]>`
      WITH running AS (SELECT tenant_id, server FROM backup_jobs WHERE running_until > now()),
      firsts AS (
        SELECT DISTINCT ON (tenant_id) tenant_id, address, server, due_at FROM backup_jobs
        WHERE ${IS_DUE} AND tenant_id NOT IN (SELECT tenant_id FROM running) ORDER BY tenant_id, due_at
      ), ranked AS (
        SELECT *, row_number() OVER (PARTITION BY server ORDER BY due_at)
          + (SELECT count(*) FROM running WHERE running.server = firsts.server) AS place FROM firsts
      ), chosen AS (SELECT * FROM ranked WHERE place <= ${AT_ONCE_PER_SERVER} ORDER BY due_at LIMIT ${most})
      UPDATE backup_jobs AS job SET running_until = ${LEASE}, attempt = gen_random_uuid(), due_at = ${NEXT_SLOT("job")}
      FROM chosen WHERE job.tenant_id = chosen.tenant_id AND job.address = chosen.address
      RETURNING job.tenant_id::text AS "tenantId", job.address, keep, every_ms AS "everyMs", attempt::text`;
  });
}

const held = ({ tenantId, address, attempt }: Job) =>
  Prisma.sql`tenant_id = ${tenantId}::uuid AND address = ${address} AND attempt = ${attempt}::uuid`;

/**
 * Renews the lease. False if it is lost, or if a run is about to change the stream, its consumers or its account.
 * Older servers refuse such a run's own snapshot while another is being taken.
 */
export async function mayGoOn(db: Db, job: Job, stream: string): Promise<boolean> {
  const name = job.address.slice(job.address.indexOf("/") + 1);
  const marks = [`/${name}"`, `/${name}.`, `/${stream}"`, `/${stream}.`, '"account/'];
  const [row] = await db.$queryRaw<{ wanted: boolean }[]>`
    UPDATE backup_jobs SET running_until = ${LEASE} WHERE ${held(job)} AND running_until IS NOT NULL RETURNING EXISTS (
      SELECT FROM runs JOIN plans ON plans.id = runs.plan_id, unnest(${marks}::text[]) AS mark
      WHERE runs.due AND runs.tenant_id = backup_jobs.tenant_id AND strpos(outline, mark) > 0) AS wanted`;
  return row?.wanted === false;
}

export interface Outcome {
  /** null once it has succeeded. Left out, the last attempt's stands. */
  error?: string | null;
  impossible?: boolean;
  /** It is due again after this long, if its next slot is no sooner. */
  retryMs?: number;
}

/** False if the job has passed to another replica, or has ended. */
export async function releaseJob(tx: Tx, job: Job, { error, impossible = false, retryMs }: Outcome): Promise<boolean> {
  const result = error === undefined ? Prisma.empty : Prisma.sql`, error = ${error}, impossible = ${impossible}`;
  const count = await tx.$executeRaw`
    UPDATE backup_jobs SET running_until = NULL,
      due_at = least(due_at, now() + ${retryMs ?? null}::float * interval '1 millisecond') ${result}
    WHERE ${held(job)}`;
  return count > 0;
}

/** Gives how many jobs that makes due. */
export function makeDue(tx: Tx, tenantIds: string[]): Promise<number> {
  return tx.$executeRaw`
    UPDATE backup_jobs SET due_at = now() - depth * interval '1 millisecond' WHERE tenant_id = ANY(${tenantIds}::uuid[])`;
}
