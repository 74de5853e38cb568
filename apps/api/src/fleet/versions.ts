import { type DraftVersion, parseJson } from "@headgate/shared";
import { type Actor, canSee } from "../access/index.ts";
import { followedRevisions } from "../documents/revisions/index.ts";
import type { Db } from "../platform/index.ts";
import { seesAll } from "./plan-view.ts";

/** The drafts of shared documents that the actor's tenants follow, newest first. */
export async function draftVersions(db: Db, actor: Actor): Promise<DraftVersion[]> {
  const versions: DraftVersion[] = [];
  for (const row of await followedRevisions(db)) {
    const tenants = row.tenants.filter((slug) => canSee(actor, slug));
    if (tenants.length === 0) continue;
    const hidden = (await mayOpen(db, actor, row.fleetPlanId)) ? {} : { fleetPlanId: null, rolloutId: null };
    const author = row.author && parseJson<Actor>(row.author).name;
    versions.push({ ...row, tenants, since: row.since?.toISOString() ?? null, author, ...hidden });
  }
  return versions;
}

async function mayOpen(db: Db, actor: Actor, id: string | null): Promise<boolean> {
  if (actor.tenants === null || id === null) return true;
  const row = await db.fleetPlan.findUnique({ where: { id }, omit: { groups: true } });
  return row !== null && seesAll(db, actor, row);
}

export const nameOfDraft = ({
  document,
  revision,
  author,
}: {
  document: string;
  revision: string;
  author?: string | null;
}) => `draft ${revision.slice(-7)} of ${document}${author ? ` by ${author}` : ""}`;
