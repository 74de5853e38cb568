import { RestoreDropped } from "../../nats/snapshot-send.ts";
import { contentsOf, type SnapshotRow } from "../snapshots.ts";
import type { Begun, Onlooker } from "../take.ts";
import { unfit } from "./side.ts";

/** The restore may fall this many chunks behind the store before it holds the server back. */
const CHUNKS_BEHIND = 4;

export interface Archive extends Begun {
  /** Absent for an older server's tar, to which nothing can be added. */
  chunks?: AsyncIterable<Uint8Array>;
}

/**
 * The snapshot that an online migration begins with. The first restore reads it on its way into the store, so the two
 * take the time of one. Any later restore reads it from there.
 */
export class Bulk {
  readonly saving: Promise<SnapshotRow>;
  readonly #passing = new TransformStream<Uint8Array, Uint8Array>({}, {}, { highWaterMark: CHUNKS_BEHIND });
  readonly #writer = this.#passing.writable.getWriter();
  readonly #begun: Promise<Begun>;
  #attempts = 0;
  #restores = 0;
  #hasEnded = false;
  #isGivenUp = false;

  constructor(
    save: (onlooker?: Onlooker) => Promise<SnapshotRow>,
    private readonly read: (row: SnapshotRow) => AsyncIterable<Uint8Array>,
    canPass: boolean,
  ) {
    let begin: (begun: Begun) => void;
    this.#begun = new Promise((resolve) => {
      begin = resolve;
    });
    const onlooker: Onlooker = (begun, chunks) => {
      if (++this.#attempts > 1) this.#breakOff();
      begin(begun);
      return this.#pass(chunks);
    };
    this.saving = save(canPass ? onlooker : undefined).finally(() => {
      this.#hasEnded = true;
      this.#breakOff();
    });
  }

  /** Settles once a restore can begin. */
  async ready(): Promise<void> {
    await Promise.race([this.#begun, this.saving]);
  }

  /** Whether it is in the store, and has been read back. Throws if it never will be. */
  async isSaved(): Promise<boolean> {
    return this.#hasEnded && Boolean(await this.saving);
  }

  async open(): Promise<Archive> {
    if (++this.#restores === 1 && this.#attempts > 0) return { ...(await this.#begun), chunks: this.#passed() };
    await this.#stopPassing();
    const row = await this.saving;
    const saved = contentsOf(row);
    return { ...saved, chunks: saved.archive === "messages" ? this.read(row) : undefined };
  }

  /** What `open` last gave, once more. */
  async again(): Promise<AsyncIterable<Uint8Array>> {
    const row = await this.saving;
    if (this.#restores === 1 && this.#attempts > 1) throw new RestoreDropped();
    return this.read(row);
  }

  /** Settles once nothing is being written any more. A snapshot that is not whole by now is dropped. */
  async close(): Promise<void> {
    this.#isGivenUp = true;
    await this.#stopPassing();
    await this.saving.catch(ignore);
  }

  async *#pass(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      if (this.#isGivenUp) throw unfit("Its migration was given up.");
      await this.#writer.write(Buffer.from(chunk)).catch(ignore);
      yield chunk;
    }
    await this.#writer.close().catch(ignore);
  }

  async *#passed(): AsyncGenerator<Uint8Array> {
    try {
      yield* this.#passing.readable;
    } catch {
      await this.saving;
      // Another attempt has saved it, so the restore begins again.
      throw new RestoreDropped();
    }
  }

  #breakOff(): void {
    this.#writer.abort().catch(ignore);
  }

  #stopPassing(): Promise<void> {
    return this.#passing.readable.cancel().catch(ignore);
  }
}

function ignore(): void {}
