// What the planner can learn of an account from the operator's side, without logging in to it.
import type { Place } from "../../contract/index.ts";
import type { Config } from "../../fields/index.ts";
import type { Info, Listing, Server, StreamInfo } from "../../plan/index.ts";
import type { Int } from "../../values/index.ts";
import type { ConsumerInfo } from "../consumer/questions.ts";

/** An account, or a part of its JWT. `created` is the account's public key, which tells it from any other. */
export interface ClaimInfo extends Info {
  /** When the JWT was signed. */
  issued: string;
  /** A user's signing key. */
  key?: string;
}

export interface AccountView {
  key: string;
  /** Headgate made this key for the profile, so nobody else's account can have it. */
  isOwnKey: boolean;
  isSystem: boolean;
  server: Server;
  /** The public key that Headgate signs accounts with. */
  signer: string;
  /** null if the servers have no such account. */
  readonly live: LiveAccount | null;
  /** A digest of all that this view is worked out from. */
  basis: string;
}

export interface LiveAccount {
  info: ClaimInfo;
  /** Normalised. */
  config: Config;
  /** The limit on subscriptions of each scoped signing key. */
  subsByIssuer: ReadonlyMap<string, number>;
  issuer: string;
  /** It lists the key that Headgate logs in with, and with the permissions that this release needs. */
  admits: "yes" | "outdated" | "no";
  /** Revocations that Headgate has stored, and the JWT lacks. */
  revived: number;
  /** Users that the JWT has, and that Headgate's last one had not. */
  returnedUsers: string[];
  /** Servers that hold an older JWT than the others. */
  lagging: number;
  /** Its users, shares and feeds, by `localKey`. */
  parts: ReadonlyMap<string, ClaimInfo>;
}

export interface ClientConnection {
  /** The public keys of its user, and of what signed that. */
  user: string;
  issuer: string;
  server: string;
  subscriptions: number;
  /** The limit on them in its own JWT, which a user of a scoped key lacks. */
  subs?: number;
  bearer: boolean;
}

/** What the servers hold for an account. Only if it is `complete` does it show that something is absent. */
export interface Holdings {
  streams: Listing<StreamInfo>;
  consumers: ReadonlyMap<string, Listing<ConsumerInfo>>;
  complete: boolean;
}

/** Bytes that one server can still promise to accounts. */
export type Room = Record<"disk_storage" | "mem_storage", { total: Int; free: Int }>;

/** `key` names an account other than the one that the profile has now. */
type Of = { key?: string };

declare module "../../plan/observe/observation.ts" {
  interface Questions {
    claims: { given: Of; answer: AccountView };
    /** Without Headgate's own. */
    connections: { given: Of; answer: ClientConnection[] };
    holdings: { given: Of; answer: Holdings };
    room: { given: Of; answer: Room };
    /** Why the servers could not delete an account for good. */
    removal: { given: Of; answer: { refusal?: { code: "unsupported" | "unreachable"; detail: string } } };
  }
}

declare module "../../plan/order/step.ts" {
  interface Step {
    /** For an account that is deleted or loses JetStream: the messages that the plan counted, by stream. */
    counted?: Record<string, number>;
  }
}

export const viewQuestion = (place: Place, key?: string) =>
  ({ ask: "claims", place: { profile: place.profile }, ...(key && { key }) }) as const;

export function hasJetStream(config: Config): boolean {
  const tiers = config["limits.tiered_limits"] as Record<string, Config> | undefined;
  if (tiers) return Object.values(tiers).some((tier) => tier.disk_storage !== 0 || tier.mem_storage !== 0);
  return config["limits.disk_storage"] !== 0 || config["limits.mem_storage"] !== 0;
}

/** The JetStream limits by tier, under their names in a JWT. An account without tiers has the one tier "". */
export function tiersOf(config: Config): Record<string, Config> {
  const tiers = config["limits.tiered_limits"] as Record<string, Config> | undefined;
  const limits = Object.entries(config).flatMap(([key, value]) =>
    key.startsWith("limits.") ? [[key.slice("limits.".length), value]] : [],
  );
  return tiers ?? { "": Object.fromEntries(limits) };
}
