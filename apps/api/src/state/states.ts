import { type Documents, type ManagedRecord, type ManifestSource, parseJson, type Tenant } from "@headgate/shared";
import { LRUCache } from "lru-cache";
import { loadProfilesOf, type Profile } from "../documents/connections/index.ts";
import { manifestSource } from "../documents/manifests/index.ts";
import {
  asSettings,
  asSource,
  blueprintName,
  SETTINGS,
  type SharedDocument,
  SharedDocuments,
} from "../documents/revisions/index.ts";
import { batched } from "../platform/batched.ts";
import type { Platform } from "../platform/index.ts";
import { thenPause } from "../platform/pauses.ts";
import { type Records, readManyRecords, readRecords } from "./records.ts";

/** All that the database knows of one tenant. It is shared between callers, so nobody changes it. */
export interface TenantState {
  id: string;
  slug: string;
  /** Differs whenever anything else here does. */
  version: string;
  owner: string;
  documents: Documents;
  /** By `tenant`, `manifest/NAME`, `settings` and `blueprint/NAME`. */
  etags: ReadonlyMap<string, string>;
  /** The shared documents of which it follows a rollout's revision. */
  pinned: readonly string[];
  profiles: ReadonlyMap<string, Profile>;
  records: ReadonlyMap<string, ManagedRecord>;
}

/** What tells whether a tenant has changed. `revision` counts the saves of its own documents and connections. */
interface Stamp {
  id: string;
  slug: string;
  revision: number;
  recordsRevision: number;
  blueprints: string[];
  /** Each is a shared document and the id of the revision that the tenant follows, with a space between. */
  pins: string[];
}

/** The part that changes with the tenant's revision. */
interface OwnDocuments {
  tenant: Tenant;
  manifests: Map<string, ManifestSource>;
  etags: Map<string, string>;
  profiles: Map<string, Profile>;
}

interface Cached {
  stamp: Stamp;
  own: OwnDocuments;
  documentsVersion: string;
  state: TenantState;
}

/** Managed resources whose records and documents stay in memory, over all tenants. */
const CACHED_RESOURCES = 100_000;
const TOO_MANY_RECORDS = Symbol("too many records");

interface Wanted {
  id: string;
  /** Its records, if they have been read outside the batch. */
  read?: { revision: number; records: Records };
}

/**
 * Loads tenants. Every load asks the database for their stamps, and only what they show to have
 * changed is read and parsed again, so replicas need not tell each other anything.
 */
