import { createHmac } from "node:crypto";
import { join } from "node:path";
import { type Platform, readSecretFile, writeSecretFile } from "../platform/index.ts";
import { newSecret } from "./secrets.ts";

export const isGuessable = (token: string) => token.length < 20;

export const adminTokenFile = (dataDir: string) => join(dataDir, "admin-token");

/** The configured token, or one that is generated and kept in the data folder. */
export async function loadAdminToken({ config, installationId, log }: Platform): Promise<string> {
  if (config.adminToken && isGuessable(config.adminToken)) {
    log.warn("HEADGATE_ADMIN_TOKEN is short enough to be guessed. Make one with: openssl rand -hex 32");
  }
  if (config.adminToken) return config.adminToken;
  const path = adminTokenFile(config.dataDir);
  const kept = await readSecretFile(path);
  // Replicas share no folder, so they all derive it from the key that they do share.
  const token =
    config.databaseUrl && config.secretKey
      ? `hga_${createHmac("sha256", config.secretKey).update(`admin-token/${installationId}`).digest("base64url")}`
      : (kept ?? newSecret("hga"));
  if (token !== kept) await writeSecretFile(path, token);
  return token;
}
