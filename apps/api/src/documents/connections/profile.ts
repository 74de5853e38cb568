import { type ConnectionSettings, hostAndPort } from "@headgate/shared";
import { etagOf } from "../../http/index.ts";
import { addressesOf, type Profile, type Secrets } from "../../nats/profile.ts";

/** All that is stored of a profile. */
export interface ProfileState {
  settings: ConnectionSettings;
  secrets: Secrets;
  /** Set while its servers are cleared: the address that its secrets were given for, which a new one is checked against. */
  formerServers?: string[];
  /** Set where it names an operator. */
  identity?: Identity;
}

interface Identity {
  /** The public key of the account that it makes. Nothing needs its seed, so that was never kept. */
  ownKey: string;
  /** The secret from which the account's signing keys are worked out. */
  root: string;
}

export function makeProfile(
  { tenantId, name, etag }: Pick<Profile, "tenantId" | "name" | "etag">,
  settings: ConnectionSettings,
  secrets: () => Secrets,
): Profile {
  const servers = [...new Set(addressesOf(settings.servers).map(hostAndPort))].sort();
  const target = etagOf([servers, settings.domain, settings.apiPrefix]);
  return { tenantId, name, etag, pending: servers.length === 0, target, settings, secrets };
}
