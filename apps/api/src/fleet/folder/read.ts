import {
  type Checked,
  type ConnectionInput,
  type ConnectionSettings,
  checked,
  type DocumentName,
  documentAt,
  type FolderPart,
  type FolderRequest,
  type Issue,
  locateIn,
  MISSING_TENANT,
  pathOf,
  plainText,
  readConnectionFile,
  readSettingsFile,
  readTenantFile,
  type Settings,
  type Tenant,
} from "@headgate/shared";
import { LRUCache } from "lru-cache";
import type { Actor } from "../../access/index.ts";
import { updated } from "../../documents/connections/index.ts";
import { held, release } from "../../documents/folder/index.ts";
import { invalidAt } from "../../http/index.ts";
import { type Platform, thenPause } from "../../platform/index.ts";

/** These are read on the main thread. */
const LONGEST_MAP = 1024 * 1024;

export interface File<T = undefined> {
  named: DocumentName;
  path: string;
  text: string;
  value: T;
}

export interface ConnectionFile extends File<{ input: ConnectionInput; settings: ConnectionSettings }> {
  secrets: NonNullable<FolderPart["secrets"]>[string];
}

export interface TenantFiles {
  tenant: File<Tenant>;
  /** Its overrides as the file has them, where some of those have been used up. */
  writtenOverrides?: Tenant["overrides"];
  connections: Map<string, ConnectionFile>;
  /** Read only if they differ from what is stored. */
  manifests: Map<string, File>;
}

type Owned = Partial<TenantFiles> & Omit<TenantFiles, "tenant">;

export interface FolderFiles {
  settings?: File<Settings>;
  blueprints: Map<string, File>;
  policies: Map<string, File>;
  tenants: Map<string, TenantFiles>;
}

export interface HeldPart extends FolderPart {
  person: string;
}

/** Cache. Key: the kind and the text. A pipeline sends the same thousands of small files with every commit. */
const parsed = new LRUCache<string, Checked<object>>({
  maxSize: 8 * 1024 * 1024,
  sizeCalculation: (_, key) => key.length + 200,
});

function readConnection(text: string): Checked<ConnectionFile["value"]> {
  const read = readConnectionFile(text);
  const state = read.ok ? updated(read.value, undefined, () => {}) : read;
  if (!state.ok) return { ok: false, issues: locateIn(text, state.issues) };
  return read.ok ? checked({ input: read.value, settings: state.value.settings }, []) : read;
}

const READERS = { settings: readSettingsFile, tenant: readTenantFile, connection: readConnection };

/** The request's files with those of its parts, which serve once. */
async function wholeOf(platform: Platform, actor: Actor, { parts = [], ...own }: FolderRequest): Promise<FolderPart> {
  const whole = { files: { ...own.files }, secrets: { ...own.secrets } };
  for (const [index, id] of parts.entries()) {
    const part = await held<HeldPart>(platform, platform.db, id);
    if (part?.person !== actor.person)
      throw invalidAt(`/folder/parts/${index}`, "This part has expired, or has been used. Send it again.");
    Object.assign(whole.files, part.files);
    Object.assign(whole.secrets, part.secrets);
  }
  await release(platform.db, parts);
  return whole;
}

/** Sorts a folder's files by document. It adds every fault to `issues`, and leaves the file out. */
export async function readFolder(platform: Platform, actor: Actor, request: FolderRequest, issues: Issue[]) {
  const { files, secrets = {} } = await wholeOf(platform, actor, request);
  const folder: FolderFiles = { blueprints: new Map(), policies: new Map(), tenants: new Map() };
  const owned = new Map<string, Owned>();
  const refuse = (document: string, detail: string) => void issues.push({ document, pointer: "", line: 1, detail });

  for (const [path, written] of Object.entries(files)) {
    const named = documentAt(path);
    if (typeof named === "string") {
      refuse(path, named);
      continue;
    }
    const { kind, slug, name = "" } = named;
    const text = plainText(written);
    const own: Owned = owned.get(slug ?? "") ?? { connections: new Map(), manifests: new Map() };
    if (slug) owned.set(slug, own);
    if (kind === "blueprint" || kind === "policy" || kind === "manifest") {
      const into = { blueprint: folder.blueprints, policy: folder.policies, manifest: own.manifests }[kind];
      into.set(name, { named, path, text, value: undefined });
      continue;
    }
    if (text.length > LONGEST_MAP) {
      refuse(path, "It is larger than the limit of 1 MiB for such a file. Move resources into manifests.");
      continue;
    }
    const key = `${kind} ${text}`;
    const read = parsed.get(key) ?? (await thenPause((): Checked<object> => READERS[kind](text)));
    parsed.set(key, read);
    if (!read.ok) {
      issues.push(...read.issues.map((issue) => ({ ...issue, document: path })));
      continue;
    }
    const file = { named, path, text, value: read.value };
    if (kind === "settings") folder.settings = file as File<Settings>;
    else if (kind === "tenant") own.tenant = file as File<Tenant>;
    else own.connections.set(name, { ...file, secrets: secrets[path] ?? {} } as ConnectionFile);
  }
  for (const [slug, own] of owned) {
    const path = pathOf({ kind: "tenant", slug });
    if (own.tenant) folder.tenants.set(slug, { ...own, tenant: own.tenant });
    else if (!(path in files)) refuse(path, MISSING_TENANT);
  }
  return { folder, slugs: new Set(owned.keys()), isEmpty: Object.keys(files).length === 0 };
}
