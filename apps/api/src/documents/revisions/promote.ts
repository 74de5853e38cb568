import type { Tx } from "../../platform/index.ts";
import { type DraftedRevision, halfMoved } from "./in-use.ts";
import { blueprintName, SETTINGS, savedEtags } from "./shared-documents.ts";

/**
 * Has `save` make a revision the saved document, once every tenant that follows the document has moved to it and
 * applied it. Until then the saved one stays as it was, so that nothing reaches a tenant that a rollout missed.
 * Call it with the document locked.
 */
export async function promote(
  tx: Tx,
  { document, etag, revision, variants }: DraftedRevision,
  save: () => Promise<unknown>,
): Promise<void> {
  const behind = await tx.tenant.count({
    where: {
      blueprints: document === SETTINGS ? undefined : { has: blueprintName(document) },
      pins: { none: { document, revisionId: { in: [revision, ...variants] } } },
    },
  });
  if (behind > 0 || ((await savedEtags(tx)).get(document) ?? null) !== etag) return;
  // Once the draft is saved, planning it again would show no change, and a failed run could not be finished that way.
  if ((await halfMoved(tx, [document])).size > 0) return;
  // Tenants on a variant also follow an earlier, unsaved patch of the settings, so they keep their pins.
  const stillAhead = await tx.pin.findMany({ where: { document, revisionId: { in: variants } } });
  await tx.pin.deleteMany({ where: { document } });
  await save();
  if (stillAhead.length > 0) await tx.pin.createMany({ data: stillAhead });
}
