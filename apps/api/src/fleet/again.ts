import {
  type Base,
  type DraftVersion,
  type FleetDraft,
  type Json,
  type JsonObject,
  mergePatchBetween,
  parseJson,
} from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { blueprintName, type DraftedRevision, SETTINGS } from "../documents/revisions/index.ts";
import { readSettings } from "../documents/settings/index.ts";
import { notFound, Problem } from "../http/index.ts";
import { draftedInFleet, UNSAVED_SETTINGS_ETAG } from "../plans/index.ts";
import type { Services } from "../state/index.ts";
import type { FleetPlanBody, StoredFleetPlan } from "./plan.ts";
import { startFleetPlan } from "./planning/start.ts";
import { draftVersions, nameOfDraft } from "./versions.ts";

/** Starts the same draft for the tenants of `where`, less what has been saved since. Throws 409 if it would overwrite a save. */
export async function planFleetAgain(
  services: Services,
  actor: Actor,
  row: Omit<StoredFleetPlan, "rollout">,
  where: string | null,
): Promise<string> {
  const { db } = services.platform;
  const body = parseJson<FleetPlanBody>(row.body);
  const { draft: asked, ref, mode, at, documents } = body;
  if (documents)
    throw new Problem(
      409,
      "conflict",
      "This plan was made from a folder. Run the same command, or its pipeline, again.",
    );
  const base: Base = {};
  const draft: FleetDraft = {};
  for (const { document, given, began } of await unsavedDraft(services, row.drafted, body)) {
    base[document] = began;
    if (document === SETTINGS) draft.settings = asked?.settings;
    else if (document.startsWith("policy/"))
      draft.policies = { ...draft.policies, [document.slice("policy/".length)]: given as string };
    else draft.blueprints = { ...draft.blueprints, [blueprintName(document)]: given as string };
  }

  const revisions = row.drafted.filter(({ document }) => document in base);
  return startFleetPlan(services, actor, {
    where: exceptLaterDrafts(where, await draftVersions(db, actor), revisions, row.createdAt.toISOString()),
    draft: Object.keys(base).length > 0 ? draft : undefined,
    base,
    mode,
    at,
    ref: ref ?? undefined,
  });
}

/** A fleet plan's drafted documents with the version that each `began` from, less those saved since as it has them. */
export async function unsavedDraft(
  services: Services,
  drafted: DraftedRevision[],
  { draft, draftedPolicies = [] }: FleetPlanBody,
) {
  const [etags, settings] = [await services.states.shared.savedEtags(), await readSettings(services.platform.db)];
  return draftedInFleet(etags, settings.body, draft).flatMap((each) => {
    const { document, given, etag } = each;
    const began =
      [...drafted, ...draftedPolicies].find((was) => was.document === document)?.etag ??
      (document === SETTINGS ? UNSAVED_SETTINGS_ETAG : null);
    return began !== etag && each.isSaved ? [] : { document, given, etag, began };
  });
}

/**
 * Plans a draft that some tenants follow for all the others. It starts from the draft itself, since one of the settings
 * may be the sum of several rollouts' patches.
 */
export async function planRestOf(services: Services, actor: Actor, { document, revision }: Revision): Promise<string> {
  const { db } = services.platform;
  // Read these first. If the document is saved after this, either the draft is no longer listed or `base` conflicts.
  const [etags, settings] = [await services.states.shared.savedEtags(), await readSettings(db)];
  const versions = await draftVersions(db, actor);
  const version = versions.find((each) => each.document === document && each.revision === revision);
  if (!version) throw notFound(`No tenant follows that draft of ${document}. It may have been saved, or undone.`);
  const { body, yaml } = await services.states.shared.revision(revision);
  const isSettings = document === SETTINGS;
  return startFleetPlan(services, actor, {
    where: exceptLaterDrafts(null, versions, [version], version.since ?? ""),
    draft: isSettings
      ? { settings: mergePatchBetween(settings.body as Json, body as Json) as JsonObject }
      : { blueprints: { [blueprintName(document)]: yaml ?? (body as JsonObject) } },
    base: { [document]: isSettings ? settings.etag : (etags.get(document) ?? null) },
    ref: `finish ${nameOfDraft({ document, revision })}`,
  });
}

type Revision = Pick<DraftVersion, "document" | "revision">;

/** Other drafts of these blueprints, made later. Each is someone's newer edit, although it is not saved. */
export function laterDrafts(versions: DraftVersion[], drafted: Revision[], madeAt: string): DraftVersion[] {
  return versions
    .filter(({ document, since }) => document !== SETTINGS && since !== null && since > madeAt)
    .filter((later) =>
      drafted.some(({ document, revision }) => document === later.document && revision !== later.revision),
    );
}

/** `where`, less the tenants on a later draft. */
function exceptLaterDrafts(
  where: string | null,
  versions: DraftVersion[],
  drafted: Revision[],
  madeAt: string,
): string | undefined {
  const further = laterDrafts(versions, drafted, madeAt).flatMap(({ tenants }) => tenants);
  if (further.length === 0) return where ?? undefined;
  const spared = `!(tenant.slug in ${JSON.stringify([...new Set(further)])})`;
  return where ? `(${where}) && ${spared}` : spared;
}
