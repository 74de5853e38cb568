// A file survives a power cut only once its bytes, its name and its folder's name have each reached the disk.
import { mkdir, open, readdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";

/** For a file its bytes, and for a folder the names in it. */
export async function sync(path: string): Promise<void> {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}

export async function syncTree(folder: string): Promise<void> {
  for (const name of await readdir(folder, { recursive: true })) await sync(join(folder, name));
  await sync(folder);
}

/** `from` has been synced. */
export async function renameDurably(from: string, to: string): Promise<void> {
  await rename(from, to);
  await sync(dirname(to));
}

/** With its parents, and readable only by its owner. */
export async function makeFolderDurably(folder: string): Promise<void> {
  const first = await mkdir(folder, { recursive: true, mode: 0o700 });
  for (let made = folder; first && made.length >= first.length; made = dirname(made)) await sync(dirname(made));
}
