import { formatSize } from "@headgate/shared";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { Problem } from "./problem.ts";

const MOST_BYTES = 100 * 2 ** 20;

/** A body stays on the heap until its request is answered, so each caller may have only so much under way. */
export class HeldBodies {
  readonly #ofCaller = new Map<string, number>();
  readonly #releases = new WeakMap<FastifyRequest, () => void>();

  constructor(app: FastifyInstance) {
    // Unlike onResponse, this also runs for a caller who has hung up, once the work on their body has ended.
    app.addHook("onSend", async (request) => void this.#releases.get(request)?.());
  }

  /** Throws 429. The routes without a login take only small bodies. */
  add(request: FastifyRequest, bytes: number): void {
    const caller = request.actor?.tokenId ?? request.actor?.person;
    if (!caller) return;
    if ((this.#ofCaller.get(caller) ?? 0) + bytes > MOST_BYTES) {
      const detail = `Your unanswered requests hold more than the limit of ${formatSize(MOST_BYTES)}. Send fewer at once.`;
      throw new Problem(429, "rate-limited", detail, { retryAfter: 1 });
    }
    this.#change(caller, bytes);
    this.#releases.set(request, () => this.#releases.delete(request) && this.#change(caller, -bytes));
  }

  #change(caller: string, bytes: number): void {
    const held = (this.#ofCaller.get(caller) ?? 0) + bytes;
    if (held > 0) this.#ofCaller.set(caller, held);
    else this.#ofCaller.delete(caller);
  }
}
