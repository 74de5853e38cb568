import {
  type Documents,
  documentsOverreach,
  editTapsOthers,
  type Owns,
  planOverreach,
  planTapsOthers,
} from "@headgate/shared";
import {
  type Actor,
  authorizeDocument,
  authorizeTenantChange,
  beyondManifests,
  ownsDocument,
  type SaveGuard,
} from "../access/index.ts";
import { findTenant, lockTenant } from "../documents/tenants/index.ts";
import { inPieces, type Tx, thenPause } from "../platform/index.ts";
import { resolvedInPieces, type Services, type TenantState } from "../state/index.ts";
import { prepare } from "./prepare.ts";
import { rulesOf } from "./purposes/index.ts";
import type { StoredPlan } from "./stored.ts";

/** Throws 403 if saving `drafted` would change or block what the actor's manifests do not own. */
async function authorizeEffects(
  services: Services,
  actor: Actor,
  state: TenantState,
  drafted: Documents,
): Promise<void> {
  const { slug, documents, records } = state;
  const before = { resolved: await resolvedInPieces(documents), records };
  const after = { resolved: await resolvedInPieces(drafted), records };
  const owns = ownershipOf(actor);
  const why =
    (await inPieces(documentsOverreach(before, after, owns))) ??
    (await services.serversOf(state).observe(editTapsOthers(before, after, owns)));
  if (why) throw beyondManifests(actor, slug, why);
}

/** Thousands of resources ask about the same few documents. */
function ownershipOf(actor: Actor): Owns {
  const known = new Map<string, boolean>();
  return (document) => {
    if (!known.has(document)) known.set(document, ownsDocument(actor, document));
    return known.get(document) === true;
  };
}

/** For applying or approving a plan that is not stale. Throws 403 if it reaches beyond the actor's manifests. */
export async function authorizeReach(
  services: Services,
  actor: Actor,
  state: TenantState,
  plan: StoredPlan,
): Promise<void> {
  if (!actor.manifests || plan.verdict === "blocked") return;
  const { draft, authorizeToken } = rulesOf(plan.purpose);
  authorizeToken?.(actor, state.slug);
  for (const name of Object.keys(draft?.manifests ?? {})) authorizeDocument(actor, state.slug, `manifest/${name}`);
  const { documents, input, selection } = await prepare(services, state, plan.purpose);
  // Only the token's manifests are judged here, not its role: an approver need not be allowed to save the draft.
  if (draft?.tenant)
    authorizeTenantChange({ ...actor, role: "admin" }, state.slug, state.documents.tenant, documents.tenant);
  if (draft) await authorizeEffects(services, actor, state, documents);
  const holdings = { resolved: input.resolved, records: state.records };
  const owns = ownershipOf(actor);
  const why =
    (await thenPause(() => planOverreach(holdings, selection.pairs, plan.changes, owns))) ??
    (await services.serversOf(state).observe(planTapsOthers(holdings, selection.pairs, plan.changes, owns)));
  if (why) throw beyondManifests(actor, state.slug, why);
}

class SavedMeanwhile extends Error {}

export function guardSaves(services: Services): SaveGuard {
  return async (actor, slug, change, save) => {
    if (!actor.manifests) return save((tx) => lockTenant(tx, slug));
    // Checking a save's effects is slow, so it is done before the lock, and again if another write got in between.
    for (;;) {
      const { revision } = await findTenant(services.platform.db, actor, slug);
      const state = await services.stateOf(actor, slug);
      await authorizeEffects(services, actor, state, await change(state.documents));
      const lock = async (tx: Tx) => {
        await lockTenant(tx, slug);
        if ((await findTenant(tx, actor, slug)).revision !== revision) throw new SavedMeanwhile();
      };
      try {
        return await save(lock);
      } catch (error) {
        if (!(error instanceof SavedMeanwhile)) throw error;
      }
    }
  };
}
