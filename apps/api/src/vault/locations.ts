import { randomUUID } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { StartupError } from "../platform/index.ts";
import { FolderStore } from "./folder-store.ts";
import type { Store } from "./store.ts";

const ID_FILE = "snapshot-store-id";

/** HEADGATE_SNAPSHOT_URL as it is stored with each snapshot; empty for the data folder. Throws `StartupError`. */
export function locationOf(setting: string | undefined): string {
  if (!setting) return "";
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

export async function openStore(location: string, dataDir: string): Promise<Store> {
  if (!location.startsWith("s3:"))
    return new FolderStore(location ? fileURLToPath(location) : join(dataDir, "snapshots"));
  const { S3Store } = await import("./s3-store.ts");
  return new S3Store(new URL(location));
}

/** Equal for replicas that see the same snapshots. A data folder is known by a file in it. */
export async function storeIdOf(location: string, dataDir: string): Promise<string> {
  if (location) return location.split("?")[0] ?? location;
  const file = join(dataDir, ID_FILE);
  await mkdir(dataDir, { recursive: true });
  await writeFile(file, randomUUID(), { flag: "wx" }).catch((error) => {
    if (error.code !== "EEXIST") throw error;
  });
  return readFile(file, "utf8");
}
