import {
  formatCount,
  nearest,
  parseJson,
  quote,
  rememberingProtection,
  stringifyJson,
  type Tenant,
} from "@headgate/shared";
import {
  type Actor,
  audit,
  authorize,
  authorizeTenantChange,
  noSuchTenant,
  withdrawGrants,
} from "../../access/index.ts";
import { etagOf, invalid, notFound, Problem } from "../../http/index.ts";
import { lockName, type rows, type Tx } from "../../platform/index.ts";
import { unpinUnlisted } from "../revisions/index.ts";

export type TenantRow = rows.Tenant;

export function tenantBody(row: TenantRow): Tenant {
  return parseJson<Tenant>(row.body);
}

/** Throws 404 if it is absent, or hidden from the actor. */
export async function findTenant(tx: Tx, actor: Actor, slug: string): Promise<TenantRow> {
  authorize(actor, "viewer", slug);
  const row = await tx.tenant.findUnique({ where: { slug } });
  if (!row) throw notFound(noSuchTenant(slug));
  return row;
}

/** Makes changes to one tenant, its manifests and its profiles take turns. Take it before reading what is to change. */
export async function lockTenant(tx: Tx, slug: string): Promise<void> {
  const lockRow = () => tx.$executeRaw`SELECT FROM tenants WHERE slug = ${slug} FOR NO KEY UPDATE`;
  if ((await lockRow()) > 0) return;
  await lockName(tx, `tenant/${slug}`);
  await lockRow();
}

/** Call it in the transaction that changes one of the tenant's manifests or profiles. */
export async function bumpRevision(tx: Tx, tenantId: string): Promise<void> {
  await tx.$executeRaw`UPDATE tenants SET revision = revision + 1 WHERE id = ${tenantId}::uuid`;
}

/** Creates or replaces it, if the actor may make that change. `given` has passed `parseTenant`. `id` is for a new one. */
export async function saveTenant(tx: Tx, actor: Actor, slug: string, given: Tenant, id?: string): Promise<TenantRow> {
  await lockTenant(tx, slug);
  const current = await tx.tenant.findUnique({ where: { slug } });
  const before = current ? tenantBody(current) : undefined;
  const after = { ...rememberingProtection(before, given), name: given.name?.trim() || slug };
  authorizeTenantChange(actor, slug, before, after);
  const etag = etagOf(after);
  if (current?.etag === etag) return current;
  await holdBlueprints(tx, after.blueprints);

  const data = { body: stringifyJson(after), etag, name: after.name, blueprints: after.blueprints };
  const saved = current
    ? await tx.tenant.update({ where: { slug }, data: { ...data, updatedAt: new Date(), revision: { increment: 1 } } })
    : await tx.tenant.create({ data: { ...data, slug, id } });
  if (current) await unpinUnlisted(tx, saved.id, current.blueprints, saved.blueprints);
  const action = current ? "tenant.update" : "tenant.create";
  await audit(tx, { actor, action, tenant: slug, target: `tenant/${slug}`, before, after });
  return saved;
}

/** Checks that they exist, and keeps them from being deleted until `tx` ends. */
async function holdBlueprints(tx: Tx, names: string[]): Promise<void> {
  if (names.length === 0) return;
  const held = await tx.$executeRaw`SELECT FROM blueprints WHERE name = ANY(${names}) FOR KEY SHARE`;
  if (held === names.length) return;
  const known = (await tx.blueprint.findMany({ select: { name: true } })).map(({ name }) => name);
  throw invalid(
    names.slice(0, known.length + 100).flatMap((name, index) => {
      const pointer = `/blueprints/${index}`;
      if (names.indexOf(name) < index) return { pointer, detail: `${quote(name)} is listed twice. Keep one.` };
      if (known.includes(name)) return [];
      const similar = nearest(name, known);
      const hint = similar ? `Did you mean "${similar}"?` : "Save it first.";
      return { pointer, detail: `There is no blueprint ${quote(name)}. ${hint}` };
    }),
  );
}

/** Takes a deleted tenant's slug out of the webhooks, which this layer may not import, in the same transaction. */
export type RemoveSlug = (tx: Tx, actor: Actor, slug: string) => Promise<void>;

/** Its documents and secrets go with it. Its snapshots may be all that is left of its data, so they stay unless erased. */
export async function deleteTenant(
  tx: Tx,
  actor: Actor,
  slug: string,
  eraseSnapshots: boolean,
  removeSlug: RemoveSlug,
) {
  authorize(actor, "owner", slug, { action: "Deleting a tenant" });
  // Stronger than `lockTenant`: it also waits for a run that is just adding a record.
  await tx.$executeRaw`SELECT FROM tenants WHERE slug = ${slug} FOR UPDATE`;
  const row = await findTenant(tx, actor, slug);
  const managed = await tx.managedRecord.count({ where: { tenantId: row.id } });
  if (managed > 0) {
    const detail = `${slug} still manages ${formatCount(managed, "resource")}. Apply a plan with the mode "destroy" or "forget" first.`;
    throw new Problem(409, "in-use", detail);
  }
  if (!eraseSnapshots)
    await tx.snapshot.updateMany({ where: { tenantId: row.id, status: "ready" }, data: { formerTenant: slug } });
  await tx.tenant.delete({ where: { id: row.id } });
  await withdrawGrants(tx, slug);
  await removeSlug(tx, actor, slug);
  const before = tenantBody(row);
  const detail = eraseSnapshots ? "with its snapshots" : undefined;
  await audit(tx, { actor, action: "tenant.delete", tenant: slug, target: `tenant/${slug}`, before, detail });
}
