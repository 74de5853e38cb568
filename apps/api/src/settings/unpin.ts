import type { Actor } from "../access/index.ts";
import { audit } from "../audit/index.ts";
import type { Tx } from "../platform/index.ts";

/** Saving a shared document, even unchanged, also moves the tenants that a rollout has taken to another revision. */
export async function unpinAll(tx: Tx, actor: Actor, document: string): Promise<void> {
  const moved = await tx.$queryRaw<{ slug: string }[]>`
    DELETE FROM pins USING tenants WHERE pins.document = ${document} AND tenants.id = pins.tenant_id RETURNING tenants.slug`;
  await auditMovedBack(
    tx,
    actor,
    moved.map(({ slug }) => ({ slug, document })),
  );
}

export async function auditMovedBack(tx: Tx, actor: Actor, moved: { slug: string; document: string }[]): Promise<void> {
  const detail = "It has left a rollout's draft, and follows the saved document.";
  const events = moved.map(({ slug, document }) => ({
    actor,
    action: "tenant.move-back",
    tenant: slug,
    target: document,
    detail,
  }));
  if (events.length > 0) await audit.record(tx, ...events);
}
