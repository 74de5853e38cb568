import {
  type ConnectionSettings,
  hostAndPort,
  parseServerAddress,
  type SecretName,
  type ServerAddress,
} from "@headgate/shared";
import { matchesHost } from "./allow-list.ts";
import { NatsFailure } from "./failure.ts";
import type { Key } from "./nkey.ts";

export type Secrets = Partial<Record<SecretName, string>>;
/** What a dial takes. A login that Headgate has signed itself is in `signed`. */
export type Login = Secrets & { signed?: { jwt: string; key: Key } };

/** A tenant's connection profile, ready to dial. */
export interface Profile {
  tenantId: string;
  name: string;
  /** It has no address of its own yet. */
  pending: boolean;
  /** A fingerprint of the servers, domain and API prefix. A new password does not change it. */
  target: string;
  /** Changes with anything in the profile, secrets included. */
  etag: string;
  settings: ConnectionSettings;
  /** Decrypts on each call, so that a profile at rest in memory or in a log holds none. */
  secrets(): Secrets;
  /** In place of `secrets`, for a login that Headgate signs itself. */
  issue?(): Promise<Login>;
  /** How long its connection stays open unused, if not as long as others. */
  idleMs?: number;
  /** Why a drafted one is not dialled. */
  withheld?: string;
  /** It is an operator's system user, and no tenant's. */
  isOperators?: true;
  operator?: OperatorAccess & {
    /** The public key of the account that this profile makes. */
    ownKey: string;
    /** The secret from which its accounts' signing keys are worked out. */
    root(): string;
  };
}

/** An operator, ready to dial and to sign. */
export interface OperatorAccess {
  name: string;
  system: Profile;
  signingPublicKey: string;
  /** The seed, decrypted on each call. */
  signingKey(): string;
}

export type OperatorProfile = Profile & Required<Pick<Profile, "operator">>;
export const isOperatorProfile = (profile: Profile): profile is OperatorProfile => profile.operator !== undefined;

export function addressesOf(servers: readonly string[] | undefined): ServerAddress[] {
  return (servers ?? []).flatMap((server) => parseServerAddress(server) ?? []);
}

function allows(glob: string, address: ServerAddress): boolean {
  const [, host = "", port] = /^\[?(.*?)\]?(?::(\d+))?$/.exec(glob) ?? [];
  return matchesHost(host, address.host) && (!port || Number(port) === address.port);
}

/** How the profile would dial a server that a resource names, or undefined if it may not. */
function permit({ settings }: Pick<Profile, "settings">, server: string): ServerAddress | undefined {
  const named = parseServerAddress(server);
  if (!named) return undefined;
  const own = addressesOf(settings.servers).filter((address) => hostAndPort(address) === hostAndPort(named));
  // Naming the profile's own server as nats:// must not take its TLS away.
  if (own.length > 0) return { ...named, tls: named.tls || own.some((address) => address.tls) };
  return settings.allowServers?.some((glob) => allows(glob, named)) ? named : undefined;
}

/** The servers to dial: the inline ones if there are any, else the profile's. */
export function serversToDial(profile: Profile, inline: readonly string[] | undefined): ServerAddress[] {
  const addresses = (inline ?? profile.settings.servers ?? []).map((server) => {
    const address = permit(profile, server);
    if (address) return address;
    const named = parseServerAddress(server);
    throw new NatsFailure(
      "not-allowed",
      `The profile "${profile.name}" may not dial ${named ? hostAndPort(named) : "that address"}. Add the host to its allowServers.`,
    );
  });
  if (addresses.length > 0) return addresses;
  throw new NatsFailure(
    "pending",
    inline
      ? "The resource's connection.servers is empty. Fill it in once the address is known."
      : `The profile "${profile.name}" has no address yet. Set its servers once the address is known.`,
  );
}

/** Under `_INBOX`, which most logins may read, and narrow enough to allow without showing the replies to other clients. */
export const DEFAULT_INBOX_PREFIX = "_INBOX.headgate";
