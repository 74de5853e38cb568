import type { Connection, ConnectionSettings, SecretName } from "@headgate/shared";
import { etagOf } from "../../http/index.ts";
import type { OperatorAccess, Profile, Secrets } from "../../nats/profile.ts";
import type { Platform, rows, SecretBox } from "../../platform/index.ts";
import { findOperator } from "../operators/service.ts";
import { toAccess } from "../operators/stored.ts";
import { makeProfile, type ProfileState } from "./profile.ts";

export type ConnectionRow = rows.Connection;
type Key = Pick<ConnectionRow, "tenantId" | "name">;

interface StoredBody {
  version: 1;
  settings: ConnectionSettings;
  secretNames: SecretName[];
  formerServers?: string[];
  ownKey?: string;
}

const bodyOf = (row: ConnectionRow): StoredBody => JSON.parse(row.body);
const contextOf = ({ tenantId, name }: Key) => `connection/${tenantId}/${name}`;
const unseal = (row: ConnectionRow, box: SecretBox): Secrets & { root?: string } =>
  JSON.parse(box.open(row.secrets, contextOf(row)));

export function toColumns(key: Key, { settings, secrets, formerServers, identity }: ProfileState, box: SecretBox) {
  const stored: StoredBody = {
    version: 1,
    settings,
    secretNames: Object.keys(secrets) as SecretName[],
    formerServers,
    ownKey: identity?.ownKey,
  };
  const body = JSON.stringify(stored);
  const sealed = box.seal(JSON.stringify({ ...secrets, root: identity?.root }), contextOf(key));
  // Of the sealed text: a digest of the secrets themselves would let any viewer test guesses.
  const etag = etagOf([body, sealed]);
  return {
    body,
    secrets: sealed,
    etag,
    hadAddress: Boolean(settings.servers ?? formerServers),
    operatorName: settings.operator ?? null,
  };
}

export function toState(row: ConnectionRow, box: SecretBox): ProfileState {
  const { settings, formerServers, ownKey } = bodyOf(row);
  const { root, ...secrets } = unseal(row, box);
  return { settings, formerServers, secrets, identity: ownKey && root ? { ownKey, root } : undefined };
}

/** As the API returns it, and as the audit log keeps it. */
export function toAnswer(row: ConnectionRow): Connection {
  const { settings, secretNames } = bodyOf(row);
  const updatedAt = row.updatedAt.toISOString();
  return {
    name: row.name,
    pending: !settings.servers && !settings.operator,
    ...settings,
    secrets: secretNames,
    updatedAt,
  };
}

function profileOf(
  key: Key & { etag: string },
  state: () => ProfileState,
  stored: Pick<StoredBody, "settings" | "ownKey">,
  operator: OperatorAccess | null,
): Profile {
  if (!operator) return makeProfile(key, stored.settings, () => state().secrets);
  const own = { ...operator, ownKey: stored.ownKey ?? "", root: () => state().identity?.root ?? "" };
  const etag = `${key.etag} ${operator.system.etag}`;
  return { ...makeProfile({ ...key, etag }, operator.system.settings, () => ({})), operator: own };
}

const toProfile = (row: ConnectionRow & { operator: rows.Operator | null }, box: SecretBox) =>
  profileOf(row, () => toState(row, box), bodyOf(row), row.operator && toAccess(row.operator, box));

/** A profile that a plan would save. */
export async function draftedProfile(
  { db, secrets }: Platform,
  key: Key & { etag: string },
  state: ProfileState,
): Promise<Profile> {
  const { settings, identity } = state;
  const operator = settings.operator ? await findOperator(db, settings.operator) : null;
  return profileOf(key, () => state, { settings, ownKey: identity?.ownKey }, operator && toAccess(operator, secrets));
}

/** The profiles of many tenants, by tenant id and then by name. */
export async function loadProfilesOf({ db, secrets }: Platform, tenantIds: readonly string[]) {
  const profiles = new Map(tenantIds.map((id) => [id, new Map<string, Profile>()]));
  if (tenantIds.length === 0) return profiles;
  const where = { tenantId: { in: [...tenantIds] } };
  for (const row of await db.connection.findMany({ where, include: { operator: true } }))
    profiles.get(row.tenantId)?.set(row.name, toProfile(row, secrets));
  return profiles;
}
