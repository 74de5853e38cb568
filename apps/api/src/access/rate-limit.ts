import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { Refusal } from "./authorize.ts";

/** So many turns for each key in each period, counted by this replica. */
export class RateLimit {
  private readonly limiter: RateLimiterMemory;

  constructor(points: number, seconds: number) {
    this.limiter = new RateLimiterMemory({ points, duration: seconds });
  }

  /** Takes a turn, or throws a 429 that begins with `detail`. */
  async spend(key: string, detail: string): Promise<void> {
    try {
      await this.limiter.consume(key);
    } catch (refused) {
      if (!(refused instanceof RateLimiterRes)) throw refused;
      const retryAfter = Math.max(1, Math.ceil(refused.msBeforeNext / 1000));
      throw new Refusal(429, "rate-limited", `${detail} Try again in ${retryAfter} s.`, undefined, { retryAfter });
    }
  }

  allows(key: string): Promise<boolean> {
    return this.limiter.consume(key).then(
      () => true,
      () => false,
    );
  }
}
