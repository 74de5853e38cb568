import { randomBytes } from "node:crypto";
import { rename } from "node:fs/promises";
import { type Flags, readConfig, secretKey, setting } from "../config.ts";
import { writeSecretFile } from "../data-folder.ts";
import { keyFile, nextKeyFile, unlockDataKey, wrapDataKey } from "../installation.ts";
import { StartupError } from "../startup-error.ts";
import { withInstallation } from "./session.ts";

export async function rotateKey(flags: Flags): Promise<string> {
  const config = readConfig(flags);
  const inFile = !config.secretKey && !config.databaseUrl;
  const next = setting("HEADGATE_NEW_SECRET_KEY", secretKey) ?? (inFile ? randomBytes(32) : undefined);
  if (!next)
    throw new StartupError("Set HEADGATE_NEW_SECRET_KEY to the new key. Make one with: openssl rand -base64 32");

  await withInstallation(config, async (client) => {
    await client.query("BEGIN");
    const { rows } = await client.query("SELECT data_key FROM installation FOR UPDATE");
    const dataKey = await unlockDataKey(rows[0]?.data_key ?? "", config);
    // Both keys are on disk until the database has taken the new one.
    if (inFile) await writeSecretFile(nextKeyFile(config.dataDir), next.toString("base64"));
    await client.query("UPDATE installation SET data_key = $1", [wrapDataKey(dataKey, next)]);
    await client.query("INSERT INTO audit_entries (actor, action) VALUES ('headgate', 'installation.rotate-key')");
    await client.query("COMMIT");
    if (inFile) await rename(nextKeyFile(config.dataDir), keyFile(config.dataDir));
  });
  const where = inFile
    ? `It is in ${keyFile(config.dataDir)}.`
    : "Set HEADGATE_SECRET_KEY to it before the next start.";
  return `The new key is in force. ${where} Earlier backups still need the old one.`;
}
