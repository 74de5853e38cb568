import type { Plan, RestoreRequest } from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import type { Engine } from "../state/index.ts";
import { planSnapshotCopy } from "./copy.ts";
import { refuseIfLeftBehind } from "./left-behind.ts";
import { planRestore } from "./restore.ts";
import { findSnapshot } from "./view.ts";

/** Plans a snapshot's restore or a copy of it, if the actor may. */
export async function planFromSnapshot(
  engine: Engine,
  actor: Actor,
  id: string,
  request: RestoreRequest,
): Promise<Plan> {
  const found = await findSnapshot(engine.platform.db, actor, id, "admin");
  refuseIfLeftBehind(found.row);
  return request.copyTo
    ? planSnapshotCopy(engine, actor, found, request)
    : planRestore(engine, actor, found.row, request);
}
