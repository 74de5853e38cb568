import type { ConnectionSettings, Operator, OperatorSecret } from "@headgate/shared";
import { etagOf } from "../../http/index.ts";
import { keyFromSeed } from "../../nats/nkey.ts";
import type { OperatorAccess, Secrets } from "../../nats/profile.ts";
import type { rows, SecretBox } from "../../platform/index.ts";
import { makeProfile } from "../connections/profile.ts";

export type OperatorRow = rows.Operator;

/** All that is stored of an operator. Its system user is kept as a profile is. */
export interface OperatorState {
  settings: ConnectionSettings;
  secrets: Secrets;
  signingKey: string;
}

interface StoredBody {
  version: 1;
  settings: ConnectionSettings;
  signingPublicKey: string;
}

const bodyOf = (row: OperatorRow): StoredBody => JSON.parse(row.body);
const contextOf = (name: string) => `operator/${name}`;

export function toColumns(name: string, { settings, ...secrets }: OperatorState, box: SecretBox) {
  const stored: StoredBody = { version: 1, settings, signingPublicKey: keyFromSeed(secrets.signingKey).publicKey };
  const [body, sealed] = [JSON.stringify(stored), box.seal(JSON.stringify(secrets), contextOf(name))];
  return { body, secrets: sealed, etag: etagOf([body, sealed]) };
}

export function toState(row: OperatorRow, box: SecretBox): OperatorState {
  return { settings: bodyOf(row).settings, ...JSON.parse(box.open(row.secrets, contextOf(row.name))) };
}

/** As the API returns it, and as the audit log keeps it. */
export function toAnswer(row: OperatorRow, tenants: number): Operator {
  const { settings, signingPublicKey } = bodyOf(row);
  const { servers = [], tls, domain } = settings;
  const secrets: OperatorSecret[] = ["systemCreds", "signingKey", ...(tls?.cert ? (["tls.key"] as const) : [])];
  return {
    name: row.name,
    servers,
    tls,
    domain,
    secrets,
    signingPublicKey,
    tenants,
    updatedAt: row.updatedAt.toISOString(),
  };
}

export function accessOf(
  name: string,
  etag: string,
  body: Omit<StoredBody, "version">,
  open: () => OperatorState,
): OperatorAccess {
  // No tenant's id is this.
  const system = makeProfile({ tenantId: "operator", name, etag }, body.settings, () => open().secrets);
  const { signingPublicKey } = body;
  return { name, system: { ...system, isOperators: true }, signingPublicKey, signingKey: () => open().signingKey };
}

export const toAccess = (row: OperatorRow, box: SecretBox) =>
  accessOf(row.name, row.etag, bodyOf(row), () => toState(row, box));
