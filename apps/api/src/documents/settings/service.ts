import { parseJson, type Settings, stringifyJson } from "@headgate/shared";
import { type Actor, audit, authorize } from "../../access/index.ts";
import { etagOf } from "../../http/index.ts";
import { lockName, type Tx } from "../../platform/index.ts";
import { DEFAULT_SETTINGS, unpinAll } from "../revisions/index.ts";

export interface StoredSettings {
  body: Settings;
  etag: string;
}

/** The settings always exist: until they are saved, they are the defaults. */
export async function readSettings(tx: Tx): Promise<StoredSettings> {
  const row = await tx.settings.findUnique({ where: { id: 1 } });
  if (!row) return { body: DEFAULT_SETTINGS, etag: etagOf(DEFAULT_SETTINGS) };
  return { body: parseJson<Settings>(row.body), etag: row.etag };
}

export function lockSettings(tx: Tx): Promise<void> {
  return lockName(tx, "settings");
}

export async function saveSettings(tx: Tx, actor: Actor, body: Settings): Promise<StoredSettings> {
  authorize(actor, "owner", undefined, { action: "Changing the settings" });
  await lockSettings(tx);
  const current = await readSettings(tx);
  const etag = etagOf(body);
  await unpinAll(tx, actor, "settings");
  if (etag === current.etag) return current;
  const data = { body: stringifyJson(body), etag };
  await tx.settings.upsert({ where: { id: 1 }, create: data, update: data });
  await audit(tx, { actor, action: "settings.update", target: "settings", before: current.body, after: body });
  return { body, etag };
}
