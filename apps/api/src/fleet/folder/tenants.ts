// Turns one tenant's files into the draft of its plan.
import { randomUUID } from "node:crypto";
import {
  type DocumentChange,
  type Documents,
  type Draft,
  equal,
  type Json,
  type JsonObject,
  mergePatchBetween,
  own,
  rememberingProtection,
  type Tenant,
  tenantSchema,
} from "@headgate/shared";
import type { Actor } from "../../access/index.ts";
import type { Given, Memory } from "../../documents/folder/index.ts";
import { asSettings, SETTINGS } from "../../documents/revisions/index.ts";
import { etagOf, readManifest } from "../../http/index.ts";
import type { DraftedConnection, Folder } from "../../plans/index.ts";
import type { Services, TenantState } from "../../state/index.ts";
import type { Comparison } from "./comparison.ts";
import { draftConnection, settingsOf } from "./connections.ts";
import type { File, TenantFiles } from "./read.ts";

/** What a folder changes of one tenant's own documents. */
export type OwnChanges = Pick<
  Folder,
  "draft" | "connections" | "offboards" | "overwrites" | "given" | "gone" | "dropped"
>;

export const BARE_TENANT: Tenant = tenantSchema.parse({});

/** The tenant that a rollout would make before its first run: one with nothing. */
export async function stateOfNew(
  { platform, states }: Services,
  slug: string,
  id: string = randomUUID(),
): Promise<TenantState> {
  const tenant = { ...BARE_TENANT, name: slug };
  const settings = await states.shared.saved(SETTINGS);
  const documents: Documents = {
    slug,
    tenant,
    settings: asSettings(settings),
    manifests: new Map(),
    blueprints: new Map(),
  };
  const etags = new Map([["tenant", etagOf(tenant)], ...(settings ? [[SETTINGS, settings.version] as const] : [])]);
  const owner = `${platform.installationId}/${slug}`;
  const policies = await states.policies();
  return {
    id,
    slug,
    version: "new",
    owner,
    documents,
    policies,
    etags,
    pinned: [],
    profiles: new Map(),
    records: new Map(),
  };
}

/** As saving the file would store it. */
export function tenantOf({ slug, documents }: TenantState, { value }: File<Tenant>): Tenant {
  return rememberingProtection(documents.tenant, { ...value, name: value.name?.trim() || slug });
}

/** A `protect: once` that a run has used up stays in its file, and must not lift the protection again. */
export async function dropSpentLifts({ documents }: TenantState, files: TenantFiles | undefined, memory: Memory) {
  const lifted = Object.entries(files?.tenant.value.overrides ?? {}).filter(([, { protect }]) => protect === "once");
  if (!files || lifted.length === 0) return;
  const { path, value } = files.tenant;
  const given = (await memory.valueAt(path)) as Tenant | undefined;
  const overrides = { ...value.overrides };
  for (const [address, { protect: _, protectAfter: __, ...rest }] of lifted) {
    const { protect } = own(documents.tenant.overrides, address) ?? {};
    if (protect === "once" || own(given?.overrides ?? {}, address)?.protect !== "once") continue;
    overrides[address] = { ...rest, ...(protect !== undefined && { protect }) };
    if (equal(overrides[address], {})) delete overrides[address];
  }
  files.writtenOverrides = value.overrides;
  files.tenant = { ...files.tenant, value: { ...value, overrides } };
}

interface Context {
  services: Services;
  actor: Actor;
  comparison: Comparison;
}

/** Undefined if its files are as its documents. */
export async function ownChangesOf(
  { services, actor, comparison }: Context,
  state: TenantState,
  files: TenantFiles,
  isNew: boolean,
): Promise<OwnChanges | undefined> {
  const { id: tenantId, slug, documents, profiles } = state;
  const [changes, given]: [DocumentChange[], Given[]] = [[], []];
  const saves = (change: DocumentChange, { path, text }: File<unknown>, value: unknown) => {
    changes.push(change);
    given.push({ path, tenantId, text, value: value as Json });
  };
  const draft: Draft = {};
  const connections: Record<string, DraftedConnection> = {};
  const [gone, dropped]: [string[], string[]] = [[], []];

  const tenant = tenantOf(state, files.tenant);
  const written = { ...tenant, overrides: files.writtenOverrides ?? tenant.overrides };
  if (!isNew && equal(tenant, documents.tenant)) comparison.same(files.tenant, written, tenantId);
  else {
    const change = await comparison.change(files.tenant.named, isNew ? undefined : documents.tenant, tenant);
    saves(change, files.tenant, written);
    draft.tenant = (mergePatchBetween(documents.tenant as Json, tenant as Json) ?? {}) as JsonObject;
  }
  for (const [name, file] of files.manifests) {
    const source = await comparison.source(file, documents.manifests.get(name), readManifest, tenantId);
    if (!source) continue;
    saves(source.change, file, source.body);
    draft.manifests = { ...draft.manifests, [name]: file.text };
  }
  for (const [name, file] of files.connections) {
    const connection = await draftConnection(services.platform, actor, tenantId, file, profiles.get(name), comparison);
    if (!connection) continue;
    saves(connection.change, file, file.value.settings);
    connections[name] = connection.drafted;
  }

  for (const [name, { body }] of documents.manifests) {
    const change = !files.manifests.has(name) && (await comparison.orphan({ kind: "manifest", slug, name }, body));
    if (!change) continue;
    changes.push(change);
    gone.push(change.path);
    draft.manifests = { ...draft.manifests, [name]: null };
  }
  for (const [name, profile] of profiles) {
    const change =
      !files.connections.has(name) &&
      (await comparison.orphan({ kind: "connection", slug, name }, settingsOf(profile)));
    if (!change) continue;
    changes.push(change);
    dropped.push(name);
  }
  if (changes.length === 0) return undefined;
  return {
    draft: Object.keys(draft).length > 0 ? draft : undefined,
    connections,
    given,
    gone,
    dropped,
    overwrites: overwritesIn(changes),
  };
}

/** For a tenant with no folder. Undefined if it is left. */
export async function offboardingOf(comparison: Comparison, state: TenantState): Promise<OwnChanges | undefined> {
  const { slug, documents, profiles } = state;
  const change = await comparison.orphan({ kind: "tenant", slug }, documents.tenant);
  if (!change) return undefined;
  const changes = [change];
  for (const [name, { body }] of documents.manifests)
    changes.push(await comparison.change({ kind: "manifest", slug, name }, body, undefined));
  const gone = changes.slice(1).map(({ path }) => path);
  for (const [name, profile] of profiles)
    changes.push(await comparison.change({ kind: "connection", slug, name }, settingsOf(profile), undefined));
  // Its blueprints stay listed, so that a run which falls short leaves the tenant's own document as the folder gave it.
  const draft = { manifests: Object.fromEntries([...documents.manifests.keys()].map((name) => [name, null])) };
  return { draft, offboards: true, given: [], gone, dropped: [], overwrites: overwritesIn(changes) };
}

const overwritesIn = (changes: DocumentChange[]) => changes.some(({ hazards }) => hazards.length > 0) || undefined;
