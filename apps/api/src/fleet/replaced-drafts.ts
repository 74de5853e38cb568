import { parseJson, type Warning } from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { followedRevisions, SETTINGS } from "../documents/revisions/index.ts";
import type { Db } from "../platform/index.ts";
import type { TenantState } from "../state/index.ts";
import { nameOfDraft } from "./versions.ts";

/**
 * Gives the warnings for a tenant that `revisions` take off someone else's draft of a blueprint. Its changes show what
 * that undoes, but not whose work it is. Patches of the settings add up, and so undo none.
 */
export async function replacedDrafts(db: Db, { person }: Actor, drafted: { document: string }[]) {
  const followed = drafted.some(({ document }) => document !== SETTINGS) ? await followedRevisions(db) : [];
  const authors = new Map(
    followed.map(({ document, revision, author }) => [`${document} ${revision}`, author && parseJson<Actor>(author)]),
  );
  return ({ pinned, etags }: TenantState, revisions: Record<string, string> = {}) =>
    Object.entries(revisions).flatMap(([document, next]): Warning[] => {
      const revision = document !== SETTINGS && pinned.includes(document) && etags.get(document);
      const author = authors.get(`${document} ${revision}`) || undefined;
      if (!revision || revision === next || author?.person === person) return [];
      const detail = `This replaces ${nameOfDraft({ document, revision, author: author?.name })}, which was rolled out but is not saved. To keep its changes, make them in your draft too.`;
      return [{ code: "draft-replaced", document, detail }];
    });
}
