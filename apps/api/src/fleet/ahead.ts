import { parseJson } from "@headgate/shared";
import type { Actor } from "../access/index.ts";
import { lockName, type Tx } from "../platform/index.ts";
import { auditMovedBack } from "../settings/index.ts";
import type { FleetBasis } from "./plan.ts";

interface Ahead {
  tenantId: string;
  slug: string;
  document: string;
}

/** A fleet plan's tenants that follow its draft while the saved document is still the one before it. */
export async function tenantsAhead(tx: Tx, fleetPlanId: string): Promise<Ahead[]> {
  const drafted = Object.entries(await draftedBy(tx, fleetPlanId)).map(
    ([document, { etag, revision, variants = [] }]) => ({
      document,
      etag,
      revisions: [revision, ...variants],
    }),
  );
  if (drafted.length === 0) return [];
  return tx.$queryRaw<Ahead[]>`
    SELECT tenants.id::text AS "tenantId", tenants.slug, pins.document
    FROM json_to_recordset(${JSON.stringify(drafted)}::json) AS drafted (document text, etag text, revisions text[])
    JOIN pins ON pins.document = drafted.document AND pins.revision_id = ANY(drafted.revisions)
    JOIN plans ON plans.tenant_id = pins.tenant_id AND plans.fleet_plan_id = ${fleetPlanId}::uuid
    JOIN tenants ON tenants.id = pins.tenant_id
    WHERE drafted.etag IS NOT DISTINCT FROM coalesce(
      (SELECT etag FROM settings WHERE drafted.document = 'settings'),
      (SELECT etag FROM blueprints WHERE name = split_part(drafted.document, '/', 2)))
    ORDER BY tenants.slug`;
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
}

async function draftedBy(tx: Tx, id: string): Promise<FleetBasis["drafted"]> {
  const { basis } = await tx.fleetPlan.findUniqueOrThrow({ where: { id }, select: { basis: true } });
  return parseJson<FleetBasis>(basis).drafted;
}
