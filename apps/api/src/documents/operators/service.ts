import { equal, formatCount, listSome, nearest, quote } from "@headgate/shared";
import { type Actor, audit } from "../../access/index.ts";
import { notFound, Problem } from "../../http/index.ts";
import type { Platform, Tx } from "../../platform/index.ts";
import { type OperatorRow, type OperatorState, toAnswer, toColumns, toState } from "./stored.ts";

export async function noSuchOperator(tx: Tx, name: string): Promise<string> {
  const known = (await tx.operator.findMany({ select: { name: true } })).map((row) => row.name);
  const similar = nearest(name, known);
  return `There is no operator ${quote(name)}. ${similar ? `Did you mean "${similar}"?` : "Save it first."}`;
}

export async function findOperator(tx: Tx, name: string): Promise<OperatorRow> {
  const row = await tx.operator.findUnique({ where: { name } });
  if (!row) throw notFound(await noSuchOperator(tx, name));
  return row;
}

export const countTenants = (tx: Tx, name: string) =>
  tx.tenant.count({ where: { connections: { some: { operatorName: name } } } });

/** Call it with the operator's name locked. An identical one is left as it is. */
export async function saveOperator(platform: Platform, tx: Tx, actor: Actor, name: string, state: OperatorState) {
  const current = await tx.operator.findUnique({ where: { name } });
  const before = current ? toState(current, platform.secrets) : undefined;
  if (current && equal(before, state)) return current;
  const data = toColumns(name, state, platform.secrets);
  const saved = await tx.operator.upsert({ where: { name }, create: { name, ...data }, update: data });
  // Its tenants' profiles are built from it.
  const tenants = await tx.$executeRaw`
    UPDATE tenants SET revision = revision + 1 WHERE id = ANY(ARRAY(
      SELECT id FROM tenants WHERE id IN (SELECT tenant_id FROM connections WHERE operator = ${name})
      ORDER BY id FOR NO KEY UPDATE))`;
  const renewed = [
    ...(state.secrets["auth.creds"] === before?.secrets["auth.creds"] ? [] : ["systemCreds"]),
    ...(state.signingKey === before?.signingKey ? [] : ["signingKey"]),
    ...(state.secrets["tls.key"] === before?.secrets["tls.key"] ? [] : ["tls.key"]),
  ];
  await audit(tx, {
    actor,
    action: current ? "operator.update" : "operator.create",
    target: `operator/${name}`,
    detail: renewed.length > 0 ? `Set ${listSome(renewed)}.` : undefined,
    before: current && toAnswer(current, tenants),
    after: toAnswer(saved, tenants),
  });
  return saved;
}

export async function deleteOperator(tx: Tx, actor: Actor, row: OperatorRow): Promise<void> {
  const { name } = row;
  await tx.$executeRaw`SELECT FROM operators WHERE name = ${name} FOR UPDATE`;
  const tenants = await countTenants(tx, name);
  if (tenants > 0) {
    const detail = `The operator ${quote(name)} is in use by ${formatCount(tenants, "tenant")}. Delete their profiles first.`;
    throw new Problem(409, "in-use", detail);
  }
  await tx.operator.delete({ where: { name } });
  await audit(tx, { actor, action: "operator.delete", target: `operator/${name}`, before: toAnswer(row, 0) });
}
