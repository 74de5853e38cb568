import { listSome, quote } from "@headgate/shared";
import { type Actor, audit, authorize } from "../../access/index.ts";
import { notFound, Problem } from "../../http/index.ts";
import { lockName, type Tx } from "../../platform/index.ts";
import { asWritten, isUnchanged, type ManifestColumns, type ManifestRow } from "../manifests/index.ts";
import { pinnedRevision, unpinAll } from "../revisions/index.ts";

export function lockBlueprint(tx: Tx, name: string): Promise<void> {
  return lockName(tx, `blueprint/${name}`);
}

export async function findBlueprint(tx: Tx, name: string): Promise<ManifestRow> {
  const row = await tx.blueprint.findUnique({ where: { name } });
  if (!row) throw notFound(`There is no blueprint ${quote(name)}.`);
  return row;
}

export async function followedBlueprint(tx: Tx, name: string, tenantId: string): Promise<ManifestRow> {
  const saved = await findBlueprint(tx, name);
  const draft = await pinnedRevision(tx, tenantId, `blueprint/${name}`);
  return draft ? { ...saved, body: draft.body, yaml: draft.yaml, etag: draft.id } : saved;
}

/** Creates or replaces it, if the actor may. */
export async function saveBlueprint(tx: Tx, actor: Actor, name: string, data: ManifestColumns): Promise<ManifestRow> {
  authorize(actor, "owner", undefined, { action: "Changing a blueprint" });
  await lockBlueprint(tx, name);
  const current = await tx.blueprint.findUnique({ where: { name } });
  await unpinAll(tx, actor, `blueprint/${name}`);
  if (current && isUnchanged(current, data)) return current;
  const omit = { body: true, yaml: true };
  const rest = await (current
    ? tx.blueprint.update({ where: { name }, data, omit })
    : tx.blueprint.create({ data: { ...data, name }, omit }));
  await audit(tx, {
    actor,
    action: current ? "blueprint.update" : "blueprint.create",
    target: `blueprint/${name}`,
    before: asWritten(current),
    after: asWritten(data),
  });
  return { ...rest, ...data };
}

export async function deleteBlueprint(tx: Tx, actor: Actor, name: string): Promise<void> {
  authorize(actor, "owner", undefined, { action: "Deleting a blueprint" });
  await lockBlueprint(tx, name);
  const before = asWritten(await findBlueprint(tx, name));
  // Deleting first waits for a tenant that is just starting to list it.
  await tx.blueprint.deleteMany({ where: { name } });
  const users = await tx.tenant.findMany({
    where: { blueprints: { has: name } },
    select: { slug: true },
    orderBy: { slug: "asc" },
  });
  if (users.length > 0) {
    const slugs = listSome(users.map(({ slug }) => slug));
    throw new Problem(409, "in-use", `${quote(name)} is used by ${slugs}. Take it out of their "blueprints" first.`);
  }
  await audit(tx, { actor, action: "blueprint.delete", target: `blueprint/${name}`, before });
}
