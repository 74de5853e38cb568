import { setTimeout as sleep } from "node:timers/promises";
import {
  type ClientConnection,
  equal,
  OWN_ROLE,
  OWNER_KEY,
  ownClientsOf,
  serverDoes,
  tooFewConnections,
} from "@headgate/shared";
import { LRUCache } from "lru-cache";
import { NatsFailure, unlessNats } from "../failure.ts";
import { type Key, keyFromSeed } from "../nkey.ts";
import type { NatsPool } from "../pool.ts";
import type { OperatorProfile } from "../profile.ts";
import type { Session } from "../session.ts";
import { type Claims, nowInSeconds, roleKey, type Scope } from "./jwt.ts";
import { listConnections, listHoldings } from "./monitoring.ts";
import { type Lookup, lookUpAccount, pushAccount } from "./resolver.ts";
import { type AccountStore, type Hold, withRevocations } from "./store.ts";
import { censusOf, checkSigner } from "./system.ts";

/** What the accounts of all tenants share. */
export interface Accounting {
  pool: NatsPool;
  store: AccountStore;
  /** The accounts that another tenant has under an operator. */
  accountsOf(slug: string, operator: string): Promise<AccountLine[]>;
  /** Has every replica close its connections to the tenant's accounts. */
  hangUp(tenantId: string): Promise<void>;
}

export interface Tenancy {
  slug: string;
  /** The tenant's owner mark. */
  owner: string;
}

const HANG_UP_MS = 1000;
const MARK = `${OWNER_KEY}:`;

export const markOf = ({ nats }: Claims) => nats.tags?.find((tag) => tag.startsWith(MARK))?.slice(MARK.length);
export const withMark = ({ nats }: Claims, owner: string) => [
  ...(nats.tags ?? []).filter((tag) => !tag.startsWith(MARK)),
  MARK + owner,
];

export const scopesIn = ({ nats }: Claims) => (nats.signing_keys ?? []).filter((each) => typeof each !== "string");

/** Cache. Key: the profile, then the account and the role. Each plan needs the public half of all its users' keys. */
const publicKeys = new WeakMap<OperatorProfile, Map<string, string>>();

/** Cache. Key: an operator's public key, or a profile, account and role. Private keys stay only for a run's next steps. */
const recentKeys = new LRUCache<string, Key, () => Key>({
  max: 1024,
  ttl: 5000,
  ttlAutopurge: true,
  memoMethod: (_, __, { context: make }) => make(),
});

/** One account of a tenant, as its operator reaches it. Its calls throw `NatsFailure`. */
export class AccountLine {
  /** The claims with which this run has made the account, until it writes them again. */
  made: Claims | undefined;

  constructor(
    readonly accounting: Accounting,
    readonly tenancy: Tenancy,
    readonly profile: OperatorProfile,
    /** The account's public key. */
    readonly key: string,
  ) {}

