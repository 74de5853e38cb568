import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { Platform } from "../platform/index.ts";
import type { Actor } from "./actor.ts";
import { Refusal } from "./authorize.ts";
import type { Credentials } from "./credentials.ts";
import { spellingsOf } from "./emails.ts";
import { RateLimit } from "./rate-limit.ts";
import { cookieOptions } from "./sessions.ts";
import { Throttle } from "./throttle.ts";

/** Anyone may call the routes that sign in, so they read little. */
export const SIGN_IN_BODY_BYTES = 16 * 1024;

const TOO_MANY = "That is wrong, and so were too many attempts before it.";
const LONGEST_WAIT_MS = 20_000;
const BROWSER_COOKIE = "headgate_browser";
const BROWSER_SECONDS = 365 * 86_400;

const accountOf = (email: string) => spellingsOf(email)[0] ?? email;

/** Slows guessing down without locking anyone out: past a limit an attempt waits its turn, and a right one gets in. */
export class SignInLimit {
  readonly #addresses: Throttle;
  /** An account, as tried from one address or one known browser. */
  readonly #callers: Throttle;
  readonly #accounts: Throttle;
  readonly #secrets: RateLimit;

  constructor(private readonly platform: Platform) {
    const { events } = platform;
    this.#addresses = new Throttle(events, "addresses", 50);
    this.#callers = new Throttle(events, "callers", 10);
    this.#accounts = new Throttle(events, "accounts", 50);
    this.#secrets = new RateLimit(events, "secrets", 50, 300);
  }

  /** For a password. */
  attempt<T>(request: FastifyRequest, email: string, check: () => Promise<T>): Promise<T> {
    const account = accountOf(email);
    const browser = this.#knownBrowser(request, account);
    if (browser) return this.#inTurn([[this.#callers, browser]], check);
    const caller = `${request.ip} ${account}`;
    const turns: [Throttle, string][] = [
      [this.#addresses, request.ip],
      [this.#callers, caller],
    ];
    // Guesses from many addresses share one queue, which an address with a clean record does not join.
    if (this.#callers.failures(caller) > 0) turns.push([this.#accounts, account]);
    return this.#inTurn(turns, check);
  }

  /** Lets this browser pass whoever else is guessing at the account, even from the same address. */
  remember(reply: FastifyReply, email: string): void {
    const { secrets, config } = this.platform;
    const options = { ...cookieOptions(reply.request, config), maxAge: BROWSER_SECONDS };
    reply.setCookie(BROWSER_COOKIE, secrets.seal(crypto.randomUUID(), `browser/${accountOf(email)}`), options);
  }

  /** For a random secret. No guess can find one, so a right one never waits. */
  async unguessable<T>({ ip }: FastifyRequest, check: () => Promise<T>): Promise<T> {
    const found = await check();
    if (!found) await this.#secrets.spend(ip, TOO_MANY);
    return found;
  }

  async token(request: FastifyRequest, token: string, credentials: Credentials): Promise<Actor> {
    const asAdmin = async () => credentials.ofAdminToken(token);
    const actor = await this.unguessable(request, async () => {
      if (!credentials.adminTokenIsGuessable) return (await asAdmin()) ?? credentials.ofApiToken(token);
      const key = `admin ${request.ip}`;
      const made = await credentials.ofApiToken(token);
      const atOnce = this.#addresses.waitMs(key) === 0 ? credentials.ofAdminToken(token) : undefined;
      return made ?? atOnce ?? this.#inTurn([[this.#addresses, key]], asAdmin);
    });
    if (!actor) throw new Refusal(401, "unauthenticated", "This token is wrong, expired or revoked.");
    return actor;
  }

  async #inTurn<T>(turns: [Throttle, string][], check: () => Promise<T>): Promise<T> {
    const waitMs = Math.max(...turns.map(([throttle, key]) => throttle.waitMs(key)));
    if (waitMs > LONGEST_WAIT_MS) throw slowed("Too many attempts are waiting.", waitMs);
    for (const [throttle, key] of turns) throttle.take(key, waitMs);
    if (waitMs > 0) await sleep(waitMs);
    const found = await check();
    if (found) for (const [throttle, key] of turns) throttle.forgive(key);
    else if (waitMs > 0) throw slowed(TOO_MANY, waitMs);
    return found;
  }

  #knownBrowser({ cookies }: FastifyRequest, account: string): string | undefined {
    try {
      return this.platform.secrets.open(cookies[BROWSER_COOKIE] ?? "", `browser/${account}`);
    } catch {
      return undefined;
    }
  }
}

function slowed(detail: string, waitMs: number): Refusal {
  const retryAfter = Math.ceil(waitMs / 1000);
  return new Refusal(429, "rate-limited", `${detail} Try again in ${retryAfter} s.`, undefined, { retryAfter });
}
