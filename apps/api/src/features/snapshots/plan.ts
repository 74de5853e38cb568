import type { Plan, RestoreRequest } from "@headgate/shared";
import type { Actor } from "../../access/index.ts";
import type { Services } from "../../state/index.ts";
import { planSnapshotCopy } from "./copy.ts";
import { refuseIfLeftBehind } from "./left-behind.ts";
import { planRestore } from "./restore.ts";
import { findSnapshot } from "./view.ts";

/** Plans a snapshot's restore or a copy of it, if the actor may. */
export async function planFromSnapshot(
  services: Services,
  actor: Actor,
  id: string,
  request: RestoreRequest,
): Promise<Plan> {
  const found = await findSnapshot(services.platform.db, actor, id, "admin");
  refuseIfLeftBehind(found.row);
  return request.copyTo
    ? planSnapshotCopy(services, actor, found, request)
    : planRestore(services, actor, found.row, request);
}
