// A profile that names an operator. It holds only what makes its account its own.

import { randomBytes } from "node:crypto";
import { type Checked, type ConnectionInput, checked, formatCount, quote } from "@headgate/shared";
import { type Actor, authorize } from "../../access/index.ts";
import { invalidAt, Problem } from "../../http/index.ts";
import { newAccountKey } from "../../nats/nkey.ts";
import type { Tx } from "../../platform/index.ts";
import { noSuchOperator } from "../operators/service.ts";
import type { ProfileState } from "./profile.ts";

export function underOperator(input: ConnectionInput, current: ProfileState | undefined): Checked<ProfileState> {
  const { operator, auth, servers, tls, domain, apiPrefix, inboxPrefix, allowServers } = input;
  const others = {
    auth: auth?.type === "none" ? undefined : auth,
    servers,
    tls,
    domain,
    apiPrefix,
    inboxPrefix,
    allowServers,
  };
  const issues = Object.entries(others).flatMap(([key, value]) =>
    value
      ? { pointer: `/${key}`, detail: `A profile with an operator takes everything from there. Remove ${key}.` }
      : [],
  );
  const identity = current?.identity ?? { ownKey: newAccountKey(), root: randomBytes(32).toString("base64") };
  return checked({ settings: { operator, auth: { type: "none" } }, secrets: {}, identity }, issues);
}

/** An operator's keys reach every tenant's account, so only an admin for all tenants connects a profile to one, or cuts it off. */
export async function checkOperatorChange(
  tx: Tx,
  actor: Actor,
  { tenantId, slug, name }: Record<"tenantId" | "slug" | "name", string>,
  before: ProfileState | undefined,
  after: ProfileState | undefined,
): Promise<void> {
  const [was, is] = [before?.settings.operator, after?.settings.operator];
  if (was === undefined && is === undefined) return;
  authorize(actor, "owner", slug, { action: "Changing a profile with an operator" });
  if (is && (await tx.$executeRaw`SELECT FROM operators WHERE name = ${is} FOR KEY SHARE`) === 0)
    throw invalidAt("/operator", await noSuchOperator(tx, is));
  if (!was || is) return;
  const where = { tenantId, profile: name, address: { startsWith: "account/" } };
  const accounts = await tx.managedRecord.count({ where });
  if (accounts === 0) return;
  const detail = `The profile ${quote(name)} holds the keys of ${formatCount(accounts, "managed account")}. Apply a plan that deletes or forgets it first.`;
  throw new Problem(409, "in-use", detail);
}
