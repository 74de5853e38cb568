import { type Documents, type Manifest, type ManifestSource, parseJson, type Settings } from "@headgate/shared";
import { LRUCache } from "lru-cache";
import { DEFAULT_SETTINGS } from "../documents/settings/index.ts";
import type { Db } from "../platform/index.ts";

/** The settings or a blueprint, at one version. */
export interface SharedDocument {
  /** The ETag of the saved document, or the id of a revision. */
  version: string;
  body: Settings | Manifest;
  yaml: string | null;
}

export const SETTINGS = "settings";
const UNSAVED_SETTINGS: SharedDocument = { version: "default", body: DEFAULT_SETTINGS, yaml: null };

export const asSettings = (document: SharedDocument | undefined) => (document ?? UNSAVED_SETTINGS).body as Settings;
export const asSource = (document: SharedDocument) => document as ManifestSource;

/** Reads each version of a shared document once, however many tenants follow it. */
export class SharedDocuments {
  /** A cache. Key: the ETag or the revision's id, both of which are digests of the contents. */
  readonly #parsed = new LRUCache<string, SharedDocument>({ max: 1000 });

  constructor(private readonly db: Db) {}

  /** The version of each saved document, by `settings` or `blueprint/NAME`. */
  async heads(): Promise<Map<string, string>> {
    const rows = await this.db.$queryRaw<{ document: string; etag: string }[]>`
      SELECT 'settings' AS document, etag FROM settings UNION ALL SELECT 'blueprint/' || name, etag FROM blueprints`;
    return new Map(rows.map(({ document, etag }) => [document, etag]));
  }

  async head(document: string, etag: string | undefined): Promise<SharedDocument | undefined> {
    const known = etag === undefined ? undefined : this.#parsed.get(`${document} ${etag}`);
    if (known || etag === undefined) return known;
    const row: { etag: string; body: string; yaml?: string | null } | null =
      document === SETTINGS
        ? await this.db.settings.findUnique({ where: { id: 1 } })
        : await this.db.blueprint.findUnique({ where: { name: document.slice("blueprint/".length) } });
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
      else moved.blueprints.set(document.slice("blueprint/".length), asSource(revision));
    }
    return moved;
  }

  /** The documents of a tenant as they are saved, for those of `names` that a rollout has moved it away from. */
  async asSaved(documents: Documents, names: string[]): Promise<Documents> {
    const heads = await this.heads();
    const saved = { ...documents, blueprints: new Map(documents.blueprints) };
    for (const document of names) {
      const head = await this.head(document, heads.get(document));
      if (document === SETTINGS) saved.settings = asSettings(head);
      else if (head) saved.blueprints.set(document.slice("blueprint/".length), asSource(head));
    }
    return saved;
  }

  #keep(key: string, version: string, row: { body: string; yaml?: string | null }): SharedDocument {
    const document = { version, body: parseJson<Settings | Manifest>(row.body), yaml: row.yaml ?? null };
    this.#parsed.set(key, document);
    return document;
  }
}
