import { type Actor, noSuchTenant } from "../access/index.ts";
import { findTenant } from "../documents/tenants/index.ts";
import { type Api, notFound } from "../http/index.ts";
import { Servers } from "../nats/observer.ts";
import type { NatsPool } from "../nats/pool.ts";
import type { Platform } from "../platform/index.ts";
import { Vault } from "../snapshots/store/index.ts";
import { type TenantState, TenantStates } from "./states.ts";

/** What planning and running need: the database, the tenants' state, and their servers. */
export class Engine {
  constructor(
    readonly platform: Platform,
    readonly pool: NatsPool,
    readonly states = new TenantStates(platform),
    readonly vault = new Vault(platform),
    private readonly afterAnswers?: () => Promise<void>,
  ) {}

  /** The same engine for work on many tenants at once, whose planning lets other callers go first. */
  inBackground(): Engine {
    const { platform, pool, states, vault } = this;
    return new Engine(platform, pool, states, vault, () => platform.background.turn());
  }

  /** Throws 404 if the tenant is absent, or hidden from the actor. */
  async stateOf(actor: Actor, slug: string): Promise<TenantState> {
    const state = await this.states.load((await findTenant(this.platform.db, actor, slug)).id);
    if (!state) throw notFound(noSuchTenant(slug));
    return state;
  }

  serversOf({ profiles }: TenantState): Servers {
    return new Servers(this.pool, profiles, this.afterAnswers);
  }
}

/** A part of the server that is built on the engine. */
export interface Feature {
  routes?(api: Api): void;
  /** Starts its workers and timers. */
  start?(): Promise<void>;
  stop?(): void | Promise<void>;
}
