// The only SQL on pg-boss's tables. Release 10, the last for Node 20, has no call for any of these.

/** A running job whose process shows no sign of life for this long is handed to another. */
export const JOB_SILENCE_SECONDS = 15;

export const HEARTBEAT =
  "UPDATE pgboss.job SET started_on = now() WHERE name = $1 AND id = ANY($2) AND state = 'active'";

export const ANY_JOB_DUE = "EXISTS (SELECT FROM pgboss.job WHERE state < 'active' AND start_after < now())";

export const ANY_JOB_SILENT =
  "EXISTS (SELECT FROM pgboss.job WHERE state = 'active' AND started_on + expire_in < now())";

export const REQUEUE_RUNNING = "UPDATE pgboss.job SET state = 'retry' WHERE state = 'active'";

export const UNFINISHED_JOBS =
  "SELECT name, data, start_after, retry_limit, retry_backoff FROM pgboss.job WHERE state <= 'active'";

/** `getQueueSize` also counts the jobs whose time has not come. */
export const DUE_JOBS = `SELECT name, (SELECT count(*)::int FROM pgboss.job
  WHERE job.name = queue.name AND state < 'active' AND start_after <= now()) AS due FROM pgboss.queue ORDER BY name`;

/** `createQueue` takes no lock, and replicas that start together each add a partition to one table. */
export const createQueue = (name: string) => `BEGIN; SELECT pg_advisory_xact_lock(hashtext('queues'));
  SELECT pgboss.create_queue('${name}', '{"policy": "standard"}'); COMMIT`;
