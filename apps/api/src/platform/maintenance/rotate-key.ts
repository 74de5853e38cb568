import { randomBytes } from "node:crypto";
import type { PoolClient } from "pg";
import { type Flags, readConfig, secretKey, setting } from "../config.ts";
import { writeSecretFile } from "../data-folder.ts";
import { renameDurably } from "../durable.ts";
import { REPLICAS_LOCK } from "../events.ts";
import { keyFile, nextKeyFile, unlockDataKey, wrapDataKey } from "../installation.ts";
import { SecretBox } from "../secret-box.ts";
import { StartupError } from "../startup-error.ts";
import { withInstallation } from "./session.ts";

/** Every column that holds a sealed secret, and in SQL the context that it is sealed with. */
const SEALED = [
  { table: "connections", column: "secrets", context: "'connection/' || tenant_id || '/' || name" },
  { table: "operators", column: "secrets", context: "'operator/' || name" },
  { table: "held_texts", column: "sealed", context: "'held/' || id" },
  { table: "sso_renewals", column: "refresh_token", context: "'sso/' || user_id" },
  { table: "webhooks", column: "secret", context: "'webhook/' || name" },
  { table: "snapshots", column: "key", context: "'snapshot/' || object" },
];

/** The data key is replaced too, so that the old key with an old backup opens nothing that is stored later. */
export async function rotateKey(flags: Flags): Promise<string> {
  const config = readConfig(flags);
  const inFile = !config.secretKey && !config.databaseUrl;
  const next = setting("HEADGATE_NEW_SECRET_KEY", secretKey) ?? (inFile ? randomBytes(32) : undefined);
  if (!next)
    throw new StartupError("Set HEADGATE_NEW_SECRET_KEY to the new key. Make one with: openssl rand -base64 32");

  await withInstallation(config, async (client) => {
    await client.query("BEGIN");
    const lock = await client.query(`SELECT pg_try_advisory_xact_lock(${REPLICAS_LOCK}) AS alone`);
    if (!lock.rows[0].alone) {
      throw new StartupError("Headgate is running on this database. Stop every replica, then rotate the key.");
    }
    const { rows } = await client.query("SELECT data_key FROM installation");
    const former = await unlockDataKey(rows[0]?.data_key ?? "", config);
    const dataKey = randomBytes(32);
    await reseal(client, new SecretBox(former), new SecretBox(dataKey));
    // Both keys are on disk until the database has taken the new one.
    if (inFile) await writeSecretFile(nextKeyFile(config.dataDir), next.toString("base64"));
    await client.query("UPDATE installation SET data_key = $1", [wrapDataKey(dataKey, next)]);
    // The backups in the store need the old key, so the next start writes one for the new.
    const [{ scheduled }] = (await client.query("SELECT to_regclass('own_backup_job') AS scheduled")).rows;
    if (scheduled) await client.query("UPDATE own_backup_job SET tried_at = NULL");
    await client.query("INSERT INTO audit_entries (actor, action) VALUES ('headgate', 'installation.rotate-key')");
    await client.query("COMMIT");
    if (inFile) await renameDurably(nextKeyFile(config.dataDir), keyFile(config.dataDir));
  });
  const where = inFile
    ? `It is in ${keyFile(config.dataDir)}.`
    : "Set HEADGATE_SECRET_KEY to it before the next start.";
  return `Every secret is encrypted with the new key. ${where} Earlier backups still need the old one.`;
}

async function reseal(client: PoolClient, from: SecretBox, to: SecretBox): Promise<void> {
  for (const { table, column, context } of SEALED) {
    const { rows } = await client.query<{ sealed: string; context: string }>(
      `SELECT ${column} AS sealed, ${context} AS context FROM ${table} FOR UPDATE`,
    );
    await client.query(
      `UPDATE ${table} SET ${column} = fresh.sealed FROM unnest($1::text[], $2::text[]) AS fresh (context, sealed)
       WHERE fresh.context = ${context}`,
      [rows.map((row) => row.context), rows.map((row) => to.seal(from.open(row.sealed, row.context), row.context))],
    );
  }
}
