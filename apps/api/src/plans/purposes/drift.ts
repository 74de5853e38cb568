import {
  type Draft,
  type DriftRequest,
  editForDrift,
  type JsonObject,
  type PlanResult,
  quote,
  repairOf,
  selectDrafted,
  selectRepair,
} from "@headgate/shared";
import { withBody } from "../../documents/manifests/index.ts";
import { invalid, invalidAt } from "../../http/index.ts";
import { thenPause } from "../../platform/index.ts";
import { resolvedInPieces, type TenantState } from "../../state/index.ts";
import { checkedDraft } from "../staleness/draft-base.ts";
import { APPLY_SAVED } from "./apply.ts";
import type { PurposeRules } from "./rules.ts";

/** Settles some drifted fields, and ships nothing else. It has either `repair` or `draft`. */
export interface Drift {
  type: "drift";
  /** What someone asked for. An automatic repair has none, nor has a plan of release 0.1.0. */
  drift?: DriftRequest;
  /** The fields to put back, by address. */
  repair?: Record<string, string[]>;
  /** The edit that accepts or ignores them. */
  draft?: Draft;
}

export const driftRules = ({ drift, repair, draft }: Drift): PurposeRules<Drift> => ({
  draft,
  async select(input, _services, { documents }) {
    const saved = await resolvedInPieces(documents);
    return thenPause(() => (repair ? selectRepair(input, repair) : selectDrafted([saved], input, [])));
  },
  onceSaved: repair ? undefined : APPLY_SAVED,
  again: async ({ state, unsaved, planSaved }) =>
    drift
      ? driftOf(state, await planSaved(), drift, { again: true })
      : { type: "drift", repair, draft: checkedDraft(state, unsaved(draft)) },
});

/** Takes a plain plan, which shows the drift. When asked `again`, it leaves out the fields that are settled by now. */
export async function driftOf(
  { documents }: TenantState,
  { changes, blockers }: Pick<PlanResult, "changes" | "blockers">,
  drift: DriftRequest,
  { again = false } = {},
): Promise<Drift> {
  const change = changes.find(({ address }) => address === drift.address);
  const blocker = blockers.find(({ address }) => address === drift.address);
  const fields = drift.paths.flatMap((path, index) => {
    const field = change?.fields.find((each) => each.drift && each.path === path);
    if (field) return field;
    if (again && (change || blockers.length === 0)) return [];
    const cause = (blocker ?? (again ? blockers[0] : undefined))?.detail ?? "Plan again to see what has.";
    const detail = `${quote(path)} of ${drift.address} is not known to have drifted. ${cause}`;
    throw invalidAt(`/paths/${index}`, detail);
  });
  if (!change || fields.length === 0) return { type: "drift", drift, repair: {} };
  if (drift.resolution === "revert")
    return { type: "drift", drift, repair: repairOf([change], (field) => fields.includes(field)) };
  const edit = editForDrift(await resolvedInPieces(documents), change, fields, drift.resolution);
  if ("issues" in edit) throw invalid(edit.issues);
  if ("tenant" in edit) return { type: "drift", drift, draft: edit };
  const { yaml, body } = await withBody(documents.manifests.get(edit.manifest), edit.body);
  return { type: "drift", drift, draft: { manifests: { [edit.manifest]: yaml ?? (body as JsonObject) } } };
}
