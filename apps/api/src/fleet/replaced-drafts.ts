import { listSome, parseJson, type Warning } from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { type DraftedRevision, followedRevisions, SETTINGS } from "../documents/revisions/index.ts";
import type { Db } from "../platform/index.ts";

/**
 * Warns where a fleet plan takes tenants off someone else's draft of a blueprint. Their changes show what that undoes,
 * but not whose work it is. Patches of the settings add up, and so undo none.
 */
export async function replacedDrafts(
  db: Db,
  { author, drafted }: { author: string; drafted: DraftedRevision[] },
  moving: ReadonlySet<string>,
): Promise<Warning[]> {
  const blueprints = drafted.filter(({ document }) => document !== SETTINGS);
  if (blueprints.length === 0) return [];
  const warnings: Warning[] = [];
  for (const { document, revision, tenants, fleetPlanId: id } of await followedRevisions(db)) {
    const leaving = tenants.filter((slug) => moving.has(slug));
    const isReplaced = blueprints.some((each) => each.document === document && each.revision !== revision);
    if (!id || !isReplaced || leaving.length === 0) continue;
    const origin = await db.fleetPlan.findUnique({ where: { id }, select: { author: true } });
    const other = origin && parseJson<Actor>(origin.author);
    if (!other || other.person === parseJson<Actor>(author).person) continue;
    warnings.push({
      code: "draft-replaced",
      document,
      detail: `For ${listSome(leaving)}: This replaces draft ${revision.slice(-7)} of ${document}, which ${other.name} has rolled out there and which is not saved. To keep its changes, make them in your draft too.`,
    });
  }
  return warnings;
}
