import {
  compareText,
  equal,
  type FleetPlan,
  isObject,
  listSome,
  own,
  parseJson,
  type Settings,
} from "@headgate/shared";
import { z } from "zod";
import { type Actor, audit } from "../../access/index.ts";
import { Problem } from "../../http/index.ts";
import { lockName, type Tx } from "../../platform/index.ts";
import { patched } from "./fleet-draft.ts";
import { DEFAULT_SETTINGS, SETTINGS, savedEtags } from "./shared-documents.ts";

/** A tenant that follows a rollout's revision of a shared document. */
interface Pinned {
  tenantId: string;
  slug: string;
  document: string;
  revision: string;
}

/** Moves back the tenants on a document's revisions, or on `only` one. Saving the document does this, even unchanged. */
export async function unpinAll(tx: Tx, actor: Actor, document: string, only?: string): Promise<Pinned[]> {
  const moved = await tx.$queryRaw<Pinned[]>`
    DELETE FROM pins USING tenants WHERE pins.document = ${document} AND tenants.id = pins.tenant_id
      AND pins.revision_id = coalesce(${only ?? null}::text, pins.revision_id)
    RETURNING tenants.id::text AS "tenantId", tenants.slug, pins.document, pins.revision_id AS revision`;
  await afterMovingBack(tx, actor, moved);
  return moved;
}

/** Moves back the tenants that follow a fleet plan's draft. Their servers stay as they are until their next apply. */
export async function moveBack(tx: Tx, actor: Actor, fleetPlanId: string): Promise<void> {
  const documents = (await tx.draftedRevision.findMany({ where: { fleetPlanId } }))
    .map(({ document }) => document)
    .sort();
  for (const document of documents) await lockName(tx, document);
  const ahead = await tenantsAhead(tx, fleetPlanId);
  for (const document of documents) {
    const tenantIds = ahead.filter((each) => each.document === document).map(({ tenantId }) => tenantId);
    await tx.pin.deleteMany({ where: { document, tenantId: { in: tenantIds } } });
  }
  await afterMovingBack(tx, actor, ahead);
}

/** A tenant follows a revision of a blueprint only for as long as it lists the blueprint without a break. */
export async function unpinUnlisted(tx: Tx, tenantId: string, before: string[], after: string[]): Promise<void> {
  const changed = [...before, ...after].filter((name) => before.includes(name) !== after.includes(name));
  const document = { in: changed.map((name) => `blueprint/${name}`) };
  if (changed.length > 0) await tx.pin.deleteMany({ where: { tenantId, document } });
}

/** A fleet plan's tenants that follow its draft while that is not saved. */
export async function tenantsAhead(tx: Tx, fleetPlanId: string): Promise<Pinned[]> {
  const ahead: Pinned[][] = [];
  for (const { document, etag, revision } of await tx.draftedRevision.findMany({ where: { fleetPlanId } })) {
    if (document !== SETTINGS && ((await savedEtags(tx)).get(document) ?? null) !== etag) continue;
    const revisions = document === SETTINGS ? await unsavedWithPatch(tx, fleetPlanId) : [revision];
    ahead.push(
      await tx.$queryRaw<Pinned[]>`
      SELECT tenants.id::text AS "tenantId", tenants.slug, pins.document, pins.revision_id AS revision FROM pins
      JOIN plans ON plans.tenant_id = pins.tenant_id AND plans.fleet_plan_id = ${fleetPlanId}::uuid
      JOIN tenants ON tenants.id = pins.tenant_id
      WHERE pins.document = ${document} AND pins.revision_id = ANY(${revisions}::text[])`,
    );
  }
  return ahead.flat().sort((a, b) => compareText(a.slug, b.slug));
}

/** The followed revisions that hold a fleet plan's unsaved patch. A later patch gives a new id, so contents are compared. */
async function unsavedWithPatch(tx: Tx, id: string): Promise<string[]> {
  const { body } = await tx.fleetPlan.findUniqueOrThrow({ where: { id }, select: { body: true } });
  const row = await tx.settings.findUnique({ where: { id: 1 } });
  const saved = row ? parseJson<Settings>(row.body) : DEFAULT_SETTINGS;
  const drafted = patched(saved, parseJson<FleetPlan>(body).draft?.settings);
  const followed = await tx.revision.findMany({ where: { pins: { some: { document: SETTINGS } } } });
  return followed.filter((each) => sharesAnEdit(parseJson(each.body), drafted, saved)).map((each) => each.id);
}

/** Whether `followed` agrees with `drafted` anywhere that `saved` does not. */
function sharesAnEdit(followed: unknown, drafted: unknown, saved: unknown): boolean {
  if (equal(drafted, saved)) return false;
  if (!isObject(followed) || !isObject(drafted)) return equal(followed, drafted);
  const before = isObject(saved) ? saved : {};
  return Object.keys({ ...drafted, ...before }).some((key) =>
    sharesAnEdit(own(followed, key), own(drafted, key), own(before, key)),
  );
}

export const moveBackQuery = z.object({
  moveBack: z
    .enum(["true", "false"])
    .optional()
    .describe("false refuses, with 409 tenants-ahead, a save that would take tenants off a rollout's draft."),
});

/** Call it with the document locked. */
export async function refuseMovingBack(tx: Tx, document: string): Promise<void> {
  const ahead = await tx.tenant.findMany({
    where: { pins: { some: { document } } },
    select: { slug: true },
    orderBy: { slug: "asc" },
  });
  const tenants = ahead.map(({ slug }) => slug);
  if (tenants.length === 0) return;
  const detail = `Saving ${document} would move ${listSome(tenants, 10)} back from a rollout's draft, and their next plans would undo it. Finish the rollout first, or save with moveBack=true.`;
  throw new Problem(409, "tenants-ahead", detail, { tenants });
}

/** Audits the moves, and cancels the rollouts of those revisions, which would split the fleet if they went on. */
async function afterMovingBack(tx: Tx, actor: Actor, moved: Pinned[]): Promise<void> {
  if (moved.length === 0) return;
  const left = [...new Map(moved.map((each) => [`${each.document} ${each.revision}`, each])).values()];
  const cancelled = await tx.$queryRaw<{ id: string }[]>`
    UPDATE rollouts SET cancel_requested = true WHERE ended_at IS NULL AND NOT cancel_requested AND fleet_plan_id IN (
      SELECT fleet_plan_id FROM drafted_revisions
      JOIN json_to_recordset(${JSON.stringify(left)}::json) AS pin (document text, revision text) USING (document)
      WHERE revision = ANY(revision_id || variants))
    RETURNING id::text`;
  const move = {
    actor,
    action: "tenant.move-back",
    detail: "It has left a rollout's draft, and follows the saved document.",
  };
  const cancel = { actor, action: "rollout.cancel", detail: "Tenants have been moved back from its draft." };
  await audit(
    tx,
    ...moved.map(({ slug, document }) => ({ ...move, tenant: slug, target: document })),
    ...cancelled.map(({ id }) => ({ ...cancel, target: `rollout/${id}` })),
  );
}
