import type { Actor } from "../access/index.ts";
import { lockBlueprint, saveBlueprint } from "../blueprints/index.ts";
import type { Tx } from "../platform/index.ts";
import { lockSettings, saveSettings } from "../settings/index.ts";
import { asSettings, asSource, SETTINGS, type SharedDocument } from "../state/index.ts";
import type { Drafted } from "./plan.ts";

/**
 * Makes a revision the saved document once every tenant that follows the document has moved to it and applied it.
 * Until then the saved one stays as it was, so that nothing reaches a tenant that a rollout missed.
 */
export async function promote(
  tx: Tx,
  actor: Actor,
  document: string,
  { etag, variants = [] }: Drafted,
  revision: SharedDocument,
): Promise<void> {
  const name = document.slice("blueprint/".length);
  const isSettings = document === SETTINGS;
  await (isSettings ? lockSettings(tx) : lockBlueprint(tx, name));
  const select = { etag: true };
  const saved = await (isSettings
    ? tx.settings.findUnique({ where: { id: 1 }, select })
    : tx.blueprint.findUnique({ where: { name }, select }));
  const behind = await tx.tenant.count({
    where: {
      blueprints: isSettings ? undefined : { has: name },
      pins: { none: { document, revisionId: { in: [revision.version, ...variants] } } },
    },
  });
  if (behind > 0 || (saved?.etag ?? null) !== etag || (await isHalfDone(tx, document))) return;
  // Those tenants have an earlier draft as well, which is still not saved.
  const stillAhead = await tx.pin.findMany({ where: { document, revisionId: { in: variants } } });
  await tx.pin.deleteMany({ where: { document } });
  await (isSettings
    ? saveSettings(tx, actor, asSettings(revision))
    : saveBlueprint(tx, actor, name, asSource(revision)));
  if (stillAhead.length > 0) await tx.pin.createMany({ data: stillAhead });
}

/** Whether the run that last moved some tenant fell short. Only a draft that is not yet saved finds what it left undone. */
async function isHalfDone(tx: Tx, document: string): Promise<boolean> {
  const found = await tx.$executeRaw`
    SELECT FROM pins WHERE document = ${document} AND 'succeeded' <> (
      SELECT status FROM runs WHERE runs.tenant_id = pins.tenant_id AND checked
        AND pins.revision_id = (SELECT basis::json -> 'order' -> 'revisions' ->> pins.document FROM plans
          WHERE plans.id = runs.plan_id AND fleet_plan_id IS NOT NULL)
      ORDER BY created_at DESC LIMIT 1)
    LIMIT 1`;
  return found > 0;
}