export class TenantStates {
  readonly shared: SharedDocuments;
  /** A cache. Key: the tenant's id and its `version`, of which a miss reads only the part that has changed. */
  readonly #cache = new LRUCache<string, Cached>({
    maxSize: CACHED_RESOURCES,
    sizeCalculation: ({ state }) => 10 + state.records.size,
  });

  readonly #load = batched((wanted: Wanted[]) => this.#loadAll(wanted));

  /** Undefined if there is no such tenant. */
  readonly load = async (id: string): Promise<TenantState | undefined> => {
    let state = await this.#load({ id });
    // One batch runs at a time, so a large tenant's records are read beside them.
    while (state === TOO_MANY_RECORDS)
      state = await this.#load({ id, read: await readManyRecords(this.platform.db, id) });
    return state;
  };

  constructor(private readonly platform: Platform) {
    this.shared = new SharedDocuments(platform.db);
  }

  /** What `load` would give as each tenant's `version`, without loading it. */
  async versions(ids: string[]): Promise<Map<string, string>> {
    const [stamps, saved] = [await this.#stamps(ids), await this.shared.savedEtags()];
    return new Map(stamps.map((stamp) => [stamp.id, `${documentsVersion(stamp, saved)} ${stamp.recordsRevision}`]));
  }

  #stamps(ids: string[]): Promise<Stamp[]> {
    return this.platform.db.$queryRaw<Stamp[]>`
      SELECT t.id::text, t.slug, t.revision, t.blueprints,
        coalesce((SELECT u.records_revision FROM turns u WHERE u.tenant_id = t.id), 0) AS "recordsRevision",
        ARRAY(SELECT p.document || ' ' || p.revision_id FROM pins p WHERE p.tenant_id = t.id) AS pins
      FROM tenants t WHERE t.id = ANY(${ids}::uuid[])`;
  }

  async #loadAll(wanted: Wanted[]): Promise<(TenantState | typeof TOO_MANY_RECORDS | undefined)[]> {
    const ids = wanted.map(({ id }) => id);
    // The counters only go up, and are read first: contents that are newer than their stamp are read again next time.
    const [stamps, saved] = [await this.#stamps(ids), await this.shared.savedEtags()];
    const cached = new Map(stamps.map(({ id }) => [id, this.#cache.get(id)]));
    const changed = (key: "revision" | "recordsRevision") =>
      stamps.filter((stamp) => cached.get(stamp.id)?.stamp[key] !== stamp[key]).map(({ id }) => id);
    const owns = await this.#readOwn(changed("revision"));
    const outdated = changed("recordsRevision");
    const records = await readRecords(this.platform.db, outdated);
    const current = new Map(stamps.map(({ id, recordsRevision }) => [id, recordsRevision]));
    const unread = new Set(outdated.filter((id) => !records.has(id)));
    for (const stamp of stamps.filter(({ id }) => unread.has(id))) {
      const [newest] = wanted
        .flatMap(({ id, read }) => (id === stamp.id && read) || [])
        .sort((a, b) => b.revision - a.revision);
      if (!newest) continue;
      stamp.recordsRevision = newest.revision;
      records.set(stamp.id, newest.records);
      unread.delete(stamp.id);
    }

    const states = new Map<string, TenantState>();
    for (const stamp of stamps) {
      const before = cached.get(stamp.id);
      const own = owns.get(stamp.id) ?? before?.own;
      if (!own || unread.has(stamp.id)) continue;
      const { documents, etags } =
        before?.documentsVersion === documentsVersion(stamp, saved)
          ? before.state
          : await this.#withShared(stamp, own, saved);
      // A shared document can return to an earlier ETag, so the version is that of what was read, not of what was asked for.
      const version = documentsVersion(stamp, etags);
      const state: TenantState = {
        id: stamp.id,
        slug: stamp.slug,
        version: `${version} ${stamp.recordsRevision}`,
        owner: `${this.platform.installationId}/${stamp.slug}`,
        documents,
        etags,
        pinned: [...pinsOf(stamp).keys()],
        profiles: own.profiles,
        records: records.get(stamp.id) ?? before?.state.records ?? new Map(),
      };
      const kept = before?.state.version === state.version ? before.state : state;
      if (kept === state) this.#cache.set(stamp.id, { stamp, own, documentsVersion: version, state });
      states.set(stamp.id, kept);
    }
    return wanted.map(({ id, read }) => {
      const state = states.get(id);
      // Another caller's reading may have begun before this one asked, and lack what a run has stored since.
      const isBehind = state && !state.version.endsWith(` ${current.get(id)}`) && !read;
      return unread.has(id) || isBehind ? TOO_MANY_RECORDS : state;
    });
  }

  async #withShared(stamp: Stamp, own: OwnDocuments, saved: Map<string, string>) {
    const pins = pinsOf(stamp);
    const followed = new Map<string, SharedDocument>();
    const etags = new Map(own.etags);
    for (const document of [SETTINGS, ...own.tenant.blueprints.map((name) => `blueprint/${name}`)]) {
      const pin = pins.get(document);
      const found = pin ? await this.shared.revision(pin) : await this.shared.saved(document, saved);
      if (!found) continue;
      followed.set(document, found);
      etags.set(document, found.version);
    }
    const blueprints = new Map<string, ManifestSource>();
    for (const [document, found] of followed)
      if (document !== SETTINGS) blueprints.set(blueprintName(document), asSource(found));
    const { tenant, manifests } = own;
    return {
      documents: { slug: stamp.slug, tenant, manifests, blueprints, settings: asSettings(followed.get(SETTINGS)) },
      etags,
    };
  }

  async #readOwn(ids: string[]): Promise<Map<string, OwnDocuments>> {
    const owns = new Map<string, OwnDocuments>();
    if (ids.length === 0) return owns;
    // One statement, so that a tenant and its manifests are from the same moment.
    const rows = await this.platform.db.$queryRaw<
      { id: string; name: string | null; body: string; yaml: string | null; etag: string }[]
    >`
      SELECT id::text, NULL AS name, body, NULL AS yaml, etag FROM tenants WHERE id = ANY(${ids}::uuid[])
      UNION ALL SELECT tenant_id::text, name, body, yaml, etag FROM manifests WHERE tenant_id = ANY(${ids}::uuid[])`;
    const profiles = await loadProfilesOf(this.platform, ids);
    for (const { id, body, etag } of rows.filter(({ name }) => name === null)) {
      owns.set(id, {
        tenant: parseJson<Tenant>(body),
        manifests: new Map(),
        etags: new Map([["tenant", etag]]),
        profiles: profiles.get(id) ?? new Map(),
      });
    }
    for (const row of rows) {
      if (row.name === null) continue;
      owns.get(row.id)?.manifests.set(row.name, await thenPause(() => manifestSource(row)));
      owns.get(row.id)?.etags.set(`manifest/${row.name}`, row.etag);
    }
    return owns;
  }
}

function pinsOf({ pins }: Stamp): Map<string, string> {
  return new Map(pins.map((pin) => pin.split(" ") as [string, string]));
}

function documentsVersion(stamp: Stamp, saved: ReadonlyMap<string, string>): string {
  const pins = pinsOf(stamp);
  const documents = [SETTINGS, ...stamp.blueprints.map((name) => `blueprint/${name}`)];
  return [stamp.revision, ...documents.map((document) => pins.get(document) ?? saved.get(document))].join(" ");
}
