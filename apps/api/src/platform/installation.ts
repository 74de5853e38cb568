import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { type Config, secretKey } from "./config.ts";
import { readSecretFile, writeSecretFile } from "./data-folder.ts";
import { type Db, lockName } from "./database.ts";
import { SecretBox } from "./secret-box.ts";
import { StartupError } from "./startup-error.ts";

type KeyConfig = Pick<Config, "dataDir" | "databaseUrl" | "secretKey">;

export const keyFile = (dataDir: string) => join(dataDir, "secret-key");

/** Secrets are sealed with a data key, and only that with the operator's key, so a rotation rewrites one row. */
export function wrapDataKey(dataKey: Buffer, key: Buffer): string {
  return new SecretBox(key).seal(dataKey.toString("base64"), "data-key");
}

export function unwrapDataKey(wrapped: string, key: Buffer): Buffer | undefined {
  try {
    return Buffer.from(new SecretBox(key).open(wrapped, "data-key"), "base64");
  } catch {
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
export async function openInstallation(db: Db, config: KeyConfig): Promise<{ id: string; dataKey: Buffer }> {
  let key = await findKey(config);
  const row = await db.$transaction(async (tx) => {
    await lockName(tx, "installation");
    const existing = await tx.installation.findFirst();
    if (existing) return existing;
    if (!key) {
      key = randomBytes(32);
      await writeSecretFile(keyFile(config.dataDir), key.toString("base64"));
    }
    const data = { id: randomBytes(6).toString("hex"), dataKey: wrapDataKey(randomBytes(32), key) };
    return tx.installation.create({ data });
  });
  if (!key) {
    throw new StartupError(
      `This database's secret key is missing. Set HEADGATE_SECRET_KEY, or put ${keyFile(config.dataDir)} back.`,
    );
  }
  const dataKey = unwrapDataKey(row.dataKey, key);
  if (dataKey) return { id: row.id, dataKey };
  throw new StartupError(
    `${config.secretKey ? "HEADGATE_SECRET_KEY" : keyFile(config.dataDir)} is not the key that this database's ` +
      "secrets are encrypted with. Start with that key; to change it, run headgate rotate-key.",
  );
}
