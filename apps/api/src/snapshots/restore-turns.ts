import pLimit, { type LimitFunction } from "p-limit";

/** A server drops a restore that it hears nothing of for five seconds, and each holds a few megabytes here. */
const RESTORES_PER_SERVER = 16;

/** Bounds the restores into each server, over all the tenants that share it. */
export class RestoreTurns {
  readonly #servers = new Map<string, LimitFunction>();

  async take<T>(server: string, restore: () => Promise<T>): Promise<T> {
    const limit = this.#servers.get(server) ?? pLimit(RESTORES_PER_SERVER);
    this.#servers.set(server, limit);
    try {
      return await limit(restore);
    } finally {
      if (limit.activeCount + limit.pendingCount === 0) this.#servers.delete(server);
    }
  }
}
