// A folder is a wider draft of an ordinary fleet plan: it also holds each tenant's own documents, and new tenants.
import {
  compareText,
  type FleetPlanRequest,
  type FolderRequest,
  type Issue,
  MAX_ISSUES,
  quote,
} from "@headgate/shared";
import pMap from "p-map";
import { type Actor, authorizeAllTenants } from "../../access/index.ts";
import { readMemory } from "../../documents/folder/index.ts";
import { invalid, invalidAt } from "../../http/index.ts";
import { APPLY_SAVED } from "../../plans/index.ts";
import type { Services, TenantState } from "../../state/index.ts";
import { makeFleetPlan, type StoredFleetPlan } from "../plan.ts";
import { forEachTenant, visibleTenants } from "../tenants.ts";
import { readWhere } from "../where.ts";
import { Comparison } from "./comparison.ts";
import { readFolder, type TenantFiles } from "./read.ts";
import { refuseRenaming, refuseWrongFolder } from "./refusals.ts";
import { sharedDraftOf } from "./shared.ts";
import { dropSpentLifts, type OwnChanges, offboardingOf, ownChangesOf, stateOfNew, tenantOf } from "./tenants.ts";
import { type FolderWork, packWork, storeWork } from "./work.ts";

const COMPARED_AT_ONCE = 64;

export async function makeFolderPlan(
  services: Services,
  actor: Actor,
  { where, ref, draft, base }: FleetPlanRequest,
  request: FolderRequest,
): Promise<StoredFleetPlan> {
  authorizeAllTenants(actor, "Planning a folder");
  if (draft || base) throw invalidAt("/folder", "A folder is the whole draft. Leave draft and base out.");
  const matches = where?.trim() ? readWhere(where) : () => true;
  const issues: Issue[] = [];
  const { folder, slugs, isEmpty } = await readFolder(services.platform, actor, request, issues);
  const stored = await forEachTenant(services, await visibleTenants(services, actor), async (state) => state);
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
    leaving,
    comparison,
  );
  await Promise.all(stored.map((state) => dropSpentLifts(state, folder.tenants.get(state.slug), memory)));
  const drafted = (state: TenantState) => {
    const file = folder.tenants.get(state.slug)?.tenant;
    const settings = folder.settings?.value ?? state.documents.settings;
    return file ? { ...state.documents, settings, tenant: tenantOf(state, file) } : state.documents;
  };
  const states = [...stored, ...fresh]
    .filter((state) => matches({ ...state, documents: drafted(state) }))
    .sort((a, b) => compareText(a.slug, b.slug));
  if (where?.trim() && states.length === 0 && issues.length === 0)
    throw invalidAt("/where", "It holds for no tenant. Check it, or leave it out to plan them all.");

  const owns = new Map<string, OwnChanges | undefined>();
  const compare = async (state: TenantState) => {
    await services.platform.background.turn();
    const files = folder.tenants.get(state.slug);
    if (files) checkBlueprints(files, shared.available, comparison);
    const own = files
      ? await ownChangesOf({ services, actor, comparison }, state, files, !known.has(state.slug))
      : await offboardingOf(comparison, state);
    owns.set(state.slug, own);
    if (own?.offboards) work.pruned.push({ kind: "tenant", slug: state.slug });
    for (const name of own?.dropped ?? []) work.pruned.push({ kind: "connection", slug: state.slug, name });
  };
  await pMap(states, compare, { concurrency: COMPARED_AT_ONCE });
  if (issues.length > 0)
    throw invalid(issues.sort((a, b) => compareText(a.document ?? "", b.document ?? "")).slice(0, MAX_ISSUES));

  const byPath = (a: { path: string }, b: { path: string }) => compareText(a.path, b.path);
  const newTenants = states.flatMap(({ slug }) => (known.has(slug) ? [] : slug));
  return makeFleetPlan(
    services,
    actor,
    { where, ref, draft: shared.draft },
    {
      states,
      newTenants: new Set(newTenants),
      shown: { documents: comparison.changes.sort(byPath), orphans: comparison.orphans.sort(byPath), newTenants },
      documentsOf: drafted,
      purposeOf({ slug }, revisions, earlier) {
        const own = owns.get(slug);
        // A tenant with no folder is left alone, but for the shared documents that it follows.
        if (!own && !folder.tenants.has(slug)) return revisions && { type: "rollout", revisions, earlier };
        if (!own && !revisions) return APPLY_SAVED;
        return {
          type: "folder",
          given: [],
          gone: [],
          ...own,
          revisions: own?.offboards ? undefined : revisions,
          ref: ref ?? null,
        };
      },
      async store(id, arrivals) {
        const packed = await packWork({ ...work, arrivals });
        return (tx) => storeWork(tx, id, packed);
      },
    },
  );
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
