import { reaches } from "@headgate/shared";
import { type Actor, noSuchTenant } from "../access/index.ts";
import { PROFILE_CHANGED } from "../documents/connections/index.ts";
import { findTenant } from "../documents/tenants/index.ts";
import { type Api, notFound } from "../http/index.ts";
import { Servers } from "../nats/observer.ts";
import { accountRecords, type Tenant, TenantAccounts } from "../nats/operator/accounts.ts";
import type { Accounting } from "../nats/operator/line.ts";
import { AccountStore } from "../nats/operator/store.ts";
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
    private readonly accountStore = new AccountStore(platform.db),
    private readonly beforeGoingOn?: () => Promise<void>,
  ) {}

  /** The same services, for work on many tenants at once, whose planning lets other callers go first. */
  inBackground(): Services {
    const { platform, pool, states, snapshots, accountStore } = this;
    return new Services(platform, pool, states, snapshots, accountStore, () => platform.background.turn());
  }

  /** Throws 404 if the tenant is absent, or hidden from the actor. */
  async stateOf(actor: Actor, slug: string): Promise<TenantState> {
    const state = await this.states.load((await findTenant(this.platform.db, actor, slug)).id);
    if (!state) throw notFound(noSuchTenant(slug));
    return state;
  }

  /** Only for a `reader` who is an admin for all tenants do they read an account that is not yet the tenant's. */
  serversOf(state: Tenant, reader?: Actor): Servers {
    const accounts = new TenantAccounts(this.#accounting, state, reader !== undefined && reaches(reader, "owner"));
    return new Servers(this.pool, state.profiles, accounts, this.beforeGoingOn);
  }

  get #accounting(): Accounting {
    const { pool, platform } = this;
    return {
      pool,
      store: this.accountStore,
      accountsOf: async (slug, operator) => {
        const row = await platform.db.tenant.findUnique({ where: { slug }, select: { id: true } });
        const state = row && (await this.states.load(row.id));
        const lines = state
          ? accountRecords(state).map(({ definition }) => this.serversOf(state).accountAt(definition.place))
          : [];
        return lines.filter(({ profile }) => profile.operator.name === operator);
      },
      async hangUp(tenantId) {
        const closing = pool.drop(tenantId);
        platform.events.publish(PROFILE_CHANGED, tenantId);
        await closing;
      },
    };
  }
}

/** A part of the server that is built on the services. */
export interface Feature {
  routes(api: Api): void;
  /** Starts its workers and loops, which end with the process. */
  start(): Promise<void>;
}
