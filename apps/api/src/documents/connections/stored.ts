import { type Connection, type ConnectionSettings, hostAndPort, type SecretName } from "@headgate/shared";
import { etagOf } from "../../http/index.ts";
import { addressesOf, type Profile, type Secrets } from "../../nats/profile.ts";
import type { Platform, rows, SecretBox } from "../../platform/index.ts";
import type { ProfileState } from "./update.ts";

export type ConnectionRow = rows.Connection;
type Key = Pick<ConnectionRow, "tenantId" | "name">;

interface StoredBody {
  version: 1;
  settings: ConnectionSettings;
  secretNames: SecretName[];
  formerServers?: string[];
}

const bodyOf = (row: ConnectionRow): StoredBody => JSON.parse(row.body);
const contextOf = ({ tenantId, name }: Key) => `connection/${tenantId}/${name}`;
const unseal = (row: ConnectionRow, box: SecretBox): Secrets => JSON.parse(box.open(row.secrets, contextOf(row)));

export function toColumns(key: Key, { settings, secrets, formerServers }: ProfileState, box: SecretBox) {
  const stored: StoredBody = { version: 1, settings, secretNames: Object.keys(secrets) as SecretName[], formerServers };
  const body = JSON.stringify(stored);
  const sealed = box.seal(JSON.stringify(secrets), contextOf(key));
  // Of the sealed text: a digest of the secrets themselves would let any viewer test guesses.
  const etag = etagOf([body, sealed]);
  return { body, secrets: sealed, etag, hadAddress: Boolean(settings.servers ?? formerServers) };
}

export function toState(row: ConnectionRow, box: SecretBox): ProfileState {
  const { settings, formerServers } = bodyOf(row);
  return { settings, formerServers, secrets: unseal(row, box) };
}

/** As the API returns it, and as the audit log keeps it. */
export function toAnswer(row: ConnectionRow): Connection {
  const { settings, secretNames } = bodyOf(row);
  const updatedAt = row.updatedAt.toISOString();
  return { name: row.name, pending: !settings.servers, ...settings, secrets: secretNames, updatedAt };
}

export function makeProfile(
  { tenantId, name, etag }: Key & { etag: string },
  settings: ConnectionSettings,
  secrets: () => Secrets,
): Profile {
  const servers = [...new Set(addressesOf(settings.servers).map(hostAndPort))].sort();
  const target = etagOf([servers, settings.domain, settings.apiPrefix]);
  return { tenantId, name, etag, pending: servers.length === 0, target, settings, secrets };
}

export function toProfile(row: ConnectionRow, box: SecretBox): Profile {
  return makeProfile(row, bodyOf(row).settings, () => unseal(row, box));
}

/** The profiles of many tenants in one query, by tenant id and then by name. */
export async function loadProfilesOf({ db, secrets }: Platform, tenantIds: readonly string[]) {
  const profiles = new Map(tenantIds.map((id) => [id, new Map<string, Profile>()]));
  for (const row of await db.connection.findMany({ where: { tenantId: { in: [...tenantIds] } } })) {
    profiles.get(row.tenantId)?.set(row.name, toProfile(row, secrets));
  }
  return profiles;
}
