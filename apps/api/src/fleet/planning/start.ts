import { randomUUID } from "node:crypto";
import { emptySummary, type FleetPlanRequest, inParts, stringifyJson } from "@headgate/shared";
import type { Actor } from "../../access/index.ts";
import { PolicyDraft } from "../../documents/policies/index.ts";
import { SharedDraft, storeRevisions } from "../../documents/revisions/index.ts";
import { readSettings } from "../../documents/settings/index.ts";
import { checkBase, draftedInFleet, pack } from "../../plans/index.ts";
import type { Services } from "../../state/index.ts";
import { MOST_UNSHARED, partSize } from "../part-size.ts";
import { bodyColumns, type FleetPlanBody, type PendingTenants } from "../plan.ts";
import { tenantsWhere } from "../where.ts";
import { PARTS_QUEUE, type PartJob, type PartTenants, type TenantToPlan } from "./parts.ts";

/** What a folder decides, being a draft that is wider than the shared documents. */
export interface WiderDraft {
  tenants: TenantToPlan[];
  shown: Pick<FleetPlanBody, "documents" | "orphans" | "newTenants">;
  /** Its `FolderWork`, packed. */
  work: Uint8Array<ArrayBuffer>;
}

/** Checks the request, and stores a fleet plan with the jobs that plan its tenants. Gives its id. */
export async function startFleetPlan(
  services: Services,
  actor: Actor,
  { where, draft: given, base, ref, mode, at }: Omit<FleetPlanRequest, "folder">,
  wider?: WiderDraft,
): Promise<string> {
  const { db, jobs } = services.platform;
  const tenants = wider?.tenants ?? (await tenantsWhere(services, actor, where)).map((id) => ({ id }));
  const { shared } = services.states;
  const saved = { etags: await shared.savedEtags(), settings: (await readSettings(db)).body };
  if (base) checkBase(base, draftedInFleet(saved.etags, saved.settings, given));
  const draft = await SharedDraft.read(given, saved.settings);
  const policies = await PolicyDraft.read(given?.policies);
  const drafted = await storeRevisions(db, shared, draft, saved, wider !== undefined);

  const fleetPlanId = randomUUID();
  const body: FleetPlanBody = {
    status: "planning",
    summary: emptySummary(),
    tenants: { total: tenants.length, empty: 0, ready: 0, blocked: 0 },
    where: where ?? null,
    ...(mode === "recover" && { mode, at }),
    ref: ref ?? null,
    draft: given,
    groups: [],
    plans: {},
    needsApproval: false,
    ...wider?.shown,
    draftedPolicies: policies.versionsIn(saved.etags),
  };
  // The last part's job finishes the plan, so there is always one.
  const parts = await Promise.all(
    (tenants.length > 0 ? inParts(tenants, partSize()) : [[]]).map(async (some, index) => ({
      fleetPlanId,
      index,
      size: some.length,
      tenants: await pack({ tenants: some } satisfies PartTenants),
    })),
  );
  const together = inParts([...parts.keys()], parts.length > MOST_UNSHARED ? 1 : MOST_UNSHARED);
  const queued = together.map((indexes): PartJob => ({ fleetPlanId, indexes }));
  const row = {
    id: fleetPlanId,
    author: stringifyJson(actor),
    ...bodyColumns(body),
    unfinished: "planning",
    pendingTenants: stringifyJson({ format: 2, pending: {} } satisfies PendingTenants),
    createdAt: new Date(),
  };
  await db.$transaction(async (tx) => {
    await tx.fleetPlan.createMany({ data: row });
    if (wider) await tx.folderPlan.createMany({ data: { fleetPlanId, work: wider.work } });
    if (drafted.length > 0)
      await tx.draftedRevision.createMany({ data: drafted.map((each) => ({ ...each, fleetPlanId })) });
    await tx.fleetPlanPart.createMany({ data: parts });
    await jobs.enqueueParts(tx, PARTS_QUEUE, queued);
  });
  return fleetPlanId;
}
