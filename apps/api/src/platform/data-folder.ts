import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdir, readFile, rm, symlink, unlink, writeFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeFolderDurably, renameDurably } from "./durable.ts";
import { StartupError } from "./startup-error.ts";

/** The whole path of a Unix socket may have about 100 bytes. */
const LONGEST_SOCKET_FOLDER = 80;

export async function makeDataFolder(dataDir: string): Promise<void> {
  await makeFolderDurably(join(dataDir, "run")).catch((error: Error) => {
    throw new StartupError(`Cannot use the data folder ${dataDir} (${error.message}). Name another with --data-dir.`);
  });
}

/**
 * Two processes on one embedded database would lose rows. Each listens on a socket of its own in the folder, and
 * then tries the others: one that answers is alive, and one that a killed process left behind is not.
 */
export async function lockDataFolder(dataDir: string): Promise<{ release(): Promise<void> }> {
  const folder = join(dataDir, "run");
  const own = `${process.pid}-${randomBytes(3).toString("hex")}.lock`;
  const server = createServer((socket) => socket.destroy()).unref();
  async function release() {
    await once(server.close(), "close");
    await rm(join(folder, own), { force: true });
  }

  await byShortPath(folder, async (sockets) => {
    await once(server.listen(join(sockets, own)), "listening").catch((error: Error) => {
      throw new StartupError(
        `Cannot lock the data folder ${dataDir} (${error.message}). Name another with --data-dir.`,
      );
    });
    for (const name of await readdir(sockets)) {
      if (name === own || !name.endsWith(".lock")) continue;
      if (await answers(join(sockets, name))) {
        await release();
        throw new StartupError(
          `The data folder ${dataDir} is in use by another Headgate (process ${Number.parseInt(name, 10)}). ` +
            "Stop that one, or name another folder with --data-dir.",
        );
      }
      await rm(join(sockets, name), { force: true });
    }
  });
  return { release };
}

async function byShortPath(folder: string, action: (path: string) => Promise<void>): Promise<void> {
  if (Buffer.byteLength(folder) <= LONGEST_SOCKET_FOLDER) return action(folder);
  const link = join(tmpdir(), `headgate-${randomBytes(6).toString("hex")}`);
  await symlink(folder, link);
  await action(link).finally(() => unlink(link));
}

function answers(path: string): Promise<boolean> {
  const socket = connect(path);
  return once(socket, "connect")
    .then(
      () => true,
      ({ code }) => code !== "ECONNREFUSED" && code !== "ENOENT",
    )
    .finally(() => socket.destroy());
}

export async function readSecretFile(path: string): Promise<string | undefined> {
  try {
    return (await readFile(path, "utf8")).trim() || undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** Whole or not at all, and readable only by its owner. */
export async function writeSecretFile(path: string, secret: string): Promise<void> {
  const draft = `${path}.${process.pid}`;
  await writeFile(draft, `${secret}\n`, { mode: 0o600, flush: true });
  await renameDurably(draft, path);
}
