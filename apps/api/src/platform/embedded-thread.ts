import { Worker } from "node:worker_threads";
import { assetPath } from "./assets.ts";
import type { EmbeddedAnswer, EmbeddedOrder, EmbeddedStart } from "./embedded-worker.ts";

/** The embedded database, as the main thread reaches it. */
export class EmbeddedThread {
  readonly #worker: Worker;
  readonly #waiting: ((answer: EmbeddedAnswer) => void)[] = [];
  #closing = false;

  private constructor(start: EmbeddedStart) {
    this.#worker = new Worker(assetPath("embedded-worker.js"), { workerData: start });
    this.#worker.on("message", (answer: EmbeddedAnswer) => this.#waiting.shift()?.(answer));
    // Nothing works without the database, and only a new start can tell what is on its disk.
    this.#worker.on("exit", () => this.#closing || process.exit(1));
  }

  /** Throws if the folder cannot be opened. */
  static async open(start: EmbeddedStart): Promise<EmbeddedThread> {
    const thread = new EmbeddedThread(start);
    await thread.ask("connect").catch(async (error) => {
      await thread.#end();
      throw error;
    });
    return thread;
  }

  ask(order: EmbeddedOrder): Promise<Uint8Array | undefined> {
    return new Promise((resolve, reject) => {
      this.#waiting.push(({ data, error }) => (error === undefined ? resolve(data) : reject(new Error(error))));
      // A slice of a pooled buffer would be sent with the whole pool.
      const copies = Array.isArray(order) ? order.map((message) => new Uint8Array(message)) : undefined;
      this.#worker.postMessage(
        copies ?? order,
        copies?.map(({ buffer }) => buffer),
      );
    });
  }

  close(): Promise<unknown> {
    return this.ask("close").finally(() => this.#end());
  }

  #end(): Promise<number> {
    this.#closing = true;
    return this.#worker.terminate();
  }
}
