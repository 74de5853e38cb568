import type { Documents, ManagedRecord, ManifestSource, Policies } from "@headgate/shared";
import { LRUCache } from "lru-cache";
import type { Profile } from "../documents/connections/index.ts";
import { policiesVersion, SavedPolicies } from "../documents/policies/index.ts";
import {
  asSettings,
  asSource,
  blueprintName,
  SAVED_ETAGS,
  SETTINGS,
  type SharedDocument,
  SharedDocuments,
} from "../documents/revisions/index.ts";
import { batched, type Platform, Prisma } from "../platform/index.ts";
import { type OwnDocuments, readOwnDocuments } from "./own-documents.ts";
import { readRecords } from "./records.ts";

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
  /** The same for every tenant. */
  policies: Policies;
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

interface Cached {
  stamp: Stamp;
  own: OwnDocuments;
  documentsVersion: string;
  state: TenantState;
  /** What this replica's runs have committed since, each one revision after the last. */
  recorded: RecordChanges[];
}

/** By address; null drops the record. */
type RecordChanges = ReadonlyMap<string, ManagedRecord | null>;

/** Managed resources whose records and documents stay in memory, over all tenants. */
const CACHED_RESOURCES = 100_000;
/** Each tenant also counts as this many, since it holds much besides its records, such as its last plans. */
const TENANT_WEIGHT = 40;
const TOO_LARGE = Symbol("too large to read in a batch");

/**
 * Loads tenants. Every load asks the database for their stamps, and only what they show to have
 * changed is read and parsed again, so replicas need not tell each other anything.
 */
