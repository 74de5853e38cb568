import { type Json, mergePatch, parseJson, stringifyJson } from "@headgate/shared";
import { bare, etagOf, runYamlTask } from "../../http/index.ts";
import { Conflicts } from "../../plans/index.ts";
import { type Db, thenPause } from "../../platform/index.ts";

const SAVES_SEARCHED = 100;

/**
 * Whoever plans again may never have seen the draft's beginning. So a conflict over a draft of one document also
 * gives that document as it was and as drafted, which an editor needs to combine them with what is saved.
 */
export async function withVersions<T>(db: Db, slug: string | undefined, planning: Promise<T>): Promise<T> {
  try {
    return await planning;
  } catch (error) {
    if (!(error instanceof Conflicts) || error.drafted.length !== 1) throw error;
    const [[conflict], given] = [error.conflicts, error.drafted[0]?.given];
    if (!conflict || given === null || given === undefined) throw error;
    const original = conflict.base === null ? "" : await savedAs(db, slug, conflict.document, bare(conflict.base));
    if (original === undefined) throw error;
    const isPatch = !conflict.document.includes("/");
    conflict.original = isPatch ? original : await asText(original);
    conflict.drafted = isPatch ? mergePatch(original, given) : await asText(given);
    throw error;
  }
}

const asText = (manifest: Json) =>
  typeof manifest === "string" ? manifest : runYamlTask("print", stringifyJson(manifest));

/** An earlier version of a document, from the audit entry of the save that replaced it. */
async function savedAs(db: Db, slug: string | undefined, document: string, etag: string): Promise<Json | undefined> {
  const [kind] = document.split("/");
  const saves = await db.auditEntry.findMany({
    where: {
      tenant: kind === "manifest" || kind === "tenant" ? slug : undefined,
      target: kind === "tenant" ? `tenant/${slug}` : document,
      action: { in: [`${kind}.update`, `${kind}.delete`] },
    },
    select: { id: true },
    orderBy: { id: "desc" },
    take: SAVES_SEARCHED,
  });
  // One at a time, since each may be megabytes long.
  for (const where of saves) {
    const { before } = await db.auditEntry.findUniqueOrThrow({ where, select: { before: true } });
    const version = parseJson<Json>(before ?? "null");
    if ((await thenPause(() => etagOf(version))) === etag) return version;
  }
  return undefined;
}
