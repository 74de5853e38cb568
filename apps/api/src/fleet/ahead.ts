import { compareText, equal, isObject, own, parseJson } from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { auditMovedBack, cancelRolloutsOf, type Pinned, readSettings } from "../documents/settings/index.ts";
import { parseStored } from "../platform/formats.ts";
import { lockName, type Tx } from "../platform/index.ts";
import { SETTINGS } from "../state/index.ts";
import { patched } from "./draft.ts";
import type { Drafted, FleetBasis, FleetPlanBody } from "./plan.ts";

/** A fleet plan's tenants that follow its draft while that is not saved. */
export async function tenantsAhead(tx: Tx, fleetPlanId: string): Promise<Pinned[]> {
  const ahead: Pinned[] = [];
  for (const [document, drafted] of Object.entries(await draftedBy(tx, fleetPlanId))) {
    const revisions = await (document === SETTINGS
      ? unsavedWithPatch(tx, fleetPlanId)
      : unsavedBlueprint(tx, document, drafted));
    if (revisions.length === 0) continue;
    const following = await tx.$queryRaw<Pinned[]>`
      SELECT tenants.id::text AS "tenantId", tenants.slug, pins.document, pins.revision_id AS revision FROM pins
      JOIN plans ON plans.tenant_id = pins.tenant_id AND plans.fleet_plan_id = ${fleetPlanId}::uuid
      JOIN tenants ON tenants.id = pins.tenant_id
      WHERE pins.document = ${document} AND pins.revision_id = ANY(${revisions}::text[])`;
    for (const each of following) ahead.push(each);
  }
  return ahead.sort((a, b) => compareText(a.slug, b.slug));
}

async function unsavedBlueprint(tx: Tx, document: string, { etag, revision }: Drafted): Promise<string[]> {
  const where = { name: document.slice("blueprint/".length) };
  const saved = await tx.blueprint.findUnique({ where, select: { etag: true } });
  return (saved?.etag ?? null) === etag ? [revision] : [];
}

/** Later patches are laid over a draft of the settings, so it is known by what it says and not by its revision. */
async function unsavedWithPatch(tx: Tx, id: string): Promise<string[]> {
  const { body } = await tx.fleetPlan.findUniqueOrThrow({ where: { id }, select: { body: true } });
  const patch = parseJson<FleetPlanBody>(body).draft?.settings;
  const saved = (await readSettings(tx)).body;
  const drafted = patched(saved, patch);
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

/** Has those tenants follow the saved documents again. Their servers stay as they are until their next apply. */
export async function moveBack(tx: Tx, actor: Actor, fleetPlanId: string): Promise<void> {
  const documents = Object.keys(await draftedBy(tx, fleetPlanId)).sort();
  for (const document of documents) await lockName(tx, document);
  const ahead = await tenantsAhead(tx, fleetPlanId);
  for (const document of documents) {
    const tenantIds = ahead.filter((each) => each.document === document).map(({ tenantId }) => tenantId);
    await tx.pin.deleteMany({ where: { document, tenantId: { in: tenantIds } } });
  }
  await auditMovedBack(tx, actor, ahead);
  await cancelRolloutsOf(tx, actor, ahead);
}

async function draftedBy(tx: Tx, id: string): Promise<FleetBasis["drafted"]> {
  const { basis } = await tx.fleetPlan.findUniqueOrThrow({ where: { id }, select: { basis: true } });
  return parseStored<FleetBasis>("fleet plan", basis).drafted;
}
