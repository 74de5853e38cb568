import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { PoolConfig } from "pg";
import { lockDataFolder } from "./data-folder.ts";
import { renameDurably, syncTree } from "./durable.ts";
import { EmbeddedSocket } from "./embedded-socket.ts";
import { EmbeddedThread } from "./embedded-thread.ts";
import { StartupError } from "./startup-error.ts";

export const databaseFolder = (dataDir: string) => join(dataDir, "database");

/** Postgres on a thread of this process, reached with the same driver as a server. */
export async function startEmbedded(dataDir: string): Promise<{ pool: PoolConfig; stop(): Promise<void> }> {
  const lock = await lockDataFolder(dataDir);
  const folder = databaseFolder(dataDir);
  if (!existsSync(folder)) await initialise(folder);
  await syncOnce(folder);
  const db = await EmbeddedThread.open({ folder, isDraft: false }).catch((error) => {
    throw new StartupError(
      `Cannot open the database in ${folder} (${error.message}). If it is damaged, restore a backup.`,
    );
  });
  return {
    // PGlite has one session, so callers take turns on one connection.
    pool: { stream: () => new EmbeddedSocket(db), user: "postgres", ssl: false, max: 1, idleTimeoutMillis: 0 },
    async stop() {
      await db.close();
      await lock.release();
    },
  };
}

/** A first start that is cut short must not leave half a database. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await EmbeddedThread.open({ folder: draft, isDraft: true })).close();
  await syncOnce(draft);
  await renameDurably(draft, folder);
}

/** Postgres syncs only what it changes, and neither its set-up nor release 0.1.0 synced anything. */
async function syncOnce(folder: string): Promise<void> {
  const mark = join(folder, "headgate-synced");
  if (existsSync(mark)) return;
  await syncTree(folder);
  await writeFile(mark, "");
}
