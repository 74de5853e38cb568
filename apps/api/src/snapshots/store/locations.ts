import { fileURLToPath } from "node:url";
import { type Config, type Platform, StartupError } from "../../platform/index.ts";
import { IN_DATA_FOLDER, IN_DATABASE, snapshotFolder } from "../../platform/snapshot-places.ts";
import { DatabaseStore } from "./database-store.ts";
import { FolderStore } from "./folder-store.ts";
import type { NamedStore, Store } from "./store.ts";

/** HEADGATE_SNAPSHOT_URL as it is stored with each snapshot. Throws `StartupError`. */
export function locationOf({ snapshotUrl: setting, databaseUrl }: Config): string {
  if (!setting) return databaseUrl ? IN_DATABASE : IN_DATA_FOLDER;
  const url = URL.parse(setting);
  const refuse = (why: string) => new StartupError(`HEADGATE_SNAPSHOT_URL: ${why}`);
  if (url?.protocol === "file:" && !url.hostname) return url.href;
  if (url?.protocol !== "s3:" || !url.hostname) throw refuse("Expected s3://bucket/prefix or file:///a/folder.");
  if (url.username)
    throw refuse("Give the credentials as AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, not in the URL.");
  const unknown = [...url.searchParams.keys()].find((key) => key !== "endpoint" && key !== "region");
  if (unknown) throw refuse(`It takes ?endpoint= and ?region=, but found "${unknown}".`);
  if (!/^https?:\/\/./.test(url.searchParams.get("endpoint") ?? "https://default"))
    throw refuse("The endpoint is a URL, such as https://s3.example.com.");
  return url.href;
}

export async function openStore(location: string, { config, db }: Platform): Promise<Store> {
  if (location === IN_DATABASE) return new DatabaseStore(db);
  return isNamed(location) ? openNamedStore(location) : new FolderStore(snapshotFolder(config.dataDir));
}

export const isNamed = (location: string) => location !== IN_DATABASE && location !== IN_DATA_FOLDER;

/** Equal for replicas that see the same snapshots. */
export const storeIdOf = (location: string) => location.split("?")[0] ?? location;

export async function openNamedStore(location: string): Promise<NamedStore> {
  if (!location.startsWith("s3:")) return new FolderStore(fileURLToPath(location));
  const { S3Store } = await import("./s3-store.ts");
  return new S3Store(new URL(location));
}
