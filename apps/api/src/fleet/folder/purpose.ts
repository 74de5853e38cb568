import type { Blocker } from "@headgate/shared";
import type { EarlierRevisions } from "../../documents/revisions/index.ts";
import { APPLY_SAVED, type Purpose } from "../../plans/index.ts";
import type { TenantState } from "../../state/index.ts";
import type { OwnChanges } from "./tenants.ts";

/** What a folder says of one tenant, for whichever replica plans it. It holds no secret, only where they are held. */
export interface FolderTenant {
  slug: string;
  isNew: boolean;
  hasFiles: boolean;
  own?: OwnChanges;
  /** These two are as its document is drafted. */
  name?: string;
  blueprints: string[];
  /** Of the documents that its files were held against. */
  compared: string;
}

/** A state's version ends with that of its records. */
export const documentsVersionOf = ({ version }: TenantState) => version.replace(/ \d+$/, "");

/** Undefined leaves the tenant out. */
export function folderPurpose(
  { own, hasFiles }: FolderTenant,
  ref: string | null,
  revisions?: Record<string, string>,
  earlier?: EarlierRevisions,
): Purpose | undefined {
  // A tenant with no folder is left alone, but for the shared documents that it follows.
  if (!own && !hasFiles) return revisions && { type: "rollout", revisions, earlier };
  if (!own && !revisions) return APPLY_SAVED;
  return { type: "folder", given: [], gone: [], ...own, revisions: own?.offboards ? undefined : revisions, ref };
}

/** The plan would ship or overwrite a save that its list of documents does not show. */
export function editedSince({ compared }: FolderTenant, state: TenantState): Blocker | undefined {
  const detail = "One of its documents was saved while the folder was being planned. Plan the folder again.";
  return compared === documentsVersionOf(state) ? undefined : { code: "conflict", detail };
}
