import { nameFault, type Plan, type RestoreRequest } from "@headgate/shared";
import { type Actor, authorize } from "../../access/index.ts";
import { invalid } from "../../http/index.ts";
import { makePlan, submitPlan } from "../../plans/index.ts";
import { contentsOf, type SnapshotRow } from "../../snapshots/index.ts";
import type { Services } from "../../state/index.ts";
import { requireProfile, requireReady } from "./restore.ts";

/** Makes the plan of an unmanaged copy. It belongs to the tenant that gets the copy. */
export async function planSnapshotCopy(
  services: Services,
  actor: Actor,
  { row, slug }: { row: SnapshotRow; slug: string },
  request: RestoreRequest,
): Promise<Plan> {
  const clash = (["connection", "move"] as const).find((key) => request[key]);
  if (clash)
    throw invalid([
      {
        pointer: `/${clash}`,
        detail: `A copy changes nothing else, so copyTo takes no ${clash} beside it. Remove one.`,
      },
    ]);
  requireReady(row);
  const contents = contentsOf(row);
  const { tenant = slug, name = contents.stream } = request.copyTo ?? {};
  const state = await services.stateOf(actor, tenant);
  authorize(actor, "admin", tenant, { action: "Copying a snapshot" });
  const connection = request.copyTo?.connection ?? state.documents.tenant.defaultConnection;
  requireProfile(state, connection, "/copyTo/connection");
  const fault = nameFault(name);
  if (fault) throw invalid([{ pointer: "/copyTo/name", detail: fault }]);
  const copy = { id: row.id, contents, tenant: slug, connection, name, at: Date.now() };
  return submitPlan(services, await makePlan(services, state, { only: [], copy }), actor, request);
}
