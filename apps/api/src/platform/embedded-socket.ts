import { Duplex } from "node:stream";
import type { EmbeddedThread } from "./embedded-thread.ts";

/** What the `pg` driver takes for its socket. It writes whole messages, which go straight to PGlite. */
export class EmbeddedSocket extends Duplex {
  constructor(private readonly thread: EmbeddedThread) {
    super();
  }

  connect(): void {
    this.thread.ask("connect").then(
      () => this.emit("connect"),
      (error) => this.destroy(error),
    );
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(chunks: { chunk: Buffer }[], done: (error?: Error) => void): void {
    this.thread.ask(chunks.map(({ chunk }) => chunk)).then((answer) => {
      if (answer?.length) this.push(answer);
      done();
    }, done);
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }
}
