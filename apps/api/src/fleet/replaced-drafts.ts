import { listSome, parseJson, type Warning } from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { blueprintName, type DraftedRevision, followersOfOthers, SETTINGS } from "../documents/revisions/index.ts";
import type { Db } from "../platform/index.ts";
import type { TenantOutcome } from "./planning/parts.ts";

/**
 * Warns where a fleet plan takes tenants off someone else's draft of a blueprint. Their changes show what that undoes,
 * but not whose work it is. Patches of the settings add up, and so undo none.
 */
export async function replacedDrafts(
  db: Db,
  { author, drafted }: { author: string; drafted: DraftedRevision[] },
  planned: TenantOutcome[],
): Promise<Warning[]> {
  const blueprints = drafted.filter(({ document }) => document !== SETTINGS);
  if (blueprints.length === 0) return [];
  const { person } = parseJson<Actor>(author);
  const moving = new Map(
    planned.filter(({ status, pending }) => status !== "blocked" && !pending).map((each) => [each.slug, each]),
  );
  const replaced = new Map<string, { document: string; slugs: string[] }>();
  for (const { slug, document, revision, author } of await followersOfOthers(db, blueprints)) {
    const other = parseJson<Actor>(author);
    if (other.person === person || !moving.get(slug)?.blueprints.includes(blueprintName(document))) continue;
    const draft = `draft ${revision.slice(-7)} of ${document}, by ${other.name}`;
    if (!replaced.has(draft)) replaced.set(draft, { document, slugs: [] });
    replaced.get(draft)?.slugs.push(slug);
  }
  return [...replaced].map(([draft, { document, slugs }]) => ({
    code: "draft-replaced",
    document,
    detail: `For ${listSome(slugs)}: This replaces ${draft}, which was rolled out but is not saved. To keep its changes, make them in your draft too.`,
  }));
}
