import { createReadStream, existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { pipeline as pipe, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { listSome } from "@headgate/shared";
import { type Flags, postgresUrl, readConfig, setting } from "../config.ts";
import { renameDurably } from "../durable.ts";
import { NewerFormat } from "../formats.ts";
import { findKey, keyFile, unwrapDataKey } from "../installation.ts";
import { applyMigrations } from "../migrate.ts";
import { StartupError } from "../startup-error.ts";
import { DUMP_FORMAT, type DumpHeader, dump, dumpToFile } from "./dump.ts";
import { load, STAND_BY } from "./load.ts";
import { placeOf, withInstallation } from "./session.ts";
import type { StoredSnapshots } from "./stored-snapshots.ts";

export async function backup(flags: Flags, file: string): Promise<string> {
  const config = readConfig(flags);
  if (existsSync(file)) throw new StartupError(`${file} exists already. Name a new file.`);
  const draft = `${file}.partial`;
  const missing: string[] = [];
  try {
    await withInstallation(config, (client) => dumpToFile(client, config.dataDir, draft, missing));
    await renameDurably(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw isFileError(error) ? new StartupError(`Cannot write ${file} (${error.message}).`) : error;
  }
  const key = config.secretKey || config.databaseUrl ? "HEADGATE_SECRET_KEY" : keyFile(config.dataDir);
  return `Wrote ${file}. Restoring it needs the secret key, which is not in it: keep a copy of ${key}.${leftOut(missing, config.dataDir)}`;
}

type RestoreFlags = Flags & { takeOver?: boolean };

export function restoreBackup(flags: RestoreFlags, file: string): Promise<string> {
  return restoreFrom(flags, file, () => createReadStream(file));
}

/** `file` is what messages call the backup that `open` reads. */
export async function restoreFrom(
  flags: RestoreFlags,
  file: string,
  open: () => Readable,
  stored?: StoredSnapshots,
): Promise<string> {
  const config = readConfig(flags);
  try {
    const lines = readLines(open);
    const header: DumpHeader = JSON.parse((await lines.next()).value ?? "");
    const format = Number(/^headgate-backup\/(\d+)$/.exec(header?.format)?.[1]);
    if (!format) throw new SyntaxError("it does not begin like one");
    if (format > DUMP_FORMAT) throw new NewerFormat(file, format);
    const key = await findKey(config);
    if (!key || !unwrapDataKey(header.dataKey, key)) {
      throw new StartupError(
        `The backup needs the secret key that was in use on ${header.createdAt}. Set HEADGATE_SECRET_KEY to it.`,
      );
    }
    const newer = await load(config, header, lines, { standby: !flags.takeOver, stored });
    const standby = flags.takeOver
      ? ""
      : " It applies nothing until the original has stopped and an admin runs: headgate take-over";
    return `Restored the backup of ${header.createdAt} into ${placeOf(config)}. Start Headgate with the same key.${standby}${newer}`;
  } catch (error) {
    if (isFileError(error)) throw new StartupError(`Cannot read ${file} (${error.message}).`);
    if (!(error instanceof SyntaxError) && !String((error as NodeJS.ErrnoException).code).startsWith("Z_")) throw error;
    throw new StartupError(
      `${file} is not a whole Headgate backup (${(error as Error).message}). Nothing was restored.`,
    );
  }
}

/** Copies the embedded database to the PostgreSQL server at `url`. */
export async function moveDatabase(flags: Flags, url: string): Promise<string> {
  const { dataDir, secretKey } = readConfig(flags);
  const databaseUrl = setting("HEADGATE_DATABASE_URL", postgresUrl, ["The database to move to", url]);
  if (!databaseUrl) throw new StartupError("Name the PostgreSQL database to move to.");
  const missing: string[] = [];
  await withInstallation({ dataDir, databaseUrl: undefined }, async (client) => {
    const lines = dump(client, dataDir, missing);
    await load({ dataDir, databaseUrl }, JSON.parse((await lines.next()).value), lines, { standby: false });
    // The old copy goes on standby: started by mistake, it would undo what the moved installation does.
    await client.query("BEGIN");
    await applyMigrations(client);
    await client.query(`${STAND_BY}; COMMIT`);
  });
  return [
    "Copied everything to PostgreSQL. From now on, start Headgate with:",
    "  HEADGATE_DATABASE_URL  that URL",
    `  HEADGATE_SECRET_KEY    ${secretKey ? "as it is now" : `the content of ${keyFile(dataDir)}`}`,
    "  HEADGATE_ADMIN_TOKEN   your admin token, if it is to stay the same",
    `The embedded database is still in ${dataDir}, on standby, and no longer follows.${leftOut(missing, dataDir)}`,
  ].join("\n");
}

function leftOut(missing: string[], dataDir: string): string {
  return missing.length > 0 ? ` Snapshots whose files are not in ${dataDir} are left out: ${listSome(missing)}.` : "";
}

async function* readLines(open: () => Readable): AsyncGenerator<string> {
  // A fault in the file reaches the reader through the last stream.
  yield* createInterface({ input: pipe(open(), createGunzip(), () => {}) });
}

function isFileError(error: unknown): error is NodeJS.ErrnoException {
  return (
    error instanceof Error &&
    ["open", "read", "write", "rename"].includes((error as NodeJS.ErrnoException).syscall ?? "")
  );
}
