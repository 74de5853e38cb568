import { type Base, type FleetDraft, parseJson } from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { parseStored } from "../platform/formats.ts";
import { readSettings } from "../settings/index.ts";
import { type Engine, SETTINGS } from "../state/index.ts";
import { draftedAmong, UNSAVED_SETTINGS_ETAG } from "./draft.ts";
import { type FleetBasis, type FleetPlanBody, type FleetPlanRow, makeFleetPlan } from "./plan.ts";
import { draftVersions } from "./versions.ts";

/** The same draft for the tenants of `where`, less what has been saved since. Throws 409 if it would overwrite a save. */
export async function planFleetAgain(
  engine: Engine,
  actor: Actor,
  row: FleetPlanRow,
  where: string | null,
): Promise<FleetPlanRow> {
  const { db } = engine.platform;
  const { draft: asked, ref } = parseJson<FleetPlanBody>(row.body);
  const { drafted } = parseStored<FleetBasis>("fleet plan", row.basis);
  const base: Base = {};
  const draft: FleetDraft = {};
  for (const each of draftedAmong(await engine.states.shared.heads(), (await readSettings(db)).body, asked)) {
    const { document } = each;
    const began = drafted[document]?.etag ?? (document === SETTINGS ? UNSAVED_SETTINGS_ETAG : null);
    if (began !== each.etag && each.isSaved) continue;
    base[document] = began;
    if (document === SETTINGS) draft.settings = asked?.settings;
    else draft.blueprints = { ...draft.blueprints, [document.slice("blueprint/".length)]: each.given as string };
  }

  // A later rollout's draft is someone's newer edit too, although it is not saved yet.
  const further = (await draftVersions(db, actor))
    .filter(
      ({ document, revision }) => document !== SETTINGS && document in base && revision !== drafted[document]?.revision,
    )
    .flatMap(({ since, tenants }) => (since && new Date(since) > row.createdAt ? tenants : []));
  const spared = `!(tenant.slug in ${JSON.stringify([...new Set(further)])})`;
  return makeFleetPlan(engine.inBackground(), actor, {
    where: further.length === 0 ? (where ?? undefined) : where ? `(${where}) && ${spared}` : spared,
    draft: Object.keys(base).length > 0 ? draft : undefined,
    base,
    ref: ref ?? undefined,
  });
}
