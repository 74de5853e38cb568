import type { WriteStream } from "node:fs";
import { type FileHandle, open, readdir, rm, stat, statfs } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { makeFolderDurably, sync } from "../../platform/durable.ts";
import { release } from "../../platform/garbage.ts";
import { STORED_FRAME_BYTES } from "./cipher.ts";
import type { NamedStore } from "./store.ts";

/** The database may share the disk, and must be able to record that the step failed, and put the stream back. */
const RESERVE_BYTES = 64 * 1024 * 1024;
const MOST_IDLE_PAIRS = 8;
const LOOK_EVERY_BYTES = 8 * 1024 * 1024;
const SYNC_EVERY_BYTES = 16 * 1024 * 1024;

export class FolderStore implements NamedStore {
  /** The buffers of reads that have ended. */
  readonly #idle: [Buffer, Buffer][] = [];

  constructor(readonly name: string) {}

  async write(object: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    await makeFolderDurably(this.name);
    const file = await open(join(this.name, object), "w", 0o600);
    const sink = file.createWriteStream({ flush: true, highWaterMark: 6 * STORED_FRAME_BYTES });
    await pipeline(releasingBehind(sink, syncingBehind(file, this.#whileThereIsRoom(chunks))), sink);
    await sync(this.name);
  }

  /** Two buffers take turns, one being filled while the other is read: fresh memory costs more than the checksum. */
  async *read(object: string): AsyncIterable<Uint8Array> {
    const file = await open(join(this.name, object));
    const fill = (buffer: Buffer) => {
      const filling = file.read(buffer);
      filling.catch(() => undefined);
      return filling;
    };
    const pair = this.#idle.pop() ?? [Buffer.allocUnsafe(STORED_FRAME_BYTES), Buffer.allocUnsafe(STORED_FRAME_BYTES)];
    try {
      let spare = pair[0];
      for (let filling = fill(pair[1]); ; ) {
        const { buffer, bytesRead } = await filling;
        if (bytesRead === 0) return;
        [filling, spare] = [fill(spare), buffer];
        yield buffer.subarray(0, bytesRead);
      }
    } finally {
      await file.close();
      if (this.#idle.length < MOST_IDLE_PAIRS) this.#idle.push(pair);
    }
  }

  async sizeOf(object: string): Promise<number | undefined> {
    return (await stat(join(this.name, object)).catch(unlessAbsent))?.size;
  }

  async list(prefix: string): Promise<string[]> {
    return ((await readdir(this.name).catch(unlessAbsent)) ?? []).filter((object) => object.startsWith(prefix));
  }

  remove(object: string): Promise<void> {
    return rm(join(this.name, object), { force: true });
  }

  async *#whileThereIsRoom(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let unchecked = LOOK_EVERY_BYTES;
    for await (const chunk of chunks) {
      if (unchecked >= LOOK_EVERY_BYTES) {
        const { bavail, bsize, blocks } = await statfs(this.name);
        // Some network file systems give no size.
        if (blocks > 0 && bavail * bsize < RESERVE_BYTES) throw Object.assign(new Error(), { code: "ENOSPC" });
        unchecked = 0;
      }
      unchecked += chunk.length;
      yield chunk;
    }
  }
}

/** Has the disk take a file while it is written. Gigabytes at its end would hold up all else that uses the disk. */
async function* syncingBehind(file: FileHandle, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let [unsynced, isSyncing] = [0, false];
  let syncing = Promise.resolve();
  for await (const chunk of chunks) {
    unsynced += chunk.length;
    yield chunk;
    if (unsynced < SYNC_EVERY_BYTES || isSyncing) continue;
    // The system reports a failed write to one sync only.
    await syncing;
    [unsynced, isSyncing] = [0, true];
    syncing = file.datasync().finally(() => (isSyncing = false));
    syncing.catch(() => undefined);
  }
  await syncing;
}

async function* releasingBehind(sink: WriteStream, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const held: Uint8Array[] = [];
  let released = 0;
  for await (const chunk of chunks) {
    held.push(chunk);
    yield chunk;
    for (let oldest = held[0]; oldest && released + oldest.length <= sink.bytesWritten; oldest = held[0]) {
      released += oldest.length;
      release(oldest);
      held.shift();
    }
  }
}

function unlessAbsent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}
