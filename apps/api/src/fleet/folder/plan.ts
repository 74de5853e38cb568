// A folder is a wider draft of an ordinary fleet plan: it also holds each tenant's own documents, and new tenants.
import {
  compareText,
  type FleetPlanRequest,
  type FolderRequest,
  type Issue,
  MAX_ISSUES,
  quote,
} from "@headgate/shared";
import { type Actor, authorizeAllTenants } from "../../access/index.ts";
import { readMemory } from "../../documents/folder/index.ts";
import { invalid, invalidAt } from "../../http/index.ts";
import type { Services, TenantState } from "../../state/index.ts";
import type { TenantToPlan } from "../planning/parts.ts";
import { startFleetPlan } from "../planning/start.ts";
import { forEachTenant } from "../tenants.ts";
import { readWhere } from "../where.ts";
import { Comparison } from "./comparison.ts";
import { documentsVersionOf } from "./purpose.ts";
import { readFolder, type TenantFiles } from "./read.ts";
import { refuseRenaming, refuseWrongFolder } from "./refusals.ts";
import { sharedDraftOf } from "./shared.ts";
import { dropSpentLifts, offboardingOf, ownChangesOf, stateOfNew, tenantOf } from "./tenants.ts";
import { type FolderWork, packWork } from "./work.ts";

/** Holds the folder against the stored documents, and starts its fleet plan. Its secrets go no further than this. */
export async function startFolderPlan(
  services: Services,
  actor: Actor,
  { where, ref, draft, base }: FleetPlanRequest,
  request: FolderRequest,
): Promise<string> {
  authorizeAllTenants(actor, "Planning a folder");
  if (draft || base) throw invalidAt("/folder", "A folder is the whole draft. Leave draft and base out.");
  const matches = where?.trim() ? readWhere(where) : () => true;
  const issues: Issue[] = [];
  const { folder, slugs, isEmpty } = await readFolder(services.platform, actor, request, issues);
  const stored = await services.platform.db.tenant.findMany({
    select: { id: true, slug: true },
    orderBy: { slug: "asc" },
  });
  const memory = await readMemory(services.platform.db);
  const comparison = new Comparison(memory, request.prune === true, issues);
  const leaving = comparison.prunes ? stored.filter(({ slug }) => !slugs.has(slug)) : [];
  if (issues.length === 0)
    refuseWrongFolder(
      isEmpty,
      leaving.map(({ slug }) => slug),
      stored.length,
    );

  const work: FolderWork = { arrivals: [], settled: comparison.unchanged, shared: [], pruned: [] };
  const shared = await sharedDraftOf(services, folder, comparison, work);
  const known = new Set(stored.map(({ slug }) => slug));
  const fresh = await Promise.all(
    [...folder.tenants.keys()].filter((slug) => !known.has(slug)).map((slug) => stateOfNew(services, slug)),
  );
  refuseRenaming(
    fresh.flatMap(({ slug }) => folder.tenants.get(slug) ?? []),
    await forEachTenant(services, fresh.length > 0 ? leaving.map(({ id }) => id) : [], async ({ slug, profiles }) => ({
      slug,
      profiles,
    })),
    comparison,
  );

  const compare = async (state: TenantState): Promise<Required<TenantToPlan> | undefined> => {
    const { id, slug, documents } = state;
    const [files, isNew] = [folder.tenants.get(slug), !known.has(slug)];
    if (!isNew) await dropSpentLifts(state, files, memory);
    const settings = folder.settings?.value ?? documents.settings;
    const drafted = files ? { ...documents, settings, tenant: tenantOf(state, files.tenant) } : documents;
    if (!matches({ ...state, documents: drafted })) return undefined;
    if (files) checkBlueprints(files, shared.available, comparison);
    const own = files
      ? await ownChangesOf({ services, actor, comparison }, state, files, isNew)
      : await offboardingOf(comparison, state);
    if (own?.offboards) work.pruned.push({ kind: "tenant", slug });
    for (const name of own?.dropped ?? []) work.pruned.push({ kind: "connection", slug, name });
    const { name, blueprints } = drafted.tenant;
    const compared = documentsVersionOf(state);
    return { id, folder: { slug, isNew, hasFiles: files !== undefined, own, name, blueprints, compared } };
  };
  const tenants = await forEachTenant(services, [...stored.map(({ id }) => id), ...fresh], compare);
  if (issues.length > 0)
    throw invalid(issues.sort((a, b) => compareText(a.document ?? "", b.document ?? "")).slice(0, MAX_ISSUES));
  if (where?.trim() && tenants.length === 0)
    throw invalidAt("/where", "It holds for no tenant. Check it, or leave it out to plan them all.");

  tenants.sort((a, b) => compareText(a.folder.slug, b.folder.slug));
  const byPath = (a: { path: string }, b: { path: string }) => compareText(a.path, b.path);
  const shown = {
    documents: comparison.changes.sort(byPath),
    orphans: comparison.orphans.sort(byPath),
    newTenants: tenants.flatMap(({ folder: { slug, isNew } }) => (isNew ? slug : [])),
  };
  const wider = { tenants, shown, work: await packWork(work) };
  return startFleetPlan(services, actor, { where, ref, draft: shared.draft }, wider);
}

function checkBlueprints({ tenant }: TenantFiles, available: ReadonlySet<string>, comparison: Comparison): void {
  const { blueprints } = tenant.value;
  const issues = blueprints.flatMap((name, index) => {
    const pointer = `/blueprints/${index}`;
    if (blueprints.indexOf(name) < index) return { pointer, detail: `${quote(name)} is listed twice. Keep one.` };
    return available.has(name)
      ? []
      : { pointer, detail: `There is no blueprints/${name}.yaml. Add it, or take it off this list.` };
  });
  if (issues.length > 0) comparison.refuse(tenant, issues);
}
