import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import type { Events } from "../platform/index.ts";
import { Refusal } from "./authorize.ts";
import { digestOf, shareCounts } from "./shared-count.ts";

const SHARED_EVERY_MS = 250;

/** So many turns for each key in each period, over all replicas. */
export class RateLimit {
  private readonly limiter: RateLimiterMemory;
  private readonly share: ReturnType<typeof shareCounts>;

  constructor(events: Events, name: string, points: number, seconds: number) {
    this.limiter = new RateLimiterMemory({ points, duration: seconds });
    this.share = shareCounts(events, name, SHARED_EVERY_MS, (key, count) => this.limiter.penalty(key, count));
  }

  /** Rejects with a `RateLimiterRes` past the limit. */
  private async take(key: string): Promise<void> {
    const digest = digestOf(key);
    await this.limiter.consume(digest);
    this.share(digest, 1);
  }

  /** Takes a turn, or throws a 429 that begins with `detail`. */
  async spend(key: string, detail: string): Promise<void> {
    try {
      await this.take(key);
    } catch (refused) {
      if (!(refused instanceof RateLimiterRes)) throw refused;
      const retryAfter = Math.max(1, Math.ceil(refused.msBeforeNext / 1000));
      throw new Refusal(429, "rate-limited", `${detail} Try again in ${retryAfter} s.`, undefined, { retryAfter });
    }
  }

  allows(key: string): Promise<boolean> {
    return this.take(key).then(
      () => true,
      () => false,
    );
  }
}
