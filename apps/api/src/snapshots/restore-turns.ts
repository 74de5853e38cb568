import pLimit, { type LimitFunction } from "p-limit";

/** A server drops a restore that it hears nothing of for five seconds, and each holds a few megabytes here. */
const RESTORES_PER_SERVER = 16;
/** Where each tenant has a server of its own, a fleet's recovery would otherwise begin hundreds. */
const RESTORES_OF_ROLLOUTS = 64;

/** Bounds the restores into each server, over all the tenants that share it. */
export class RestoreTurns {
  readonly #servers = new Map<string, LimitFunction>();
  readonly #rollouts = pLimit(RESTORES_OF_ROLLOUTS);

  async take<T>(server: string, inRollout: boolean, restore: () => Promise<T>): Promise<T> {
    const limit = this.#servers.get(server) ?? pLimit(RESTORES_PER_SERVER);
    this.#servers.set(server, limit);
    try {
      return await limit(inRollout ? () => this.#rollouts(restore) : restore);
    } finally {
      if (limit.activeCount + limit.pendingCount === 0) this.#servers.delete(server);
    }
  }
}
