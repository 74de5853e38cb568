import { quote } from "@headgate/shared";
import { type Actor, audit, authorizeManifest } from "../../access/index.ts";
import { notFound } from "../../http/index.ts";
import type { Tx } from "../../platform/index.ts";
import { bumpRevision, findTenant, lockTenant } from "../tenants/index.ts";
import { asWritten, isUnchanged, type ManifestColumns, type ManifestRow } from "./document.ts";

export function readManifestRow(tx: Tx, tenantId: string, name: string): Promise<ManifestRow | null> {
  return tx.manifest.findUnique({ where: { tenantId_name: { tenantId, name } } });
}

export async function findManifest(tx: Tx, actor: Actor, slug: string, name: string): Promise<ManifestRow> {
  const row = await readManifestRow(tx, (await findTenant(tx, actor, slug)).id, name);
  if (!row) throw notFound(`${slug} has no manifest ${quote(name)}.`);
  return row;
}

/** Creates or replaces it, if the actor may. */
export async function saveManifest(
  tx: Tx,
  actor: Actor,
  slug: string,
  name: string,
  data: ManifestColumns,
): Promise<ManifestRow> {
  const { tenantId, current } = await beginChange(tx, actor, slug, name);
  if (current && isUnchanged(current, data)) return current;
  // An upsert would send the megabytes twice, and reading them back would hold the embedded database for nothing.
  const omit = { body: true, yaml: true };
  const rest = await (current
    ? tx.manifest.update({ where: { tenantId_name: { tenantId, name } }, data, omit })
    : tx.manifest.create({ data: { ...data, tenantId, name }, omit }));
  await bumpRevision(tx, tenantId);
  await audit(tx, {
    actor,
    action: current ? "manifest.update" : "manifest.create",
    tenant: slug,
    target: `manifest/${name}`,
    before: asWritten(current),
    after: asWritten(data),
  });
  return { ...rest, ...data };
}

/** Does nothing if there is none. */
export async function deleteManifest(tx: Tx, actor: Actor, slug: string, name: string): Promise<void> {
  const { tenantId, current } = await beginChange(tx, actor, slug, name);
  if (!current) return;
  await tx.manifest.deleteMany({ where: { tenantId, name } });
  await bumpRevision(tx, tenantId);
  const before = asWritten(current);
  await audit(tx, { actor, action: "manifest.delete", tenant: slug, target: `manifest/${name}`, before });
}

async function beginChange(tx: Tx, actor: Actor, slug: string, name: string) {
  authorizeManifest(actor, slug, name);
  await lockTenant(tx, slug);
  const { id: tenantId } = await findTenant(tx, actor, slug);
  return { tenantId, current: await readManifestRow(tx, tenantId, name) };
}
