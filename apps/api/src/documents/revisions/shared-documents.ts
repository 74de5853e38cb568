import {
  type Documents,
  type Manifest,
  type ManifestSource,
  parseJson,
  type Settings,
  settingsSchema,
} from "@headgate/shared";
import { LRUCache } from "lru-cache";
import { batched, type Db, Prisma, type Tx } from "../../platform/index.ts";

/** The settings or a blueprint, at one version. */
export interface SharedDocument {
  /** The ETag of the saved document, or the id of a revision. */
  version: string;
  body: Settings | Manifest;
  yaml: string | null;
}

export const SETTINGS = "settings";
export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});

export const blueprintName = (document: string) => document.slice("blueprint/".length);
export const asSettings = (document: SharedDocument | undefined) => (document?.body ?? DEFAULT_SETTINGS) as Settings;
export const asSource = (document: SharedDocument) => document as ManifestSource;

export const SAVED_ETAGS = Prisma.sql`
  SELECT 'settings' AS document, etag FROM settings UNION ALL SELECT 'blueprint/' || name, etag FROM blueprints
  UNION ALL SELECT 'policy/' || name, etag FROM policies`;

/** By `settings`, `blueprint/NAME` or `policy/NAME`. Settings that were never saved have none. */
export async function savedEtags(tx: Tx): Promise<Map<string, string>> {
  const rows = await tx.$queryRaw<{ document: string; etag: string }[]>(SAVED_ETAGS);
  return new Map(rows.map(({ document, etag }) => [document, etag]));
}

/** The revision that a tenant follows in place of a saved document, if it does. */
export function pinnedRevision(tx: Tx, tenantId: string, document: string) {
  return tx.revision.findFirst({ where: { pins: { some: { tenantId, document } } } });
}

/** The shared documents of which some tenant follows a draft. */
export async function pinnedDocuments(tx: Tx): Promise<string[]> {
  return (await tx.pin.groupBy({ by: ["document"] })).map(({ document }) => document);
}

/** Reads each version of a shared document once, however many tenants follow it. */
export class SharedDocuments {
  /** Cache. Key: the saved document's ETag, or the revision's id. Both are digests of the contents. */
  readonly #parsed = new LRUCache<string, SharedDocument>({ max: 1000 });

  constructor(private readonly db: Db) {}

  /** Each tenant of a rollout may ask, so those that do at once share a query. */
  readonly savedEtags = batched<void, ReadonlyMap<string, string>>(async (callers) => {
    const etags = await savedEtags(this.db);
    return callers.map(() => etags);
  });

  /** A document as it is saved. Whoever has just read `etags` spares a query. */
  async saved(document: string, etags?: ReadonlyMap<string, string>): Promise<SharedDocument | undefined> {
    const etag = (etags ?? (await this.savedEtags())).get(document);
    const known = etag === undefined ? undefined : this.#parsed.get(`${document} ${etag}`);
    if (known || etag === undefined) return known;
    const row =
      document === SETTINGS
        ? await this.db.settings.findUnique({ where: { id: 1 } })
        : await this.db.blueprint.findUnique({ where: { name: blueprintName(document) } });
    return row ? this.#keep(`${document} ${row.etag}`, row.etag, row) : undefined;
  }

  async revision(id: string): Promise<SharedDocument> {
    return this.#parsed.get(id) ?? this.#keep(id, id, await this.db.revision.findUniqueOrThrow({ where: { id } }));
  }

  /** The documents of a tenant once it follows these revisions. */
  async over(documents: Documents, revisions: Record<string, string> | undefined): Promise<Documents> {
    if (!revisions) return documents;
    const moved = { ...documents, blueprints: new Map(documents.blueprints) };
    for (const [document, id] of Object.entries(revisions)) {
      const revision = await this.revision(id);
      if (document === SETTINGS) moved.settings = asSettings(revision);
      else moved.blueprints.set(blueprintName(document), asSource(revision));
    }
    return moved;
  }

  /** The documents of a tenant as they are saved, for those of `names` that a rollout has moved it away from. */
  async asSaved(documents: Documents, names: string[]): Promise<Documents> {
    const saved = { ...documents, blueprints: new Map(documents.blueprints) };
    for (const document of names) {
      const found = await this.saved(document);
      if (document === SETTINGS) saved.settings = asSettings(found);
      else if (found) saved.blueprints.set(blueprintName(document), asSource(found));
    }
    return saved;
  }

  #keep(key: string, version: string, row: { body: string; yaml?: string | null }): SharedDocument {
    const document = { version, body: parseJson<Settings | Manifest>(row.body), yaml: row.yaml ?? null };
    this.#parsed.set(key, document);
    return document;
  }
}
