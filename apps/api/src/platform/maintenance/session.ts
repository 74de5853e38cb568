import { existsSync } from "node:fs";
import type { PoolClient } from "pg";
import { makeDataFolder } from "../data-folder.ts";
import { connect, type Storage } from "../database.ts";
import { databaseFolder } from "../embedded.ts";
import { createLog } from "../log.ts";
import { StartupError } from "../startup-error.ts";

/** One connection to the database as it is, with no migration run. */
export async function withConnection<T>(storage: Storage, action: (client: PoolClient) => Promise<T>): Promise<T> {
  if (!storage.databaseUrl) await makeDataFolder(storage.dataDir);
  const { pool, close } = await connect(storage, createLog("warn"));
  const client = await pool.connect();
  try {
    await client.query("SET idle_in_transaction_session_timeout = 0");
    return await action(client);
  } finally {
    client.release();
    await close();
  }
}

/** Refuses a mistyped folder or database, rather than make an empty installation in it. */
export async function withInstallation<T>(storage: Storage, action: (client: PoolClient) => Promise<T>): Promise<T> {
  const absent = new StartupError(
    `There is no Headgate data in ${placeOf(storage)}. Check --data-dir or --database-url.`,
  );
  if (!storage.databaseUrl && !existsSync(databaseFolder(storage.dataDir))) throw absent;
  return withConnection(storage, async (client) => {
    if (!(await hasTables(client))) throw absent;
    return action(client);
  });
}

export async function hasTables(client: PoolClient): Promise<boolean> {
  const { rows } = await client.query("SELECT to_regclass('_prisma_migrations') IS NOT NULL AS found");
  return rows[0].found;
}

export function placeOf({ dataDir, databaseUrl }: Storage): string {
  return databaseUrl ? "that PostgreSQL database" : dataDir;
}
