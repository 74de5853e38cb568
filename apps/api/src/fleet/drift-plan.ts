import {
  type Change,
  type Draft,
  type DriftRequest,
  editForDrift,
  type FieldChange,
  type JsonObject,
  type Plan,
  quote,
  repairOf,
} from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { withBody } from "../documents/manifests/index.ts";
import { invalid } from "../http/index.ts";
import { makePlan, type Order, submitPlan } from "../plans/index.ts";
import { resolvedInPieces, type Services, type TenantState } from "../state/index.ts";

/** Plans for the fields that `drift` names. When it is planned `again`, those that have been settled since are left out. */
export async function planDrift(
  services: Services,
  actor: Actor,
  state: TenantState,
  drift: DriftRequest,
  { again = false } = {},
): Promise<Plan> {
  const { changes, blockers } = (await makePlan(services, state, {})).result;
  const change = changes.find(({ address }) => address === drift.address);
  const blocker = blockers.find(({ address }) => address === drift.address);
  const fields = drift.paths.flatMap((path, index) => {
    const field = change?.fields.find((each) => each.drift && each.path === path);
    if (field) return field;
    if (again && (change || blockers.length === 0)) return [];
    const cause = (blocker ?? (again ? blockers[0] : undefined))?.detail ?? "Plan again to see what has.";
    throw invalid([
      {
        pointer: `/paths/${index}`,
        detail: `${quote(path)} of ${drift.address} is not known to have drifted. ${cause}`,
      },
    ]);
  });
  const order = change && fields.length > 0 ? await orderFor(state, change, fields, drift) : { repair: {} };
  const ref = `${drift.resolution} drift of ${drift.address}`;
  return submitPlan(services, await makePlan(services, state, { ...order, drift }), actor, { ref });
}

async function orderFor(
  { documents }: TenantState,
  change: Change,
  fields: FieldChange[],
  { resolution }: DriftRequest,
): Promise<Order> {
  if (resolution === "revert") return { repair: repairOf([change], (field) => fields.includes(field)) };
  const edit = editForDrift(await resolvedInPieces(documents), change, fields, resolution);
  if ("issues" in edit) throw invalid(edit.issues);
  if ("tenant" in edit) return { draft: edit, delta: true };
  const { yaml, body } = await withBody(documents.manifests.get(edit.manifest), edit.body);
  const draft: Draft = { manifests: { [edit.manifest]: yaml ?? (body as JsonObject) } };
  return { draft, delta: true };
}
