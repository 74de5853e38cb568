import pg, { type PoolClient } from "pg";
import type PgBoss from "pg-boss";
import type { Storage } from "../database.ts";
import { JOB_SILENCE_SECONDS } from "../job-tables.ts";
import { applyMigrations, createJobTables } from "../migrate.ts";
import { StartupError } from "../startup-error.ts";
import type { DumpHeader, DumpLine } from "./dump.ts";
import { hasTables, placeOf, withConnection } from "./session.ts";
import { fileWriter } from "./snapshot-files.ts";
import { catchUpWithStore, type StoredSnapshots, tellOfNewerStreams } from "./stored-snapshots.ts";

export const STAND_BY = "UPDATE installation SET standby_since = now()";

/**
 * Puts a dump into an empty database, whole or not at all. The tables are made as the dump's release had them, and
 * then migrated. A `standby` copy waits until an admin says that it takes over. Gives what to tell of the store, if anything.
 */
export function load(
  storage: Storage,
  header: DumpHeader,
  lines: AsyncIterator<string>,
  { standby, stored }: { standby: boolean; stored?: StoredSnapshots },
): Promise<string> {
  return withConnection(storage, async (client) => {
    if (await hasTables(client)) {
      throw new StartupError(`There is Headgate data in ${placeOf(storage)} already. Name an empty one.`);
    }
    const boss = await createJobTables(client);
    await client.query("BEGIN");
    try {
      await applyMigrations(client, header.migrations);
      let line = await withoutForeignKeys(client, () => insertRows(client, boss, lines));
      await advanceSequences(client);
      await applyMigrations(client);
      const files = fileWriter(client, storage);
      for (; "object" in line; line = await nextLine(lines)) await files.add(line);
      // Reading past the last line has the file's checksum looked at.
      if (!("end" in line) || !(await lines.next()).done) throw new SyntaxError("its lines are out of order");
      await files.finish();
      if (stored) await catchUpWithStore(client, stored);
      const told = stored ? await tellOfNewerStreams(client, stored, header.createdAt) : "";
      if (standby) await client.query(STAND_BY);
      await client.query("COMMIT");
      return told;
    } catch (error) {
      await client.query("ROLLBACK");
      throw error;
    }
  });
}

async function nextLine(lines: AsyncIterator<string>): Promise<DumpLine> {
  const { done, value } = await lines.next();
  if (done) throw new SyntaxError("its end is missing");
  return JSON.parse(value);
}

/** Gives the first line after the rows. */
async function insertRows(client: PoolClient, boss: PgBoss, lines: AsyncIterator<string>): Promise<DumpLine> {
  for (;;) {
    const line = await nextLine(lines);
    if ("jobs" in line) await insertJobs(boss, line.jobs);
    else if ("table" in line) {
      const table = pg.escapeIdentifier(line.table);
      await client.query(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [line.rows]);
    } else return line;
  }
}

async function insertJobs(boss: PgBoss, jobs: string): Promise<void> {
  for (const { name, data, start_after, retry_limit: retryLimit, retry_backoff: retryBackoff } of JSON.parse(jobs)) {
    await boss.createQueue(name);
    const options = { retryLimit, retryBackoff, retryDelay: 1, expireInSeconds: JOB_SILENCE_SECONDS };
    await boss.send(name, data, { ...options, startAfter: new Date(start_after) });
  }
}

/** Tables can then come in any order. Adding the keys back checks every row. */
async function withoutForeignKeys<T>(client: PoolClient, action: () => Promise<T>): Promise<T> {
  const { rows: keys } = await client.query(
    `SELECT conrelid::regclass::text AS owner, quote_ident(conname) AS name, pg_get_constraintdef(oid) AS definition
     FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace`,
  );
  for (const { owner, name } of keys) await client.query(`ALTER TABLE ${owner} DROP CONSTRAINT ${name}`);
  const result = await action();
  for (const { owner, name, definition } of keys) {
    await client.query(`ALTER TABLE ${owner} ADD CONSTRAINT ${name} ${definition}`);
  }
  return result;
}

async function advanceSequences(client: PoolClient): Promise<void> {
  const { rows } = await client.query(
    `SELECT quote_ident(table_name) AS owner, quote_ident(column_name) AS name,
       pg_get_serial_sequence(quote_ident(table_name), column_name) AS sequence
     FROM information_schema.columns WHERE table_schema = current_schema() AND column_default LIKE 'nextval%'`,
  );
  for (const { owner, name, sequence } of rows)
    await client.query(`SELECT setval($1, max(${name})) FROM ${owner}`, [sequence]);
}
