import type { Db } from "../../platform/index.ts";
import { PART_BYTES } from "../../platform/snapshot-places.ts";
import type { Store } from "./store.ts";

/** A replica's own disk goes with its container, and a snapshot can be a stream's only copy. PostgreSQL stays. */
export class DatabaseStore implements Store {
  readonly name = "the database";

  constructor(private readonly db: Db) {}

  /** Each part is a statement of its own, so that nobody waits for a whole snapshot. */
  async write(object: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    let seq = 0;
    for await (const bytes of inParts(chunks)) {
      // Two replicas that move one file here give the same parts.
      await this.db
        .$executeRaw`INSERT INTO snapshot_parts VALUES (${object}, ${seq++}, ${bytes}) ON CONFLICT DO NOTHING`;
    }
  }

  async *read(object: string): AsyncIterable<Uint8Array> {
    for (let seq = 0; ; seq++) {
      const part = await this.db.snapshotPart.findUnique({ where: { object_seq: { object, seq } } });
      if (!part && seq === 0) throw Object.assign(new Error(), { code: "ENOENT" });
      if (!part) return;
      yield part.bytes;
    }
  }

  async sizeOf(object: string): Promise<number | undefined> {
    const [sum] = await this.db.$queryRaw<{ size: number | null }[]>`
      SELECT sum(octet_length(bytes))::float AS size FROM snapshot_parts WHERE object = ${object}`;
    return sum?.size ?? undefined;
  }

  async remove(object: string): Promise<void> {
    await this.db.snapshotPart.deleteMany({ where: { object } });
  }
}

async function* inParts(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const part = Buffer.allocUnsafe(PART_BYTES);
  let held = 0;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; ) {
      const piece = chunk.subarray(at, at + PART_BYTES - held);
      part.set(piece, held);
      at += piece.length;
      held = (held + piece.length) % PART_BYTES;
      if (held === 0) yield part;
    }
  }
  if (held > 0) yield part.subarray(0, held);
}