  /** Works as the operator's system user, on a connection that all its tenants share. */
  system<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.accounting.pool.use(this.profile.operator.system, undefined, work);
  }

  lookUp(): Promise<Lookup> {
    return this.system((session) => lookUpAccount(session, this.key));
  }

  /** Its open connections, without Headgate's own. */
  async clients(): Promise<ClientConnection[]> {
    const all = await this.system((session) => listConnections(session, this.key));
    return all.filter(({ issuer }) => issuer !== this.publicKeyOf(OWN_ROLE));
  }

  /** Closes Headgate's own connections to it, and gives the servers a moment to notice. */
  async hangUp(): Promise<void> {
    await this.accounting.hangUp(this.profile.tenantId);
    for (const until = performance.now() + HANG_UP_MS; performance.now() < until; await sleep(HANG_UP_MS / 40)) {
      const all = await this.system((session) => listConnections(session, this.key)).catch(unlessNats);
      if (!all?.some(({ issuer }) => issuer === this.publicKeyOf(OWN_ROLE))) return;
    }
  }

  signer(): Key {
    const { signingPublicKey, signingKey } = this.profile.operator;
    return recentKeys.memo(signingPublicKey, { context: () => keyFromSeed(signingKey()) });
  }

  /** The key that signs the credentials of one user, or Headgate's own. */
  keyOf(role: string): Key {
    const { ownKey, root } = this.profile.operator;
    return recentKeys.memo(`${ownKey} ${this.key} ${role}`, { context: () => roleKey(root(), this.key, role) });
  }

  publicKeyOf(role: string): string {
    const known = publicKeys.get(this.profile) ?? new Map<string, string>();
    publicKeys.set(this.profile, known);
    const publicKey = known.get(`${this.key} ${role}`) ?? this.keyOf(role).publicKey;
    known.set(`${this.key} ${role}`, publicKey);
    return publicKey;
  }

  /** Someone else's key may have the same role. */
  scopeOf(claims: Claims, role: string): Scope | undefined {
    return scopesIn(claims).find((scope) => scope.role === role && scope.key === this.publicKeyOf(role));
  }

  /** Whether Headgate may act in the account for this tenant. */
  admits(claims: Claims): boolean {
    return (
      (markOf(claims) ?? this.tenancy.owner) === this.tenancy.owner && this.scopeOf(claims, OWN_ROLE) !== undefined
    );
  }

  /** Gives the live claims to `work`, while nothing else in this installation writes the account. */
  holding<T>(work: (live: Lookup, hold: Hold) => Promise<T>): Promise<T> {
    return this.accounting.store.hold(this.key, async (hold) => work(await this.lookUp(), hold));
  }

  /** The least `limits.conn` that it can be written with, where a lower one would stop its streams. */
  async connectionsNeeded({ nats }: Claims): Promise<number | undefined> {
    const most = Number(nats.limits?.conn ?? 0);
    return this.system(async (session) => {
      if (most < 0 || !serverDoes(session.server.version, "closesOwnClients")) return undefined;
      const own = ownClientsOf((await listHoldings(session, this.key, undefined)).streams.found.values());
      const needed = own > 0 ? own + (await this.clients()).length + 1 : 0;
      return needed > most ? needed : undefined;
    });
  }

  /** Writes `wanted` over what is `live`, with every revocation of both and of the store. */
  push(live: Lookup, wanted: Claims, hold: Hold): Promise<{ claims: Claims; everywhere: boolean }> {
    return this.system(async (session) => {
      const signer = this.signer();
      const census = await censusOf(session);
      checkSigner(census, signer.publicKey);
      const known = withRevocations(live.claims?.nats.revocations, hold.revocations);
      const revocations = withRevocations(wanted.nats.revocations, known);
      const nats = Object.keys(revocations).length > 0 ? { ...wanted.nats, revocations } : wanted.nats;
      const claims = { ...wanted, nats, iss: signer.publicKey };
      let everywhere = true;
      if (live.lagging > 0 || !equal(claims, live.claims)) {
        claims.iat = Math.max(nowInSeconds(), (live.claims?.iat ?? 0) + 1, (hold.claims?.iat ?? 0) + 1, wanted.iat + 1);
        const needed = live.claims && (await this.connectionsNeeded(claims));
        if (needed) throw new NatsFailure("api", tooFewConnections(session.server.version, needed));
        hold.check();
        this.made = undefined;
        everywhere = await pushAccount(session, claims, signer);
      }
      hold.keep(claims);
      everywhere &&= census.absent === 0;
      if (!everywhere) await this.accounting.store.oweRevocations(this.key);
      return { claims, everywhere };
    });
  }

  /** Changes a part of an account that is the tenant's. `change` may edit the copy that it is given. */
  edit(change: (claims: Claims) => void | Promise<void>): Promise<Claims> {
    return this.holding(async (live, hold) => {
      if (!live.claims || !this.admits(live.claims))
        throw new NatsFailure("api", `The account ${this.key} is gone, or is no longer this tenant's. Plan again.`);
      const claims = structuredClone(live.claims);
      await change(claims);
      return (await this.push(live, claims, hold)).claims;
    });
  }
}
