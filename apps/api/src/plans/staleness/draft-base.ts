// A draft replaces documents, so it holds only for the versions that it began from.

import {
  type Base,
  childPointer,
  type Draft,
  type DraftConflict,
  equal,
  type FleetDraft,
  type Json,
  listSome,
  mergePatch,
  type PlanRequest,
  type Settings,
} from "@headgate/shared";
import { DEFAULT_SETTINGS, SETTINGS } from "../../documents/revisions/index.ts";
import { bare, etagOf, invalidAt, Problem } from "../../http/index.ts";
import type { TenantState } from "../../state/index.ts";

/** One document of a draft, beside what is saved now. */
export interface DraftedDocument {
  document: string;
  /** A whole document, a merge patch, or null to delete it. */
  given: Json;
  /** The saved version; null if there is none. */
  etag: string | null;
  /** The saved document says just this already, so the draft overwrites nothing. */
  isSaved: boolean;
}

function draftedWhole(document: string, given: Json, etag: string | null): DraftedDocument {
  return {
    document,
    given,
    etag,
    get isSaved() {
      return etag === (given === null ? null : etagOf(given));
    },
  };
}

function draftedPatch(document: string, given: Json, etag: string | null, saved: object): DraftedDocument {
  return { document, given, etag, isSaved: equal(mergePatch(saved as Json, given), saved) };
}

export function draftedIn({ etags, documents }: TenantState, draft: Draft | undefined): DraftedDocument[] {
  const drafted = Object.entries(draft?.manifests ?? {}).map(([name, given]) =>
    draftedWhole(`manifest/${name}`, given, etags.get(`manifest/${name}`) ?? null),
  );
  if (draft?.tenant) drafted.push(draftedPatch("tenant", draft.tenant, etags.get("tenant") ?? null, documents.tenant));
  return drafted;
}

/** Settings that were never saved have the defaults' ETag. */
export const UNSAVED_SETTINGS_ETAG = etagOf(DEFAULT_SETTINGS);

/** `etags` has the saved version of each shared document. */
export function draftedInFleet(
  etags: ReadonlyMap<string, string>,
  settings: Settings,
  draft: FleetDraft | undefined,
): DraftedDocument[] {
  const drafted = Object.entries(draft?.blueprints ?? {}).map(([name, given]) =>
    draftedWhole(`blueprint/${name}`, given, etags.get(`blueprint/${name}`) ?? null),
  );
  for (const [name, given] of Object.entries(draft?.policies ?? {}))
    drafted.push(draftedWhole(`policy/${name}`, given, etags.get(`policy/${name}`) ?? null));
  if (draft?.settings)
    drafted.push(draftedPatch(SETTINGS, draft.settings, etags.get(SETTINGS) ?? UNSAVED_SETTINGS_ETAG, settings));
  return drafted;
}

/** A request's draft, or undefined if it holds no document. Throws as `checkBase` does. */
export function checkedDraft(state: TenantState, { draft, base = {} }: PlanRequest): Draft | undefined {
  const drafted = draftedIn(state, draft);
  checkBase(base, drafted);
  return drafted.length > 0 ? draft : undefined;
}

export class Conflicts extends Problem {
  constructor(
    readonly drafted: DraftedDocument[],
    readonly conflicts: DraftConflict[],
  ) {
    const names = (isNew: boolean) =>
      conflicts.filter(({ base }) => (base === null) === isNew).map((each) => each.document);
    const [taken, changed] = [names(true), names(false)];
    const sentences = [
      taken.length > 0 &&
        `The name is taken: someone saved ${listSome(taken)} after this draft began. Give the draft another name.`,
      changed.length > 0 &&
        `Someone saved or deleted ${listSome(changed)} after this draft began. Make the change again in what is there now.`,
    ];
    super(409, "draft-conflict", sentences.filter(Boolean).join(" "), { conflicts });
  }
}

/** Throws 409 if the draft would overwrite a save, and 422 if `base` names a document that it does not draft. */
export function checkBase(base: Base, drafted: DraftedDocument[]): void {
  const known = new Map(drafted.map((each) => [each.document, each]));
  const conflicts = Object.entries(base).flatMap(([document, began]): DraftConflict[] => {
    const now = known.get(document);
    if (!now) {
      const holds = known.size > 0 ? `It holds ${listSome([...known.keys()])}.` : "It is empty.";
      throw invalidAt(childPointer("/base", document), `The draft does not hold this document. ${holds}`);
    }
    const etag = began === null ? null : bare(began);
    return etag === now.etag || now.isSaved ? [] : [{ document, base: etag === null ? null : `"${etag}"` }];
  });
  if (conflicts.length > 0) throw new Conflicts(drafted, conflicts);
}
