import { type Draft, select } from "@headgate/shared";
import { authorize, beyondManifests } from "../../access/index.ts";
import {
  draftedProfile,
  makeProfile,
  type Profile,
  type ProfileState,
  readConnectionRow,
  saveConnection,
} from "../../documents/connections/index.ts";
import { forget, type Given, held, release, remember } from "../../documents/folder/index.ts";
import { findTenant } from "../../documents/tenants/index.ts";
import { Problem } from "../../http/index.ts";
import { type Platform, type Tx, thenPause } from "../../platform/index.ts";
import { APPLY_SAVED } from "./apply.ts";
import type { PurposeRules } from "./rules.ts";

/** A profile that a folder changes: where it is held with its secrets, or why it cannot be dialled or saved. */
export type DraftedConnection = { from: string | null } & ({ held: string } | { withheld: string });

/** One tenant's part of a folder. Unlike a rollout's, it ships all that differs between the files and the servers. */
export interface Folder {
  type: "folder";
  draft?: Draft;
  revisions?: Record<string, string>;
  connections?: Record<string, DraftedConnection>;
  /** Profiles that the rollout deletes afterwards. */
  dropped?: string[];
  /** The tenant has no folder any more. */
  offboards?: true;
  /** It undoes what someone has changed in another way. */
  overwrites?: true;
  /** The files of the documents that it saves, and the paths of those that it deletes. */
  given: Given[];
  gone: string[];
  ref: string | null;
}

async function stateIn(platform: Platform, tx: Tx, name: string, id: string): Promise<ProfileState> {
  const state = await held<ProfileState>(platform, tx, id);
  if (!state) throw new Problem(409, "plan-stale", `The secrets that it held for the connection ${name} have expired.`);
  return state;
}

export const folderRules = (folder: Folder): PurposeRules<Folder> => {
  const { draft, revisions, connections = {}, dropped = [], offboards, overwrites, given, gone, ref } = folder;
  return {
    draft,
    revisions,
    input: offboards && { mode: "destroy" },
    edits: offboards || given.length + gone.length + dropped.length > 0 || undefined,
    hasHazards: overwrites,
    async select(input) {
      const selection = await thenPause(() => select(input));
      const stranded = selection.pairs.flatMap(({ address, definition: { document, place }, desired }) => {
        if (!desired || !dropped.includes(place.profile)) return [];
        const detail = `${address} uses the connection ${place.profile}, whose file is gone. Put the file back, or move or remove the resource.`;
        return { code: "invalid" as const, address, document, pointer: desired.site?.pointer, detail };
      });
      return { ...selection, errors: [...selection.errors, ...stranded] };
    },
    async profiles({ platform }, { id: tenantId }) {
      const profiles = new Map<string, Profile>();
      for (const [name, drafted] of Object.entries(connections)) {
        const key = { tenantId, name, etag: "held" in drafted ? drafted.held : "" };
        const profile =
          "held" in drafted
            ? await draftedProfile(platform, key, await stateIn(platform, platform.db, name, drafted.held))
            : { ...makeProfile(key, { auth: { type: "none" } }, () => ({})), withheld: drafted.withheld };
        profiles.set(name, profile);
      }
      return profiles;
    },
    async save(tx, { platform }, actor, slug) {
      const tenant = await findTenant(tx, actor, slug);
      const drafted = Object.entries(connections);
      for (const [name, { from }] of drafted) {
        if (((await readConnectionRow(tx, tenant.id, name))?.etag ?? null) !== from)
          return `connection/${name}, which it drafts, has been changed since.`;
      }
      for (const [name, connection] of drafted) {
        if (!("held" in connection)) throw new Problem(409, "plan-blocked", connection.withheld);
        await saveConnection(platform, { tx, actor, tenant, name }, await stateIn(platform, tx, name, connection.held));
        await release(tx, [connection.held]);
      }
      await remember(tx, given, { ref });
      await forget(tx, gone);
      return undefined;
    },
    shipsSavedEdits: true,
    shippedManifests: ["*"],
    onlyInRollout: true,
    authorize: (actor, slug) => authorize(actor, "owner", slug, { action: "Applying a folder" }),
    authorizeToken(actor, slug) {
      throw beyondManifests(actor, slug, "This plan is a part of a folder's.");
    },
    onceSaved: APPLY_SAVED,
  };
};
