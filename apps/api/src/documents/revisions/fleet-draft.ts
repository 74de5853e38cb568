import {
  childPointer,
  type Documents,
  type FleetDraft,
  type Issue,
  type Json,
  type ManifestSource,
  mergePatch,
  parseSettings,
  type Settings,
  stringifyJson,
} from "@headgate/shared";
import { etagOf, invalid, readManifest } from "../../http/index.ts";
import type { Db } from "../../platform/index.ts";
import type { DraftedRevision } from "./in-use.ts";
import { asSettings, SETTINGS, type SharedDocuments } from "./shared-documents.ts";

export function patched(settings: Settings, patch: FleetDraft["settings"]): Settings {
  const read = patch && parseSettings(mergePatch(settings as Json, patch));
  return read?.ok ? read.value : settings;
}

/** A fleet draft, read and checked. */
export class SharedDraft {
  /** Throws 422 with every fault in it. */
  static async read(draft: FleetDraft | undefined, saved: Settings): Promise<SharedDraft> {
    const issues: Issue[] = [];
    const report = (document: string, root: string, found: Issue[]) =>
      issues.push(...found.map((issue) => ({ ...issue, document, pointer: root + issue.pointer })));
    const blueprints = new Map<string, ManifestSource>();
    for (const [name, given] of Object.entries(draft?.blueprints ?? {})) {
      const read = await readManifest(given as Json);
      if (read.ok) blueprints.set(name, read.value);
      else report(`blueprint/${name}`, childPointer("/draft/blueprints", name), read.issues);
    }
    const settings = draft?.settings && parseSettings(mergePatch(saved as Json, draft.settings));
    if (settings && !settings.ok) report("settings", "/draft/settings", settings.issues);
    if (issues.length > 0) throw invalid(issues);
    return new SharedDraft(blueprints, draft?.settings);
  }

  private constructor(
    readonly blueprints: ReadonlyMap<string, ManifestSource>,
    readonly patch: FleetDraft["settings"],
  ) {}

  reaches({ tenant }: Documents): boolean {
    return this.patch !== undefined || tenant.blueprints.some((name) => this.blueprints.has(name));
  }

  over(documents: Documents): Documents {
    return {
      ...documents,
      settings: patched(documents.settings, this.patch),
      blueprints: new Map([...documents.blueprints, ...this.blueprints]),
    };
  }
}

async function storeRevision(db: Db, body: object, yaml: string | null): Promise<string> {
  const id = `r${etagOf([body, yaml]).replace(/\W/g, "")}`;
  await db.revision.createMany({ data: { id, body: stringifyJson(body), yaml }, skipDuplicates: true });
  return id;
}

/** Stores a draft as revisions. `etags` and `settings` are what is saved now. With `isWhole`, every tenant gets the same settings. */
export async function storeRevisions(
  db: Db,
  shared: SharedDocuments,
  { blueprints, patch }: SharedDraft,
  { etags, settings }: { etags: ReadonlyMap<string, string>; settings: Settings },
  isWhole = false,
): Promise<DraftedRevision[]> {
  const drafted: DraftedRevision[] = [];
  const add = (document: string, revision: string) =>
    drafted.push({ document, etag: etags.get(document) ?? null, revision, variants: [] });
  for (const [name, { body, yaml }] of blueprints) add(`blueprint/${name}`, await storeRevision(db, body, yaml));
  if (!patch) return drafted;

  add(SETTINGS, await storeRevision(db, patched(settings, patch), null));
  // A tenant outside the plan may already follow this patch on top of an earlier one. `promote` must count it as moved.
  const revisionsFor = revisionMoves(db, drafted, patch, isWhole);
  for (const { revisionId } of await db.pin.groupBy({ by: ["revisionId"], where: { document: SETTINGS } }))
    await revisionsFor([], asSettings(await shared.revision(revisionId)));
  return drafted;
}

/** Tells where a stored draft takes each tenant. A further variant of the settings is stored, and added to `drafted`. */
export function revisionMoves(db: Db, drafted: DraftedRevision[], patch: FleetDraft["settings"], isWhole: boolean) {
  const settings = drafted.find(({ document }) => document === SETTINGS);
  const byFollowed = new Map<Settings, Promise<string>>();

  /** The patch is laid over the settings that each tenant follows, so that it carries nothing else along. */
  async function patchedRevision({ revision, variants }: DraftedRevision, followed: Settings): Promise<string> {
    if (isWhole) return revision;
    const storing = byFollowed.get(followed) ?? storeRevision(db, patched(followed, patch), null);
    byFollowed.set(followed, storing);
    const id = await storing;
    if (id !== revision && !variants.includes(id)) variants.push(id);
    return id;
  }

  /** The revisions that a tenant would move to, by document; undefined if the draft does not reach it. */
  async function revisionsFor(blueprints: string[], followed: Settings): Promise<Record<string, string> | undefined> {
    const listed = drafted.filter(({ document }) => blueprints.some((name) => document === `blueprint/${name}`));
    const moves = listed.map((each) => [each.document, each.revision]).sort();
    if (settings) moves.push([SETTINGS, await patchedRevision(settings, followed)]);
    return moves.length > 0 ? Object.fromEntries(moves) : undefined;
  }
  return revisionsFor;
}
