import type { Actor } from "../access/index.ts";
import { lockBlueprint, saveBlueprint } from "../documents/blueprints/index.ts";
import { lockSettings, saveSettings } from "../documents/settings/index.ts";
import type { Tx } from "../platform/index.ts";
import { asSettings, asSource, SETTINGS, type SharedDocument } from "../state/index.ts";
import { halfDone } from "./half-done.ts";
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
  if (behind > 0 || (saved?.etag ?? null) !== etag) return;
  // Only a draft that is not yet saved finds what a run left undone.
  if ((await halfDone(tx, [document])).size > 0) return;
  // Those tenants have an earlier draft as well, which is still not saved.
  const stillAhead = await tx.pin.findMany({ where: { document, revisionId: { in: variants } } });
  await tx.pin.deleteMany({ where: { document } });
  await (isSettings
    ? saveSettings(tx, actor, asSettings(revision))
    : saveBlueprint(tx, actor, name, asSource(revision)));
  if (stillAhead.length > 0) await tx.pin.createMany({ data: stillAhead });
}