export class TenantStates {
  readonly shared: SharedDocuments;
  readonly #policies: SavedPolicies;
  /** Cache. Key: the tenant's id and its `version`. A miss reads only the part that has changed. */
  readonly #cache = new LRUCache<string, Cached>({
    maxSize: CACHED_RESOURCES,
    sizeCalculation: ({ state }) => TENANT_WEIGHT + state.records.size,
  });

  readonly #loadInBatch = batched((ids: string[]) => this.#loadAll(ids, false));

  /** Undefined if there is no such tenant. */
  readonly load = async (id: string): Promise<TenantState | undefined> => {
    let state = await this.#loadInBatch(id);
    // One batch runs at a time, so a large tenant is read beside them.
    while (state === TOO_LARGE) [state] = await this.#loadAll([id], true);
    return state;
  };

  constructor(private readonly platform: Platform) {
    this.shared = new SharedDocuments(platform.db);
    this.#policies = new SavedPolicies(platform.db);
  }

  /** The mark on what a tenant manages. */
  ownerOf(slug: string): string {
    return `${this.platform.installationId}/${slug}`;
  }

  /** What this replica has in memory, as of whichever version. */
  held(id: string): TenantState | undefined {
    return this.#cache.peek(id)?.state;
  }

  /** Tells of a commit that took the tenant's records to `revision`, so that they need not be read back. */
  recorded(id: string, revision: number, changes: RecordChanges): void {
    const cached = this.#cache.peek(id);
    if (cached && recordsRevisionOf(cached) === revision - 1) cached.recorded.push(changes);
  }

  /** As they are saved now. */
  async policies(): Promise<Policies> {
    return (await this.#policies.at(await this.shared.savedEtags())).policies;
  }

  /** What `load` would give as each tenant's `version`, without loading it. `only` is a condition on its row `t`, at that version. */
  async versions(ids: string[], only?: Prisma.Sql): Promise<Map<string, string>> {
    const { stamps, saved } = await this.#stamps(ids, only);
    const policies = policiesVersion(saved);
    return new Map(stamps.map((stamp) => [stamp.id, versionOf(stamp, documentsVersion(stamp, saved), policies)]));
  }

  /** With the shared documents' ETags. One value for many rows costs the driver far less. */
  async #stamps(ids: string[], only = Prisma.sql`true`): Promise<{ stamps: Stamp[]; saved: Map<string, string> }> {
    const [row] = await this.platform.db.$queryRaw<{ stamps: string | null; saved: string | null }[]>`
      SELECT json_agg(stamp)::text AS stamps, (SELECT json_object_agg(document, etag)::text FROM (${SAVED_ETAGS}) AS saved) AS saved
      FROM (
        SELECT t.id, t.slug, t.revision, t.blueprints,
          coalesce((SELECT u.records_revision FROM turns u WHERE u.tenant_id = t.id), 0) AS "recordsRevision",
          ARRAY(SELECT p.document || ' ' || p.revision_id FROM pins p WHERE p.tenant_id = t.id) AS pins
        FROM tenants t WHERE t.id = ANY(${ids}::uuid[]) AND ${only}) AS stamp`;
    return { stamps: JSON.parse(row?.stamps ?? "[]"), saved: new Map(Object.entries(JSON.parse(row?.saved ?? "{}"))) };
  }

  /** A tenant with much to read is read only when it is `alone`. */
  async #loadAll(ids: string[], alone: boolean): Promise<(TenantState | typeof TOO_LARGE | undefined)[]> {
    // The counters only go up, and are read first: contents that are newer than their stamp are read again next time.
    const { stamps, saved } = await this.#stamps(ids);
    const cached = new Map(stamps.map(({ id }) => [id, this.#cache.get(id)]));
    const known = new Map(stamps.map((stamp) => [stamp.id, recordsAt(stamp, cached.get(stamp.id))]));
    const edited = stamps.flatMap(({ id, revision }) => (cached.get(id)?.stamp.revision === revision ? [] : id));
    const owns = await readOwnDocuments(this.platform, edited, alone);
    const unknown = stamps.flatMap(({ id }) => (known.get(id) ? [] : id));
    const records = await readRecords(this.platform.db, unknown, alone);
    const { version: judgedBy, policies } = await this.#policies.at(saved);

    const states = new Map<string, TenantState | typeof TOO_LARGE>(stamps.map(({ id }) => [id, TOO_LARGE]));
    for (const stamp of stamps) {
      const before = cached.get(stamp.id);
      const own = before?.stamp.revision === stamp.revision ? before.own : owns.get(stamp.id);
      const managed = known.get(stamp.id) ?? records.get(stamp.id);
      if (!own || !managed) continue;
      const { documents, etags } =
        before?.documentsVersion === documentsVersion(stamp, saved)
          ? before.state
          : await this.#withShared(stamp, own, saved);
      // A shared document can return to an earlier ETag, so the version is that of what was read, not of what was asked for.
      const version = documentsVersion(stamp, etags);
      const state: TenantState = {
        id: stamp.id,
        slug: stamp.slug,
        version: versionOf(stamp, version, judgedBy),
        owner: this.ownerOf(stamp.slug),
        documents,
        etags,
        pinned: [...pinsOf(stamp).keys()],
        profiles: own.profiles,
        records: managed,
        policies,
      };
      const kept = before?.state.version === state.version ? before.state : state;
      // A run may have committed more since the stamp was read.
      const since = before ? stamp.recordsRevision - before.stamp.recordsRevision : -1;
      const recorded = before && since >= 0 ? before.recorded.slice(since) : [];
      if (kept === state) this.#cache.set(stamp.id, { stamp, own, documentsVersion: version, state, recorded });
      states.set(stamp.id, kept);
    }
    return ids.map((id) => states.get(id));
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
}

const recordsRevisionOf = ({ stamp, recorded }: Cached) => stamp.recordsRevision + recorded.length;

/** The records as of the stamp, unless another replica has changed them. */
function recordsAt({ recordsRevision }: Stamp, cached: Cached | undefined): TenantState["records"] | undefined {
  if (!cached || recordsRevision < cached.stamp.recordsRevision || recordsRevision > recordsRevisionOf(cached))
    return undefined;
  const commits = cached.recorded.slice(0, recordsRevision - cached.stamp.recordsRevision);
  if (commits.length === 0) return cached.state.records;
  const records = new Map(cached.state.records);
  for (const changes of commits)
    for (const [address, record] of changes) {
      if (record) records.set(address, record);
      else records.delete(address);
    }
  return records;
}

function versionOf({ recordsRevision }: Stamp, documents: string, policies: string): string {
  return `${documents}${policies && ` ${policies}`} ${recordsRevision}`;
}

export const withRecordsAt = (version: string, revision: number) =>
  `${version.slice(0, version.lastIndexOf(" "))} ${revision}`;

/** Whether two versions differ in the records at most. */
export const hasSameDocuments = (a: string, b: string) => withRecordsAt(a, 0) === withRecordsAt(b, 0);

function pinsOf({ pins }: Stamp): Map<string, string> {
  return new Map(pins.map((pin) => pin.split(" ") as [string, string]));
}

function documentsVersion(stamp: Stamp, saved: ReadonlyMap<string, string>): string {
  const pins = pinsOf(stamp);
  const documents = [SETTINGS, ...stamp.blueprints.map((name) => `blueprint/${name}`)];
  return [stamp.revision, ...documents.map((document) => pins.get(document) ?? saved.get(document))].join(" ");
}
