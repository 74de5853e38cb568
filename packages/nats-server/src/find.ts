import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { unpackDebianPackage } from "./debian.ts";
import { PROGRAM, RELEASES_URL, unpackRelease } from "./release.ts";
import { run } from "./run.ts";

/** Newest first. */
const BUILDS = [
  { series: "2.15", suite: "sid", release: "2.15.1" },
  { series: "2.14", suite: undefined, release: "2.14.5" },
  { series: "2.10", suite: "trixie", release: "2.10.27" },
  { series: "2.9", suite: "bookworm", release: "2.9.10" },
] as const;

export const SERIES = BUILDS.map((build) => build.series);
export type Series = (typeof SERIES)[number];

export interface Binary {
  path: string;
  version: string;
}

export interface FindOptions {
  /** Default: the one on PATH, else the newest that runs on this machine. */
  series?: Series;
  cacheFolder?: string;
  /** Where to look, in order. */
  sources?: ("path" | "debian" | "release")[];
  releasesUrl?: string;
  /** Told before each download, which takes some seconds. */
  onDownload?: (what: string) => void;
}

function userCacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const fallback = process.platform === "darwin" ? "Library/Caches" : ".cache";
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), fallback), "headgate", "nats-server");
}

async function inspect(path: string, series: Series | undefined): Promise<Binary> {
  const version = /\d+\.\d+\.\d+\S*/.exec(await run(path, ["--version"]))?.[0];
  if (!version) throw new Error("it does not print a version");
  if (series && !version.startsWith(`${series}.`)) throw new Error(`it is ${version}`);
  return { path, version };
}

/** The nats-server at `path`, whatever its version. */
export function natsServerAt(path: string): Promise<Binary> {
  return inspect(resolve(path), undefined).catch((error: Error) => {
    throw new Error(`${path} cannot be run as nats-server: ${error.message}`);
  });
}

/** Finds nats-server on PATH, else fetches Debian's package, else the makers' release. Downloads are cached. */
export async function findNatsServer(options: FindOptions = {}): Promise<Binary> {
  const { series, cacheFolder = userCacheFolder(), releasesUrl = RELEASES_URL } = options;

  /** Unpacks in a folder of its own and then renames, so that first uses at once cannot see half a file. */
  const cached = (key: string, what: string, unpack: (folder: string) => Promise<string>) => {
    const path = join(cacheFolder, `${key}-${PROGRAM}`);
    const install = async () => {
      options.onDownload?.(what);
      await mkdir(cacheFolder, { recursive: true });
      const folder = await mkdtemp(join(cacheFolder, "unpacking-"));
      try {
        const unpacked = await inspect(await unpack(folder), series);
        await rename(unpacked.path, path);
        return { ...unpacked, path };
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    };
    return { what, get: () => inspect(path, series).catch(install) };
  };

  const builds = BUILDS.filter((build) => !series || build.series === series);
  const ways = {
    path: [{ what: "PATH", get: () => inspect("nats-server", series) }],
    debian: builds.flatMap(({ suite }) =>
      suite && process.platform === "linux"
        ? cached(suite, `Debian's package (${suite})`, (folder) => unpackDebianPackage(suite, folder))
        : [],
    ),
    release: builds.map(({ release }) =>
      cached(release, `release ${release}`, (folder) => unpackRelease(release, folder, releasesUrl)),
    ),
  };

  const tried: string[] = [];
  for (const { what, get } of (options.sources ?? ["path", "debian", "release"]).flatMap((source) => ways[source])) {
    try {
      return await get();
    } catch (error) {
      tried.push(`  ${what}: ${(error as Error).message}`);
    }
  }
  throw new Error(
    [
      `nats-server${series ? ` ${series}` : ""} was not found, and could not be downloaded.`,
      ...tried,
      "Install it so that it is on PATH: `brew install nats-server`, `apt install nats-server`, or see",
      "https://docs.nats.io/running-a-nats-service/introduction/installation",
    ].join("\n"),
  );
}
