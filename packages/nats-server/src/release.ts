import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { run } from "./run.ts";

export const RELEASES_URL = "https://github.com/nats-io/nats-server/releases/download";
export const PROGRAM = process.platform === "win32" ? "nats-server.exe" : "nats-server";
const TIMEOUT_MS = 120_000;

/** Where Go's names differ from Node's. */
const GO_NAMES: Record<string, string> = { win32: "windows", x64: "amd64", ia32: "386", arm: "arm7", ppc64: "ppc64le" };

/** The name of a release's archive, which is also that of the folder inside it. */
export function releaseName(version: string, platform: string = process.platform, arch: string = process.arch): string {
  return `nats-server-v${version}-${GO_NAMES[platform] ?? platform}-${GO_NAMES[arch] ?? arch}`;
}

async function download(url: string): Promise<Buffer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((error) => {
    throw new Error(`${url} cannot be reached (${error.cause?.code ?? error.message})`);
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/** Unpacks the makers' release into `folder`, once its checksum matches, and gives the program's path. */
export async function unpackRelease(version: string, folder: string, releasesUrl: string): Promise<string> {
  const name = releaseName(version);
  const file = `${name}.${process.platform === "win32" ? "zip" : "tar.gz"}`;
  const sums = String(await download(`${releasesUrl}/v${version}/SHA256SUMS`));
  const [expected] =
    sums
      .split("\n")
      .map((line) => line.trim().split(/\s+\*?/))
      .find(([, listed]) => listed === file) ?? [];
  if (!expected) throw new Error(`the release has no ${file}`);
  const archive = await download(`${releasesUrl}/v${version}/${file}`);
  if (createHash("sha256").update(archive).digest("hex") !== expected) {
    throw new Error(`${file} does not match its published checksum`);
  }
  await writeFile(join(folder, file), archive);
  await run("tar", ["-xf", file], folder);
  return join(folder, name, PROGRAM);
}
