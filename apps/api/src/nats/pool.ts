import { setMaxListeners } from "node:events";
import { type AllowList, parseAllowList } from "./allow-list.ts";
import { dial } from "./dial.ts";
import { NatsFailure } from "./failure.ts";
import { WritePace } from "./pace.ts";
import { type Profile, serversToDial } from "./profile.ts";
import type { Session } from "./session.ts";

export interface PoolOptions {
  /** The entries of HEADGATE_ALLOW_HOSTS. */
  allowHosts?: readonly string[];
  /** How many connections stay open while they are idle. */
  size?: number;
  idleMs?: number;
}

export const POOL_SIZE = 2_048;
/** Long enough to last from one request of a plan to its next. */
const PASSING_IDLE_MS = 1000;

interface Entry {
  key: string;
  profile: Profile;
  opening: Promise<Session>;
  session?: Session;
  users: number;
  idleTimer?: NodeJS.Timeout;
}

/** One connection per tenant, profile and servers. Nothing here waits for a slot, so no tenant delays another. */
export class NatsPool {
  readonly allowList: AllowList;
  readonly pace = new WritePace();
  readonly #size: number;
  readonly #idleMs: number;
  readonly #current = new Map<string, Entry>();
  /** The first to come. Work on a larger fleet would close each of the oldest just before it was needed again. */
  readonly #staying = new Set<Entry>();
  /** By tenant id. */
  readonly #held = new Map<string, Set<Entry>>();
  /** Also holds those that were replaced while in use. */
  readonly #open = new Set<Entry>();
  readonly #closing = new AbortController();

  constructor({ allowHosts = [], size = POOL_SIZE, idleMs = 10 * 60_000 }: PoolOptions = {}) {
    this.allowList = parseAllowList(allowHosts);
    this.#size = size;
    this.#idleMs = idleMs;
    setMaxListeners(0, this.#closing.signal);
  }

  /** Runs `work` on the profile's servers, or on a resource's inline `servers`. Throws `NatsFailure`. */
  use<T>(profile: Profile, servers: readonly string[] | undefined, work: (session: Session) => Promise<T>): Promise<T> {
    return this.useToRead(profile, servers, (session) => session.whenReady(work));
  }

  /** Like `use`, for work that changes nothing. On a new connection that spares a round trip. */
  async useToRead<T>(
    profile: Profile,
    servers: readonly string[] | undefined,
    work: (session: Session) => Promise<T>,
  ): Promise<T> {
    if (this.#closing.signal.aborted) throw new NatsFailure("closed", "Headgate is stopping.");
    const key = JSON.stringify([profile.tenantId, profile.name, servers]);
    const found = this.#current.get(key);
    if (found && (found.profile.etag !== profile.etag || found.session?.healthy === false)) void this.#retire(found);
    const entry = this.#current.get(key) ?? this.#dial(key, profile, servers);
    clearTimeout(entry.idleTimer);
    entry.users++;
    try {
      entry.session ??= await entry.opening;
      return await work(entry.session);
    } finally {
      entry.users--;
      this.#release(entry);
    }
  }

  /** Runs `work` on a connection of its own, which proves that a login works now. */
  async useOnce<T>(profile: Profile, work: (session: Session) => Promise<T>): Promise<T> {
    const session = await dial(profile, serversToDial(profile, undefined), this.allowList, this.#closing.signal);
    return session.whenReady(work).finally(() => session.close());
  }

  /** Counts a tenant's connections among those that stay, until the result is called. */
  hold(tenantId: string): () => void {
    const used = new Set<Entry>();
    this.#held.set(tenantId, used);
    return () => {
      if (this.#held.get(tenantId) === used) this.#held.delete(tenantId);
      for (const entry of used) if (entry.users === 0) this.#release(entry);
    };
  }

  /** Closes a tenant's connections as soon as they are not in use. */
  async drop(tenantId: string): Promise<void> {
    const own = [...this.#current.values()].filter(({ profile }) => profile.tenantId === tenantId);
    await Promise.all(own.map((entry) => this.#retire(entry)));
  }

  get connections(): number {
    return this.#open.size;
  }

  /** Ends every connection, and the calls that are waiting on them. */
  async close(): Promise<void> {
    this.#closing.abort();
    this.#current.clear();
    await Promise.all([...this.#open].map((entry) => this.#close(entry)));
  }

  #dial(key: string, profile: Profile, servers: readonly string[] | undefined): Entry {
    const opening = dial(profile, serversToDial(profile, servers), this.allowList, this.#closing.signal);
    const entry = { key, profile, opening, users: 0 };
    this.#current.set(key, entry);
    this.#open.add(entry);
    return entry;
  }

  #release(entry: Entry): void {
    if (!entry.session?.healthy || this.#current.get(entry.key) !== entry) void this.#retire(entry);
    else if (entry.users === 0) {
      if (this.#staying.size < this.#size) this.#staying.add(entry);
      const held = this.#held.get(entry.profile.tenantId);
      held?.add(entry);
      const longest = held || this.#staying.has(entry) ? this.#idleMs : PASSING_IDLE_MS;
      const idleMs = Math.min(longest, entry.profile.idleMs ?? longest);
      clearTimeout(entry.idleTimer);
      entry.idleTimer = setTimeout(() => this.#retire(entry), idleMs).unref();
    }
  }

  #retire(entry: Entry): Promise<void> | undefined {
    if (this.#current.get(entry.key) === entry) this.#current.delete(entry.key);
    return entry.users === 0 ? this.#close(entry) : undefined;
  }

  async #close(entry: Entry): Promise<void> {
    clearTimeout(entry.idleTimer);
    this.#staying.delete(entry);
    if (!this.#open.delete(entry)) return;
    const session = await entry.opening.catch(() => undefined);
    await session?.close();
  }
}
