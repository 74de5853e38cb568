// What a folder's rollout does before its first wave, and after its last.

import { type FleetPlan, type Json, listSome, pathOf } from "@headgate/shared";
import type { Actor } from "../../access/index.ts";
import { deleteBlueprint, saveBlueprint } from "../../documents/blueprints/index.ts";
import { deleteConnection, readConnectionRow } from "../../documents/connections/index.ts";
import { forget, type Given, remember } from "../../documents/folder/index.ts";
import { columnsOf } from "../../documents/manifests/index.ts";
import { asSource, blueprintName, type DraftedRevision, storePlannedMoves } from "../../documents/revisions/index.ts";
import { deleteTenant, findTenant, lockTenant, type RemoveSlug, saveTenant } from "../../documents/tenants/index.ts";
import { Problem } from "../../http/index.ts";
import { pack, storePlans, toRow, unpack } from "../../plans/index.ts";
import { type Db, lockName, type rows, type Tx } from "../../platform/index.ts";
import type { Services } from "../../state/index.ts";
import type { Arrival } from "../plan.ts";
import { BARE_TENANT, stateOfNew } from "./tenants.ts";

export type FolderWork = {
  arrivals: Arrival[];
  /** Files that hold from the start: those that are as their documents, and policies. */
  settled: Given[];
  /** The files of the settings and the blueprints, which hold once they are saved. */
  shared: (Given & { document: string })[];
  /** What goes at the end. */
  pruned: (
    | { kind: "tenant" | "connection"; slug: string; name?: string }
    | { kind: "blueprint"; name: string; etag: string }
  )[];
};

export const packWork = (work: FolderWork) =>
  pack({ ...work, arrivals: work.arrivals.map((each) => ({ ...each, plan: { ...each.plan, createdAt: undefined } })) });

/** Undefined for a fleet plan that is no folder's. */
export async function workOf(
  db: Db,
  { id, createdAt }: Pick<rows.FleetPlan, "id" | "createdAt">,
): Promise<FolderWork | undefined> {
  const row = await db.folderPlan.findUnique({ where: { fleetPlanId: id } });
  if (!row) return undefined;
  const { arrivals = [], settled = [], shared = [], pruned = [] } = await unpack<FolderWork>(row.work);
  return {
    arrivals: arrivals.map((each) => ({ ...each, plan: { ...each.plan, createdAt } })),
    settled,
    shared,
    pruned,
  };
}

/** The new tenants' plans as a rollout judges them. The fleet plan's approval is theirs. */
export function arrivingPlans(
  services: Services,
  { approvedBy, approvedAt }: rows.FleetPlan,
  work: FolderWork | undefined,
) {
  const plans = (work?.arrivals ?? []).map(async ({ slug, plan }) => ({
    plan: Object.assign(plan, { approvedBy, approvedAt }),
    state: await stateOfNew(services, slug, plan.tenantId),
  }));
  return Promise.all(plans);
}

/** A later commit may have taken back what this one asks for, although it changed no stored document. */
export async function isOvertaken(
  tx: Tx,
  { id, createdAt }: Pick<rows.FleetPlan, "id" | "createdAt">,
): Promise<boolean> {
  const where = { createdAt: { gte: createdAt }, fleetPlan: { id: { not: id }, folder: { isNot: null } } };
  return (await tx.rollout.count({ where })) > 0;
}

export const OVERTAKEN = "Another plan of the folder has been applied since. Plan the folder again.";

/** Why a folder's plan cannot be applied as it was made, if it cannot. */
export async function obstacleIn(
  db: Db,
  { documents = [], newTenants = [] }: Pick<FleetPlan, "documents" | "newTenants">,
) {
  const made = await db.tenant.findMany({ where: { slug: { in: newTenants } }, select: { slug: true } });
  if (made.length > 0)
    return {
      code: "plan-stale",
      detail: `${listSome(made.map(({ slug }) => slug))}, which it would make, exists by now. Plan again.`,
    };
  const undialled = documents.flatMap(({ path, deferred }) => (deferred ? path : []));
  const detail = `It was made without dialling ${listSome(undialled)}. Apply the folder itself, with its secrets.`;
  return undialled.length > 0 ? { code: "plan-blocked", detail } : undefined;
}

