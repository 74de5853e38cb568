// The snapshots in the data folder are part of an installation, so a dump carries them, still encrypted.

import { appendFile, open, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { PoolClient } from "pg";
import type { Storage } from "../database.ts";
import { makeFolderDurably, syncTree } from "../durable.ts";
import { IN_DATA_FOLDER, IN_DATABASE, PART_BYTES, snapshotFolder } from "../snapshot-places.ts";

export interface FilePart {
  object: string;
  seq: number;
  /** In base64. */
  bytes: string;
}

/** Adds the id of each snapshot whose file is not there to `missing`. */
export async function* readFiles(client: PoolClient, dataDir: string, missing: string[]): AsyncGenerator<FilePart> {
  const { rows } = await client.query("SELECT id, object FROM snapshots WHERE location = $1 AND status = 'ready'", [
    IN_DATA_FOLDER,
  ]);
  for (const { id, object } of rows) {
    const file = await open(join(snapshotFolder(dataDir), object)).catch((error) => {
      if (error.code !== "ENOENT") throw error;
      missing.push(id);
    });
    let seq = 0;
    for await (const bytes of file?.createReadStream({ highWaterMark: PART_BYTES }) ?? [])
      yield { object, seq: seq++, bytes: bytes.toString("base64") };
  }
}

/** Puts the files where the target would have put them itself. */
export function fileWriter(client: PoolClient, { dataDir, databaseUrl }: Storage) {
  const folder = snapshotFolder(dataDir);
  const written: string[] = [];
  return {
    async add({ object, seq, bytes }: FilePart): Promise<void> {
      const content = Buffer.from(bytes, "base64");
      if (seq === 0) written.push(object);
      if (databaseUrl) {
        await client.query("INSERT INTO snapshot_parts VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", [
          object,
          seq,
          content,
        ]);
        return;
      }
      await makeFolderDurably(folder);
      await (seq === 0 ? writeFile : appendFile)(join(folder, basename(object)), content, { mode: 0o600 });
    },
    async finish(): Promise<void> {
      if (databaseUrl)
        await client.query("UPDATE snapshots SET location = $1, store_id = $1 WHERE object = ANY($2)", [
          IN_DATABASE,
          written,
        ]);
      else if (written.length > 0) await syncTree(folder);
    },
  };
}
