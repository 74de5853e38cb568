import { quote } from "@headgate/shared";
import { type Actor, audit, authorize } from "../../access/index.ts";
import { notFound } from "../../http/index.ts";
import { lockName, type rows, type Tx } from "../../platform/index.ts";
import { asWritten, isUnchanged, type ManifestColumns } from "../manifests/index.ts";

export type PolicyRow = rows.Policy;

export function lockPolicy(tx: Tx, name: string): Promise<void> {
  return lockName(tx, `policy/${name}`);
}

export async function findPolicy(tx: Tx, name: string): Promise<PolicyRow> {
  const row = await tx.policy.findUnique({ where: { name } });
  if (!row) throw notFound(`There is no policy ${quote(name)}.`);
  return row;
}

/** Creates or replaces it, if the actor may. `data` is what `columnsOf` makes of a policy that has been checked. */
export async function savePolicy(tx: Tx, actor: Actor, name: string, data: ManifestColumns): Promise<PolicyRow> {
  authorize(actor, "owner", undefined, { action: "Changing a policy" });
  await lockPolicy(tx, name);
  const current = await tx.policy.findUnique({ where: { name } });
  if (current && isUnchanged(current, data)) return current;
  const saved = await (current
    ? tx.policy.update({ where: { name }, data })
    : tx.policy.create({ data: { ...data, name } }));
  await audit(tx, {
    actor,
    action: current ? "policy.update" : "policy.create",
    target: `policy/${name}`,
    before: asWritten(current),
    after: asWritten(data),
  });
  return saved;
}

export async function deletePolicy(tx: Tx, actor: Actor, name: string): Promise<void> {
  authorize(actor, "owner", undefined, { action: "Deleting a policy" });
  await lockPolicy(tx, name);
  const before = asWritten(await findPolicy(tx, name));
  await tx.policy.delete({ where: { name } });
  await audit(tx, { actor, action: "policy.delete", target: `policy/${name}`, before });
}