/** Does the slow part, and gives the part for the transaction that starts the rollout. */
export async function beginFolder(
  { states }: Services,
  actor: Actor,
  fleetPlan: rows.FleetPlan & { drafted: DraftedRevision[] },
  { arrivals, settled, shared }: FolderWork,
  { ref, skipped, documents = [] }: Pick<FleetPlan, "ref" | "documents"> & { skipped: Record<string, string> },
) {
  const { id: fleetPlanId, drafted } = fleetPlan;
  const arriving = arrivals.filter(({ slug }) => !Object.hasOwn(skipped, slug));
  const plans = await Promise.all(arriving.map(({ plan }) => toRow(plan)));
  const fresh = drafted.filter(({ document, etag }) => etag === null && document.startsWith("blueprint/"));
  const columns = await Promise.all(
    fresh.map(async ({ revision }) => columnsOf(asSource(await states.shared.revision(revision)))),
  );
  return async (tx: Tx) => {
    await lockName(tx, "folder");
    if (await isOvertaken(tx, fleetPlan)) throw new Problem(409, "plan-stale", OVERTAKEN);
    // A tenant can list only a saved blueprint, and one that is new changes nobody until then.
    for (const [index, { document }] of fresh.entries()) {
      const { etag } = await saveBlueprint(
        tx,
        actor,
        blueprintName(document),
        columns[index] as (typeof columns)[number],
      );
      await tx.draftedRevision.updateMany({ where: { fleetPlanId, document }, data: { etag } });
    }
    for (const { slug, plan } of arriving) await saveTenant(tx, actor, slug, BARE_TENANT, plan.tenantId);
    if (arriving.length > 0) {
      await storePlans(tx, plans);
      await tx.plan.updateMany({
        where: { id: { in: plans.flatMap(({ id, approvedBy }) => (approvedBy ? id : [])) } },
        data: { approvedBy: plans[0]?.approvedBy, approvedAt: plans[0]?.approvedAt },
      });
      await storePlannedMoves(
        tx,
        arriving.flatMap(({ moves }) => moves),
      );
    }
    const made = [
      ...shared.filter(({ document }) => fresh.some((each) => each.document === document)),
      ...arriving.map(({ slug, plan: { tenantId } }) => ({
        path: pathOf({ kind: "tenant", slug }),
        tenantId,
        text: "{}\n",
        value: { ...BARE_TENANT, name: slug } as Json,
      })),
    ];
    await remember(tx, [...settled, ...made], { ref });
    const deleted = documents.filter(({ document, action }) => document.startsWith("policy/") && action === "delete");
    await forget(
      tx,
      deleted.map(({ path }) => path),
    );
  };
}

/** Deletes what the folder prunes, as far as nothing uses it. The next plan lists whatever is left. */
export async function pruneFolder(
  { platform }: Services,
  actor: Actor,
  { pruned }: FolderWork,
  succeeded: ReadonlySet<string>,
  removeSlug: RemoveSlug,
): Promise<void> {
  const remove = async (tx: Tx, each: FolderWork["pruned"][number]) => {
    if (each.kind === "blueprint") {
      if ((await tx.blueprint.count({ where: { name: each.name, etag: each.etag } })) === 0) return;
      await deleteBlueprint(tx, actor, each.name);
    } else if (each.name === undefined) return deleteTenant(tx, actor, each.slug, false, removeSlug);
    else {
      await lockTenant(tx, each.slug);
      const tenant = await findTenant(tx, actor, each.slug);
      const row = await readConnectionRow(tx, tenant.id, each.name);
      if (row) await deleteConnection(platform, { tx, actor, tenant, name: each.name }, row);
    }
    await forget(tx, [pathOf(each)]);
  };
  // Tenants come first, since they hold blueprints.
  for (const each of pruned.toSorted((a, b) => Number(a.kind === "blueprint") - Number(b.kind === "blueprint"))) {
    if (each.kind !== "blueprint" && !succeeded.has(each.slug)) continue;
    await platform.db
      .$transaction((tx) => remove(tx, each))
      .catch((error) => {
        if (!(error instanceof Problem)) throw error;
      });
  }
}
