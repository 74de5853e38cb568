import pLimit, { type LimitFunction } from "p-limit";

/** More would only queue inside the server, until other requests to it time out. */
const WRITES_PER_SERVER = 32;
/** A write that takes longer gives its place up, so that a silent tenant does not hold its neighbours back. */
const PLACE_HELD_MS = 500;

/** Bounds the writes that are on their way to one server, over all the tenants that share it. */
export class WritePace {
  readonly #servers = new Map<string, { limit: LimitFunction; users: number }>();

  async run<T>(address: string, write: () => Promise<T>): Promise<T> {
    const server = this.#servers.get(address) ?? { limit: pLimit(WRITES_PER_SERVER), users: 0 };
    this.#servers.set(address, server);
    server.users++;
    const free = await new Promise<() => void>((admit) => void server.limit(() => new Promise<void>(admit)));
    const timer = setTimeout(free, PLACE_HELD_MS);
    try {
      return await write();
    } finally {
      clearTimeout(timer);
      free();
      if (--server.users === 0) this.#servers.delete(address);
    }
  }
}
