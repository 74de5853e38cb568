import { createHash, randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Pool, PoolClient } from "pg";
import PgBoss from "pg-boss";
import { assetPath } from "./assets.ts";
import { StartupError } from "./startup-error.ts";

/** The lock and the table are those of `prisma migrate`, so that it agrees with what is done here. */
const MIGRATION_LOCK = 72707369;
const HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

export async function migrate(pool: Pool): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query(`SELECT pg_advisory_lock(${MIGRATION_LOCK})`);
    await client.query("BEGIN");
    await applyMigrations(client);
    await client.query("COMMIT");
    await createJobTables(client);
    await client.query(`SELECT pg_advisory_unlock(${MIGRATION_LOCK})`);
    client.release();
  } catch (error) {
    client.release(true);
    if (error instanceof StartupError) throw error;
    throw new StartupError(`Cannot set the database's tables up: ${(error as Error).message}.`, { cause: error });
  }
}

/** pg-boss makes its own tables, and fails if two replicas do so at once. The result can queue jobs on `client`. */
export async function createJobTables(client: PoolClient): Promise<PgBoss> {
  const db = { executeSql: (text: string, values: unknown[]) => client.query(text, values) };
  const boss = await new PgBoss({ db, supervise: false, schedule: false }).start();
  await boss.stop({ graceful: false });
  return boss;
}

export async function appliedMigrations(client: PoolClient): Promise<string[]> {
  const { rows } = await client.query("SELECT migration_name FROM _prisma_migrations WHERE finished_at IS NOT NULL");
  return rows.map((row) => row.migration_name).sort();
}

/** Applies those of `wanted` that the database lacks; by default, all that this release has. */
export async function applyMigrations(client: PoolClient, wanted?: string[]): Promise<void> {
  await client.query(HISTORY);
  const applied = await appliedMigrations(client);
  const known = (await readdir(assetPath("migrations"))).filter((name) => /^\d/.test(name)).sort();
  const unknown = [...applied, ...(wanted ?? [])].find((name) => !known.includes(name));
  if (unknown) {
    throw new StartupError(`This data comes from a newer release, with the migration ${unknown}. Run that release.`);
  }
  for (const name of (wanted ?? known).filter((candidate) => !applied.includes(candidate))) {
    const sql = await readFile(join(assetPath("migrations"), name, "migration.sql"), "utf8");
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), createHash("sha256").update(sql).digest("hex"), name],
    );
  }
}
