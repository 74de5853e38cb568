import { draftRestore, nearest, type Plan, quote, type RestoreRequest } from "@headgate/shared";
import type { Actor } from "../../access/index.ts";
import { invalid, Problem } from "../../http/index.ts";
import { makePlan, stateOfRow, submitPlan } from "../../plans/index.ts";
import { contentsOf, type SnapshotRow } from "../../snapshots/index.ts";
import { resolved, type Services, type TenantState } from "../../state/index.ts";

/** Makes the plan that brings a snapshot back, with the draft that defines it again. */
export async function planRestore(
  services: Services,
  actor: Actor,
  row: SnapshotRow,
  request: RestoreRequest,
): Promise<Plan> {
  const { id } = row;
  requireReady(row);
  const state = await stateOfRow(services, { tenantId: row.tenantId ?? "" });
  const { connection } = request;
  if (connection !== undefined) requireProfile(state, connection, "/connection");
  const contents = contentsOf(row);
  const today = resolved(state.documents);
  const broken = today.errors.find(({ address }) => address === row.address);
  if (broken)
    throw new Problem(409, "plan-blocked", `Correct the definition of ${row.address} first. ${broken.detail}`);
  const drafted = draftRestore(today, row.address, contents, connection);
  if (!drafted) {
    const detail = `${row.address} is another stream than the snapshot's. Give that one another name first, with config.name keeping its name on the server.`;
    throw new Problem(409, "exists", detail);
  }
  const { address, draft } = drafted;
  const order = {
    draft,
    only: [address],
    restore: { id, address, contents, connection, move: request.move || undefined, at: Date.now() },
  };
  return submitPlan(services, await makePlan(services, state, order), actor, request);
}

export function requireReady({ id, status }: SnapshotRow): void {
  if (status === "ready") return;
  const why = status === "taking" ? "is still being taken" : "failed";
  throw new Problem(409, "snapshot-failed", `Snapshot ${id} ${why}, so it cannot be restored.`);
}

export function requireProfile({ slug, profiles }: TenantState, connection: string, pointer: string): void {
  if (profiles.has(connection)) return;
  const similar = nearest(connection, profiles.keys());
  const detail = `${slug} has no connection ${quote(connection)}.${similar ? ` Did you mean "${similar}"?` : ""}`;
  throw invalid([{ pointer, detail }]);
}
