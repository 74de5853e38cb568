import { Duplex } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { PGlite } from "@electric-sql/pglite";

const SLICE_MS = 15;

/** What the `pg` driver takes for its socket. It writes whole messages, which go straight to PGlite. */
export class EmbeddedSocket extends Duplex {
  #yieldsAt = 0;

  constructor(private readonly db: PGlite) {
    super();
  }

  connect(): void {
    // The one session outlives a connection, and so would a transaction that the last one left open.
    const fresh = this.db.isInTransaction() ? this.db.exec("ROLLBACK") : Promise.resolve();
    fresh.then(
      () => this.emit("connect"),
      (error) => this.destroy(error),
    );
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(chunks: { chunk: Buffer }[], done: (error?: Error) => void): void {
    this.send(chunks.map(({ chunk }) => chunk)).then(() => done(), done);
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  private async send(messages: Buffer[]): Promise<void> {
    // PGlite never waits, so without this a run of queries would keep every socket and timer waiting.
    if (performance.now() > this.#yieldsAt) {
      await nextTurn();
      this.#yieldsAt = performance.now() + SLICE_MS;
    }
    const answers: Buffer[] = [];
    const onRawData = (data: Uint8Array) => answers.push(Buffer.from(data));
    // In a folder there is nothing to sync: PGlite has written its files by then.
    for (const message of messages) await this.db.execProtocolRawStream(message, { onRawData, syncToFs: false });
    if (answers.length > 0) this.push(Buffer.concat(answers));
  }
}
