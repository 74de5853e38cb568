import { type Copying, type RestoreRequest, serverNameFault } from "@headgate/shared";
import { type Actor, authorize, beyondManifests } from "../../access/index.ts";
import { invalidAt } from "../../http/index.ts";
import { contentsOf, findRestorable } from "../../snapshots/index.ts";
import type { Services, TenantState } from "../../state/index.ts";
import { requireProfile } from "./restore.ts";
import type { PurposeRules } from "./rules.ts";

/** Makes an unmanaged stream from a snapshot, which may be another tenant's. */
export interface Copy {
  type: "copy";
  copy: Copying;
}

const authorizeCopy = (actor: Actor, slug: string) => authorize(actor, "admin", slug, { action: "Copying a snapshot" });
const targetOf = (tenant: string, { connection, name }: Copying) => ({ tenant, connection, name });

export const copyRules = ({ copy }: Copy): PurposeRules<Copy> => ({
  input: { only: [], keeping: { copy } },
  readsSnapshots: true,
  connections: [copy.connection],
  shown: (slug) => ({ restores: copy.id, copyTo: targetOf(slug, copy) }),
  authorize(actor, slug) {
    for (const each of [slug, copy.tenant]) authorizeCopy(actor, each);
  },
  authorizeToken(actor, slug) {
    throw beyondManifests(actor, slug, "This plan makes a copy, which no manifest owns.");
  },
  again: async ({ services, actor, state }) =>
    (await copyOf(services, actor, copy.id, { copyTo: targetOf(state.slug, copy) })).purpose,
});

/** Also gives the tenant that gets the copy, whose plan it is. */
export async function copyOf(
  services: Services,
  actor: Actor,
  id: string,
  request: RestoreRequest,
): Promise<{ state: TenantState; purpose: Copy }> {
  const { row, slug } = await findRestorable(services.platform.db, actor, id);
  const clash = (["connection", "move"] as const).find((key) => request[key]);
  if (clash) {
    const detail = `A copy changes nothing else, so copyTo takes no ${clash} beside it. Remove one.`;
    throw invalidAt(`/${clash}`, detail);
  }
  const contents = contentsOf(row);
  const { tenant = slug, name = contents.stream } = request.copyTo ?? {};
  const state = await services.stateOf(actor, tenant);
  authorizeCopy(actor, tenant);
  const connection = request.copyTo?.connection ?? state.documents.tenant.defaultConnection;
  requireProfile(state, connection, "/copyTo/connection");
  const fault = serverNameFault(name);
  if (fault) throw invalidAt("/copyTo/name", fault);
  return { state, purpose: { type: "copy", copy: { id, contents, tenant: slug, connection, name, at: Date.now() } } };
}
