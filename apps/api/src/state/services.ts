import { type Actor, noSuchTenant } from "../access/index.ts";
import { findTenant } from "../documents/tenants/index.ts";
import { type Api, notFound } from "../http/index.ts";
import { Servers } from "../nats/observer.ts";
import type { NatsPool } from "../nats/pool.ts";
import type { Platform } from "../platform/index.ts";
import { Snapshots } from "../snapshots/index.ts";
import { type TenantState, TenantStates } from "./states.ts";

/** What planning and running need: the database, the tenants' state, and their servers. */
export class Services {
  constructor(
    readonly platform: Platform,
    readonly pool: NatsPool,
    readonly states = new TenantStates(platform),
    readonly snapshots = new Snapshots(platform),
    private readonly afterAnswers?: () => Promise<void>,
  ) {}

  /** The same services, for work on many tenants at once, whose planning lets other callers go first. */
  inBackground(): Services {
    const { platform, pool, states, snapshots } = this;
    return new Services(platform, pool, states, snapshots, () => platform.background.turn());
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

/** A part of the server that is built on the services. */
export interface Feature {
  routes(api: Api): void;
  /** Starts its workers and loops, which end with the process. */
  start(): Promise<void>;
}
