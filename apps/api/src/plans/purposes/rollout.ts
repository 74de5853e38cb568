import { selectDrafted } from "@headgate/shared";
import { authorize, beyondManifests } from "../../access/index.ts";
import type { EarlierRevisions } from "../../documents/revisions/index.ts";
import { thenPause } from "../../platform/index.ts";
import { resolvedInPieces } from "../../state/index.ts";
import { APPLY_SAVED } from "./apply.ts";
import type { PurposeRules } from "./rules.ts";

/** One tenant's part of a fleet's draft. It ships only what that changes: no edit that was waiting, and no drift. */
export interface Rollout {
  type: "rollout";
  /** Absent if the draft does not reach this tenant. */
  revisions?: Record<string, string>;
  /** Revisions that the tenant has left in runs that fell short, by document. */
  earlier?: EarlierRevisions;
}

export const rolloutRules = ({ revisions, earlier = {} }: Rollout): PurposeRules<Rollout> => ({
  revisions,
  async select(input, { states: { shared } }, { documents, pinned }) {
    // A run that failed half-way has moved its tenant already, so the servers may match any earlier version in part.
    const drafted = Object.keys(revisions ?? {});
    const ahead = drafted.filter((document) => pinned.includes(document));
    const earlierVersions = ahead.length > 0 ? [documents, await shared.asSaved(documents, ahead)] : [documents];
    for (const [document, ids] of Object.entries(earlier))
      for (const id of ids) earlierVersions.push(await shared.over(documents, { [document]: id }));
    const resolved = await Promise.all(earlierVersions.map(resolvedInPieces));
    return thenPause(() => selectDrafted(resolved, input, drafted));
  },
  authorize(actor, slug) {
    if (revisions) authorize(actor, "owner", slug, { action: "Applying a fleet draft" });
  },
  authorizeToken(actor, slug) {
    if (revisions) throw beyondManifests(actor, slug, "This plan changes the settings or a blueprint.");
  },
  onceSaved: APPLY_SAVED,
});
