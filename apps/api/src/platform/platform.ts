import { setMaxListeners } from "node:events";
import { Background } from "./background.ts";
import type { Config } from "./config.ts";
import { makeDataFolder } from "./data-folder.ts";
import { type Db, openDatabase } from "./database.ts";
import { Events } from "./events.ts";
import { findKey, openInstallation } from "./installation.ts";
import { Jobs } from "./jobs.ts";
import { createLog, type Log } from "./log.ts";
import { Lookout } from "./lookout.ts";
import { dumpToFile } from "./maintenance/dump.ts";
import { tuneRuntime } from "./runtime.ts";
import { SecretBox } from "./secret-box.ts";
import { Standby } from "./standby.ts";

/** What every feature is built from. */
export interface Platform {
  config: Config;
  db: Db;
  jobs: Jobs;
  lookout: Lookout;
  secrets: SecretBox;
  events: Events;
  background: Background;
  standby: Standby;
  log: Log;
  installationId: string;
  /** False if the key was rotated while this replica was cut off from the database. */
  hasCurrentKey(): Promise<boolean>;
  /** Writes what `headgate backup` does, beside the running server. */
  dumpTo(file: string): Promise<void>;
  /** Aborts as soon as the process is asked to stop. */
  stopping: AbortSignal;
  /** What `repeat` has started. Each settles after its last round. */
  loops: Promise<void>[];
}

export interface OpenPlatform extends Platform {
  beginStop(): void;
  close(): Promise<void>;
}

export async function openPlatform(config: Config): Promise<OpenPlatform> {
  tuneRuntime();
  const log = createLog(config.logLevel);
  await makeDataFolder(config.dataDir);
  await findKey(config);
  const { db, pool, close } = await openDatabase(config, log);
  const installation = await openInstallation(db, config).catch(async (error) => {
    await close();
    throw error;
  });
  const events = new Events(db, config.databaseUrl, log);
  await events.start();
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const standby = new Standby(db, stop.signal, installation.standbySince);
  const lookout = new Lookout(pool);
  const jobs = new Jobs(pool, events, lookout, standby, log);
  await jobs.start({ alone: !config.databaseUrl });
  return {
    config,
    db,
    jobs,
    lookout,
    events,
    background: new Background(),
    standby,
    log,
    secrets: new SecretBox(installation.dataKey),
    installationId: installation.id,
    hasCurrentKey: async () => (await db.installation.count({ where: { dataKey: installation.wrappedDataKey } })) > 0,
    async dumpTo(file) {
      const client = await pool.connect();
      await dumpToFile(client, config.dataDir, file)
        .catch((error) => client.query("ROLLBACK").finally(() => Promise.reject(error)))
        .finally(() => client.release());
    },
    stopping: stop.signal,
    loops: [],
    beginStop: () => stop.abort(),
    async close() {
      lookout.stop();
      await events.stop();
      await close();
    },
  };
}
