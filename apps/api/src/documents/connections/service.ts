import { equal, formatCount, listSome, quote, SECRET_NAMES } from "@headgate/shared";
import { type Actor, audit } from "../../access/index.ts";
import { notFound, Problem } from "../../http/index.ts";
import type { Platform, Tx } from "../../platform/index.ts";
import { bumpRevision, findTenant, type TenantRow } from "../tenants/index.ts";
import type { ProfileState } from "./profile.ts";
import { type ConnectionRow, toAnswer, toColumns, toState } from "./stored.ts";
import { checkOperatorChange } from "./under-operator.ts";

/** The event for a profile that was saved or deleted. Its payload is the tenant's id. */
export const PROFILE_CHANGED = "profile";

export function readConnectionRow(tx: Tx, tenantId: string, name: string): Promise<ConnectionRow | null> {
  return tx.connection.findUnique({ where: { tenantId_name: { tenantId, name } } });
}

export async function findConnection(tx: Tx, actor: Actor, slug: string, name: string): Promise<ConnectionRow> {
  const row = await readConnectionRow(tx, (await findTenant(tx, actor, slug)).id, name);
  if (!row) throw notFound(`${slug} has no connection profile ${quote(name)}.`);
  return row;
}

interface Change {
  tx: Tx;
  actor: Actor;
  tenant: TenantRow;
  name: string;
}

/** Call it with the tenant locked. An identical profile is left as it is. */
export async function saveConnection(platform: Platform, change: Change, state: ProfileState): Promise<ConnectionRow> {
  const key = { tenantId: change.tenant.id, name: change.name };
  const current = await readConnectionRow(change.tx, key.tenantId, key.name);
  const before = current ? toState(current, platform.secrets) : undefined;
  await checkOperatorChange(change.tx, change.actor, { ...key, slug: change.tenant.slug }, before, state);
  if (current && equal(before, state)) return current;
  const data = toColumns(key, state, platform.secrets);
  const saved = await change.tx.connection.upsert({
    where: { tenantId_name: key },
    create: { ...key, ...data },
    update: data,
  });
  const renewed = SECRET_NAMES.filter((name) => state.secrets[name] && state.secrets[name] !== before?.secrets[name]);
  await announce(platform, change, {
    action: current ? "connection.update" : "connection.create",
    detail: renewed.length > 0 ? `Set ${listSome(renewed)}.` : undefined,
    before: current && toAnswer(current),
    after: toAnswer(saved),
  });
  return saved;
}

/** Call it with the tenant locked. */
export async function deleteConnection(platform: Platform, change: Change, row: ConnectionRow): Promise<void> {
  const { tenantId, name } = row;
  const key = { tenantId, name, slug: change.tenant.slug };
  await checkOperatorChange(change.tx, change.actor, key, toState(row, platform.secrets), undefined);
  const managed = await change.tx.managedRecord.count({ where: { tenantId, profile: name } });
  if (managed > 0) {
    const detail = `The profile ${quote(name)} is in use by ${formatCount(managed, "managed resource")}. Apply a plan that moves, deletes or forgets them first.`;
    throw new Problem(409, "in-use", detail);
  }
  await change.tx.connection.deleteMany({ where: { tenantId, name } });
  await announce(platform, change, { action: "connection.delete", before: toAnswer(row) });
}

async function announce(
  { events }: Platform,
  { tx, actor, tenant, name }: Change,
  entry: { action: string; detail?: string; before: unknown; after?: unknown },
): Promise<void> {
  await bumpRevision(tx, tenant.id);
  await audit(tx, { actor, tenant: tenant.slug, target: `connection/${name}`, ...entry });
  await events.publishOnCommit(tx, PROFILE_CHANGED, tenant.id);
}
