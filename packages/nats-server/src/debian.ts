import { existsSync } from "node:fs";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { run } from "./run.ts";

const KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";

async function debianMirror(): Promise<string> {
  // --no-release-info reads the configured sources, so it works before any `apt-get update`.
  const sources = await run("apt-get", ["indextargets", "--no-release-info", "--format", "$(REPO_URI)"]);
  const mirror = sources.split("\n").find((uri) => /\/debian\/?$/.test(uri));
  if (!mirror) throw new Error("apt's sources have no Debian mirror");
  return mirror;
}

/**
 * Unpacks a Debian suite's nats-server into `folder`, and gives the program's path. apt keeps its
 * state in that folder too, so it needs no root, and it checks Debian's signatures as usual.
 */
export async function unpackDebianPackage(suite: string, folder: string): Promise<string> {
  const sources = join(folder, "sources.list");
  await writeFile(sources, `deb [signed-by=${KEYRING}] ${await debianMirror()} ${suite} main\n`);
  for (const path of ["lists/partial", "cache/archives/partial"]) await mkdir(join(folder, path), { recursive: true });
  const options = Object.entries({
    "Dir::Etc::SourceList": sources,
    "Dir::Etc::SourceParts": "/dev/null",
    "Dir::State::Lists": join(folder, "lists"),
    "Dir::State::Status": "/dev/null",
    "Dir::Cache": join(folder, "cache"),
    "Acquire::Languages": "none",
  }).flatMap(([name, value]) => ["-o", `${name}=${value}`]);
  await run("apt-get", ["-qq", ...options, "update"], folder);
  await run("apt-get", ["-qq", ...options, "download", "nats-server"], folder);
  const archive = (await readdir(folder)).find((name) => name.endsWith(".deb"));
  if (!archive) throw new Error("apt downloaded no package");
  await run("dpkg-deb", ["--extract", archive, "root"], folder);
  const program = ["bin", "sbin"].map((bin) => join(folder, "root/usr", bin, "nats-server")).find(existsSync);
  if (!program) throw new Error(`${archive} holds no nats-server`);
  return program;
}
