import {
  childPointer,
  type Documents,
  type Draft,
  equal,
  formatSize,
  type Issue,
  type Json,
  MAX_EXPANDED_BYTES,
  type ManifestSource,
  mergePatch,
  parseTenant,
  quote,
  rememberingProtection,
} from "@headgate/shared";
import { type Actor, authorizeManifest, authorizeTenantChange } from "../access/index.ts";
import { columnsOf, deleteManifest, type ManifestColumns, saveManifest } from "../documents/manifests/index.ts";
import { saveTenant } from "../documents/tenants/index.ts";
import { invalid, invalidAt, readManifest } from "../http/index.ts";
import type { Tx } from "../platform/index.ts";
import type { TenantState } from "../state/index.ts";

/** The documents that a draft writes, as `tenant` and `manifest/NAME`. */
export function draftedDocuments(draft: Draft | undefined): string[] {
  return [
    ...Object.keys(draft?.manifests ?? {}).map((name) => `manifest/${name}`),
    ...(draft?.tenant ? ["tenant"] : []),
  ];
}

/** False for a draft that only repeats what is saved, as a pipeline's does between changes. */
export function draftEdits(draft: Draft | undefined, saved: Documents, drafted: Documents): boolean {
  const differs = (name: string) => !equal(saved.manifests.get(name), drafted.manifests.get(name));
  return Object.keys(draft?.manifests ?? {}).some(differs) || !equal(saved.tenant, drafted.tenant);
}

/** Such a draft may add a blueprint, and saving that one does not change the tenant's `version`. */
export const draftsBlueprints = (draft: Draft | undefined) => draft?.tenant?.blueprints !== undefined;

/** The tenant's documents as they would be with the draft saved. Throws 422 with every fault in it. */
export async function withDraft(
  documents: Documents,
  draft: Draft | undefined,
  findBlueprint: (name: string) => Promise<ManifestSource | undefined>,
): Promise<Documents> {
  if (!draft) return documents;
  const issues: Issue[] = [];
  const report = (document: string, root: string, found: Issue[]) =>
    issues.push(...found.map((issue) => ({ ...issue, document, pointer: root + issue.pointer })));

  const manifests = new Map(documents.manifests);
  for (const [name, given] of Object.entries(draft.manifests ?? {})) {
    const read = given === null ? undefined : await readManifest(given as Json);
    if (!read) manifests.delete(name);
    else if (read.ok) manifests.set(name, read.value);
    else report(`manifest/${name}`, childPointer("/draft/manifests", name), read.issues);
  }
  let { tenant } = documents;
  const blueprints = new Map(documents.blueprints);
  if (draft.tenant) {
    const read = parseTenant(mergePatch(tenant as Json, draft.tenant));
    if (read.ok) tenant = rememberingProtection(tenant, read.value);
    else report("tenant", "/draft/tenant", read.issues);
    for (const [index, name] of tenant.blueprints.entries()) {
      const source = blueprints.get(name) ?? (await findBlueprint(name));
      if (source) blueprints.set(name, source);
      else
        report("tenant", "/draft/tenant", [
          { pointer: `/blueprints/${index}`, detail: `There is no blueprint ${quote(name)}. Save it first.` },
        ]);
    }
  }
  if (issues.length > 0) throw invalid(issues);
  return { ...documents, tenant, manifests, blueprints };
}

/** Saving a draft copies what it replaces into the audit log, in one transaction that others wait for. Throws 422. */
export async function limitReplaced(tx: Tx, tenantId: string, draft: Draft | undefined): Promise<void> {
  const names = Object.keys(draft?.manifests ?? {});
  if (names.length < 2) return;
  const [stored] = await tx.$queryRaw<{ bytes: number }[]>`
    SELECT coalesce(sum(octet_length(coalesce(yaml, body))), 0)::float AS bytes FROM manifests
    WHERE tenant_id = ${tenantId}::uuid AND name = ANY(${names}::text[])`;
  if ((stored?.bytes ?? 0) <= MAX_EXPANDED_BYTES) return;
  const excess = `The manifests that this plan replaces or deletes hold more than the limit of ${formatSize(MAX_EXPANDED_BYTES)}.`;
  throw invalidAt("/draft/manifests", `${excess} Plan for fewer of them at once.`);
}

/** Applying a draft needs the role that saving it needs. */
export function authorizeDraft(actor: Actor, { slug, documents }: TenantState, draft: Draft | undefined): void {
  for (const name of Object.keys(draft?.manifests ?? {})) authorizeManifest(actor, slug, name);
  const read = draft?.tenant && parseTenant(mergePatch(documents.tenant as Json, draft.tenant));
  if (read?.ok) authorizeTenantChange(actor, slug, documents.tenant, read.value);
}

/** Does the slow part of saving a draft, and gives the part for a transaction. `drafted` is what `withDraft` gave. */
export async function draftSaver(actor: Actor, slug: string, draft: Draft, drafted: Documents) {
  const manifests = new Map<string, ManifestColumns | undefined>();
  for (const name of Object.keys(draft.manifests ?? {})) {
    const source = drafted.manifests.get(name);
    manifests.set(name, source && (await columnsOf(source)));
  }
  return async (tx: Tx) => {
    for (const [name, columns] of manifests)
      await (columns ? saveManifest(tx, actor, slug, name, columns) : deleteManifest(tx, actor, slug, name));
    if (draft.tenant) await saveTenant(tx, actor, slug, drafted.tenant);
  };
}
