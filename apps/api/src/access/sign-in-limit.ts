import type { FastifyRequest } from "fastify";
import { RateLimit } from "./rate-limit.ts";

/** Anyone may call the routes that sign in, so they read little. */
export const SIGN_IN_BODY_BYTES = 16 * 1024;

const TOO_MANY = "There were too many failed sign-ins.";
const PERIOD_SECONDS = 300;

/** Bounds guessing, from one address and at one account. Only failures count. */
export class SignInLimit {
  private readonly addresses = new RateLimit(50, PERIOD_SECONDS);
  private readonly accounts = new RateLimit(10, PERIOD_SECONDS);

  /** The turn is taken before `check` and given back if it finds something, so guesses sent at once count too. */
  async attempt<T>({ ip }: FastifyRequest, account: string | undefined, check: () => Promise<T>): Promise<T> {
    await this.addresses.spend(ip, TOO_MANY);
    if (account) await this.accounts.spend(account, TOO_MANY);
    const found = await check();
    if (found) await this.addresses.refund(ip);
    if (found && account) await this.accounts.refund(account);
    return found;
  }
}
