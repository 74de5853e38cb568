import type { Draft } from "@headgate/shared";
import type { DraftedRevision } from "../../documents/revisions/index.ts";
import { lockTenant } from "../../documents/tenants/index.ts";
import { newerFormat, type Tx } from "../../platform/index.ts";
import type { Services, TenantState } from "../../state/index.ts";
import { draftedDocuments, draftsBlueprints } from "../draft.ts";
import { prepare } from "../prepare.ts";
import { rulesOf } from "../purposes/index.ts";
import type { StoredPlanHead } from "../stored.ts";
import { movedConnection } from "./preconditions.ts";

const HAZARD_PLAN_LIFE_MS = 24 * 60 * 60 * 1000;

export function expiryOf({ hasHazards, createdAt }: StoredPlanHead): Date | undefined {
  return hasHazards ? new Date(createdAt.getTime() + HAZARD_PLAN_LIFE_MS) : undefined;
}

/** Why a plan can no longer be applied, as far as that is known without asking the servers. */
export async function staleReason(
  services: Services,
  state: TenantState,
  plan: StoredPlanHead,
): Promise<string | undefined> {
  if ((expiryOf(plan)?.getTime() ?? Number.POSITIVE_INFINITY) < Date.now())
    return "It has hazards, and was counted more than a day ago.";
  const newer = newerFormat("plan", plan.format);
  if (newer) return newer.message;
  const { purpose, preconditions: saw } = plan;
  if (state.version === saw.version && !draftsBlueprints(rulesOf(purpose).draft)) return undefined;
  const drafted = Object.keys(saw.etags).find(
    (document) => (state.etags.get(document) ?? null) !== saw.etags[document],
  );
  if (drafted && state.pinned.includes(drafted))
    return `A rollout has moved the tenant to a draft of ${drafted} since. The fleet's status says which.`;
  if (drafted) return changedSince(drafted === "tenant" ? "The tenant" : drafted);
  const moved = movedConnection(saw, state);
  if (moved) return moved;
  if (!saw.definitions) return "The tenant's documents, the policies or its resources have changed since.";
  const now = await (await prepare(services, state, purpose).catch(() => undefined))?.preconditions();
  if (now && now.records !== saw.records) return "Another run has changed its resources since.";
  return now?.definitions === saw.definitions ? undefined : "The definitions in its scope have changed since.";
}

/** The last look before a draft is saved, in case of a save since `state` was read. It locks the tenant. */
export async function staleDraftReason(
  tx: Tx,
  { id, slug, etags }: TenantState,
  draft: Draft,
): Promise<string | undefined> {
  await lockTenant(tx, slug);
  const rows = await tx.$queryRaw<{ document: string; etag: string }[]>`
    SELECT 'tenant' AS document, etag FROM tenants WHERE id = ${id}::uuid
    UNION ALL SELECT 'manifest/' || name, etag FROM manifests WHERE tenant_id = ${id}::uuid`;
  const current = new Map(rows.map(({ document, etag }) => [document, etag]));
  const changed = draftedDocuments(draft).find((document) => current.get(document) !== etags.get(document));
  return changed && changedSince(changed);
}

const changedSince = (document: string) => `${document}, which it drafts, has been changed since.`;

/** A fleet plan is stale once a document that it drafts has been saved anew. Each tenant's part is judged by itself. */
export async function staleFleetReason(
  services: Services,
  drafted: Pick<DraftedRevision, "document" | "etag">[],
): Promise<string | undefined> {
  if (drafted.length === 0) return undefined;
  const saved = await services.states.shared.savedEtags();
  const changed = drafted.find(({ document, etag }) => (saved.get(document) ?? null) !== etag);
  return changed && `${changed.document}, which it drafts, has been saved since.`;
}
