import { type Draft, draftRestore, nearest, quote, type RestoreRequest, type Restoring } from "@headgate/shared";
import { type Actor, authorize, authorizeDocument } from "../../access/index.ts";
import { invalidAt, Problem } from "../../http/index.ts";
import { contentsOf, findRestorable, hasOtherRestoreSince } from "../../snapshots/index.ts";
import { resolvedInPieces, type Services, type TenantState } from "../../state/index.ts";
import type { PurposeRules } from "./rules.ts";

/** Brings a snapshot back, with the draft that defines its stream again. */
export interface Restore {
  type: "restore";
  restore: Restoring;
  draft?: Draft;
}

export const restoreRules = ({ restore, draft }: Restore): PurposeRules<Restore> => ({
  draft,
  input: { only: [restore.address], keeping: { restore } },
  readsSnapshots: true,
  shipsSavedEdits: true,
  shown: () => ({
    only: [restore.address],
    restores: restore.id,
    moves: restore.move,
    restoresThrough: restore.connection,
  }),
  authorize: (actor, slug) => authorize(actor, "admin", slug, { action: "Restoring a snapshot", ownManifests: true }),
  authorizeToken: (actor, slug) =>
    authorizeDocument(actor, slug, restore.contents.definition?.document, "The snapshot"),
  again: async ({ services, actor }) => (await restoreOf(services, actor, restore.id, restore)).purpose,
});

/** Also gives the tenant whose snapshot it is. */
export async function restoreOf(
  services: Services,
  actor: Actor,
  id: string,
  { connection, move }: RestoreRequest,
): Promise<{ state: TenantState; purpose: Restore }> {
  const { row, slug } = await findRestorable(services.platform.db, actor, id);
  const state = await services.stateOf(actor, slug);
  if (connection !== undefined) requireProfile(state, connection, "/connection");
  const contents = contentsOf(row);
  const today = await resolvedInPieces(state.documents);
  const broken = today.errors.find(({ address }) => address === row.address);
  if (broken)
    throw new Problem(409, "plan-blocked", `Correct the definition of ${row.address} first. ${broken.detail}`);
  const drafted = draftRestore(today, row.address, contents, connection);
  if (!drafted) {
    const detail = `${row.address} is another stream than the snapshot's. Give that one another name first, with config.name keeping its name on the server.`;
    throw new Problem(409, "exists", detail);
  }
  const isLatestPast = !(await hasOtherRestoreSince(services.platform.db, row)) || undefined;
  const asked = { id, connection, move: move || undefined, at: Date.now() };
  const restore = { ...asked, address: drafted.address, contents, isLatestPast };
  return { state, purpose: { type: "restore", restore, draft: drafted.draft } };
}

export function requireProfile({ slug, profiles }: TenantState, connection: string, pointer: string): void {
  if (profiles.has(connection)) return;
  const similar = nearest(connection, profiles.keys());
  const detail = `${slug} has no connection ${quote(connection)}.${similar ? ` Did you mean "${similar}"?` : ""}`;
  throw invalidAt(pointer, detail);
}
