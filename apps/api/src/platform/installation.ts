import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { type Config, secretKey } from "./config.ts";
import { readSecretFile, writeSecretFile } from "./data-folder.ts";
import { type Db, lockName } from "./database.ts";
import { renameDurably } from "./durable.ts";
import { NewerFormat } from "./formats.ts";
import { SecretBox } from "./secret-box.ts";
import { StartupError } from "./startup-error.ts";

type KeyConfig = Pick<Config, "dataDir" | "databaseUrl" | "secretKey">;

export const keyFile = (dataDir: string) => join(dataDir, "secret-key");
export const nextKeyFile = (dataDir: string) => join(dataDir, "secret-key.next");

/** Secrets are sealed with a data key, and that with the operator's key. Opening it shows that the key is right. */
export function wrapDataKey(dataKey: Buffer, key: Buffer): string {
  return new SecretBox(key).seal(dataKey.toString("base64"), "data-key");
}

export function unwrapDataKey(wrapped: string, key: Buffer): Buffer | undefined {
  try {
    return Buffer.from(new SecretBox(key).open(wrapped, "data-key"), "base64");
  } catch (error) {
    if (error instanceof NewerFormat) throw error;
    return undefined;
  }
}

export async function findKey(config: KeyConfig): Promise<Buffer | undefined> {
  if (config.secretKey) return config.secretKey;
  if (config.databaseUrl) {
    throw new StartupError(
      "HEADGATE_SECRET_KEY is required with a PostgreSQL server, and the same on every replica. " +
        "Make one with: openssl rand -base64 32",
    );
  }
  const text = await readSecretFile(keyFile(config.dataDir));
  try {
    return text === undefined ? undefined : secretKey(text);
  } catch {
    throw new StartupError(`${keyFile(config.dataDir)} does not hold 32 bytes in base64. Put the key back.`);
  }
}

/** Reads the installation, or makes it on the first start. */
export async function openInstallation(db: Db, config: KeyConfig) {
  const row = await db.$transaction(async (tx) => {
    await lockName(tx, "installation");
    const existing = await tx.installation.findFirst();
    if (existing) return existing;
    const found = await findKey(config);
    const key = found ?? randomBytes(32);
    if (!found) await writeSecretFile(keyFile(config.dataDir), key.toString("base64"));
    const data = { id: randomBytes(6).toString("hex"), dataKey: wrapDataKey(randomBytes(32), key) };
    return tx.installation.create({ data });
  });
  return { ...row, dataKey: await unlockDataKey(row.dataKey, config), wrappedDataKey: row.dataKey };
}

export async function unlockDataKey(wrapped: string, config: KeyConfig): Promise<Buffer> {
  const file = keyFile(config.dataDir);
  const key = await findKey(config);
  if (!key)
    throw new StartupError(`This database's secret key is missing. Set HEADGATE_SECRET_KEY, or put ${file} back.`);
  const dataKey = unwrapDataKey(wrapped, key) ?? (await finishRotation(wrapped, config.dataDir));
  if (dataKey) return dataKey;
  throw new StartupError(
    `${config.secretKey ? "HEADGATE_SECRET_KEY" : file} is not the key that this database's secrets are encrypted with. ` +
      "Start with that key; to change it, run headgate rotate-key.",
  );
}

/** A rotation that was cut short after the database had taken the new key. */
async function finishRotation(wrapped: string, dataDir: string): Promise<Buffer | undefined> {
  const next = await readSecretFile(nextKeyFile(dataDir));
  const dataKey = next ? unwrapDataKey(wrapped, secretKey(next)) : undefined;
  if (dataKey) await renameDurably(nextKeyFile(dataDir), keyFile(dataDir));
  return dataKey;
}
