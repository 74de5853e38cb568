import pg, { type PoolClient } from "pg";
import { JOB_SILENCE_SECONDS } from "../job-worker.ts";
import { applyMigrations, createJobTables } from "../migrate.ts";
import { StartupError } from "../startup-error.ts";
import type { DumpHeader, DumpLine } from "./dump.ts";
import { hasTables, placeOf, type Storage, withConnection } from "./session.ts";

/**
 * Puts a dump into an empty database, whole or not at all. The tables are made as the dump's release had them, and
 * the next start migrates them.
 */
export function load(storage: Storage, header: DumpHeader, lines: AsyncIterable<string>): Promise<void> {
  return withConnection(storage, async (client) => {
    if (await hasTables(client)) {
      throw new StartupError(`There is Headgate data in ${placeOf(storage)} already. Name an empty one.`);
    }
    await createJobTables(client);
    await client.query("BEGIN");
    try {
      await applyMigrations(client, header.migrations);
      await withoutForeignKeys(client, () => insertAll(client, lines));
      await advanceSequences(client);
      await client.query("COMMIT");
    } catch (error) {
      await client.query("ROLLBACK");
      throw error;
    }
  });
}

async function insertAll(client: PoolClient, lines: AsyncIterable<string>): Promise<void> {
  let whole = false;
  for await (const text of lines) {
    const line: DumpLine = JSON.parse(text);
    whole = "end" in line;
    if ("jobs" in line) await insertJobs(client, line.jobs);
    if ("table" in line) {
      const table = pg.escapeIdentifier(line.table);
      await client.query(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [line.rows]);
    }
  }
  if (!whole) throw new SyntaxError("its end is missing");
}

async function insertJobs(client: PoolClient, jobs: string): Promise<void> {
  const rows = "json_populate_recordset(NULL::pgboss.job, $1)";
  await client.query(
    `SELECT pgboss.create_queue(name, '{"policy": "standard"}') FROM (SELECT DISTINCT name FROM ${rows}) queues`,
    [jobs],
  );
  await client.query(
    `INSERT INTO pgboss.job (name, data, start_after, retry_limit, retry_backoff, retry_delay, expire_in, policy)
     SELECT name, data, start_after, retry_limit, retry_backoff, 1, '${JOB_SILENCE_SECONDS} seconds', 'standard' FROM ${rows}`,
    [jobs],
  );
}

/** Tables can then come in any order. Adding the keys back checks every row. */
async function withoutForeignKeys(client: PoolClient, action: () => Promise<void>): Promise<void> {
  const { rows: keys } = await client.query(
    `SELECT conrelid::regclass::text AS owner, quote_ident(conname) AS name, pg_get_constraintdef(oid) AS definition
     FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace`,
  );
  for (const { owner, name } of keys) await client.query(`ALTER TABLE ${owner} DROP CONSTRAINT ${name}`);
  await action();
  for (const { owner, name, definition } of keys) {
    await client.query(`ALTER TABLE ${owner} ADD CONSTRAINT ${name} ${definition}`);
  }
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
