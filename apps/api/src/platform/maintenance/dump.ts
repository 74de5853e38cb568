// A dump is JSON lines: a header, batches of rows, the jobs that have not ended, the data folder's snapshots
// (from format 2), and a last line that shows it is whole.
// It finds the tables in the database, so one that a later migration adds is covered.

import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import pg, { type PoolClient } from "pg";
import { VERSION } from "../assets.ts";
import { UNFINISHED_JOBS } from "../job-tables.ts";
import { appliedMigrations } from "../migrate.ts";
import { type FilePart, readFiles } from "./snapshot-files.ts";

export const DUMP_FORMAT = 2;

export interface DumpHeader {
  format: string;
  release: string;
  createdAt: string;
  migrations: string[];
  /** Still encrypted. It lets a restore refuse the wrong key before it writes. */
  dataKey: string;
}

/** `rows` is a JSON array as text, which only Postgres reads, so that every value stays exact. */
export type DumpLine = { table: string; rows: string } | { jobs: string } | FilePart | { end: true };

const BATCH_CHARACTERS = 1_000_000;

/** Everything as of one moment, also while replicas are writing. `missing` gets the snapshots that have no file. */
export async function* dump(client: PoolClient, dataDir: string, missing: string[]): AsyncGenerator<string> {
  const line = (content: DumpHeader | DumpLine) => `${JSON.stringify(content)}\n`;
  await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
  yield line({
    format: `headgate-backup/${DUMP_FORMAT}`,
    release: VERSION,
    createdAt: new Date().toISOString(),
    migrations: await appliedMigrations(client),
    dataKey: (await client.query("SELECT data_key FROM installation")).rows[0]?.data_key,
  });
  const tables = await client.query(
    "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename <> '_prisma_migrations' ORDER BY 1",
  );
  for (const { tablename: table } of tables.rows) {
    for await (const rows of batches(client, `SELECT * FROM ${pg.escapeIdentifier(table)}`))
      yield line({ table, rows });
  }
  for await (const jobs of batches(client, UNFINISHED_JOBS)) yield line({ jobs });
  for await (const part of readFiles(client, dataDir, missing)) yield line(part);
  await client.query("COMMIT");
  yield line({ end: true });
}

export function dumpToFile(client: PoolClient, dataDir: string, file: string, missing: string[] = []): Promise<void> {
  return pipeline(dump(client, dataDir, missing), createGzip(), createWriteStream(file, { mode: 0o600, flush: true }));
}

async function* batches(client: PoolClient, select: string): AsyncGenerator<string> {
  await client.query(
    `DECLARE dumped NO SCROLL CURSOR FOR SELECT row_to_json(each_row)::text AS row FROM (${select}) each_row`,
  );
  // Rows range from bytes to megabytes, so each fetch is sized by the last.
  for (let count = 1; ; ) {
    const { rows } = await client.query(`FETCH ${count} FROM dumped`);
    if (rows.length === 0) break;
    const batch = `[${rows.map(({ row }) => row)}]`;
    yield batch;
    count = batch.length < BATCH_CHARACTERS ? Math.min(count * 2, 64) : 1;
  }
  await client.query("CLOSE dumped");
}
