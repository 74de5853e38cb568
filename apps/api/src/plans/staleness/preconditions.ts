import { createHash } from "node:crypto";
import { compareText, type Pausing, type Selection, stringifyJson } from "@headgate/shared";
import type { TenantState } from "../../state/index.ts";
import { draftedDocuments } from "../draft.ts";
import type { PurposeRules } from "../purposes/rules.ts";
import type { Evidence } from "../witness.ts";

/** What a plan saw in the database. While all of it holds, only the servers can outdate the plan. */
export interface Preconditions {
  /** The tenant state's version: if that is the same, so is the rest. */
  version: string;
  /** Of the drafted documents; null for one that did not exist. */
  etags: Record<string, string | null>;
  /** Digests of the resolved definitions and of the records in its scope. Without them, `version` alone counts. */
  definitions?: string;
  records?: string;
  /** The servers that each connection pointed at; null while it was pending, and for one that the plan drafts. */
  targets: Record<string, string | null>;
  /** Its digest covers the plan's input too. */
  evidence?: Evidence;
  /** What its run needs for a `Foresight`. No staleness follows from it. */
  untouched?: string;
}

const SLICE = 500;

/** For a fleet plan's tenant with no step and no draft, which no rollout runs. */
export const versionAlone = (version: string): Preconditions => ({ version, etags: {}, targets: {} });

export function* preconditionsOf(
  { version, etags, profiles }: TenantState,
  { draft, revisions = {}, connections = [] }: PurposeRules<unknown>,
  selection: Selection,
  draftedProfiles: string[],
): Pausing<Preconditions> {
  // Consumers from outside the scope matter only if their stream is replaced, and the run checks those itself.
  const pairs = selection.pairs
    .filter(({ pulledIn }) => pulledIn !== "parent")
    .sort((a, b) => compareText(a.address, b.address));
  const used = pairs.flatMap(({ definition, record }) => [
    definition.place.profile,
    (record?.definition ?? definition).place.profile,
  ]);
  const target = (name: string) =>
    (profiles.get(name)?.pending === false && !draftedProfiles.includes(name) && profiles.get(name)?.target) || null;
  const drafted = [...draftedDocuments(draft), ...Object.keys(revisions)];
  const definitions = pairs.map(({ desired }) => desired && [desired.definition, desired.adopt, desired.protection]);
  return {
    version,
    etags: Object.fromEntries(drafted.map((document) => [document, etags.get(document) ?? null])),
    definitions: yield* digest(`[${selection.errors.length},[`, definitions, "]]"),
    records: yield* digest(
      "[",
      pairs.flatMap(({ record }) => record ?? []),
      "]",
    ),
    targets: Object.fromEntries([...new Set([...used, ...connections])].map((name) => [name, target(name)])),
  };
}

/** The digest of a JSON text, written a slice of `items` at a time. Stored plans hold these, so the text must stay as it is. */
function* digest(opening: string, items: unknown[], closing: string): Pausing<string> {
  const hash = createHash("sha256").update(opening);
  for (let at = 0; at < items.length; at += SLICE)
    yield void hash.update((at > 0 ? "," : "") + stringifyJson(items.slice(at, at + SLICE)).slice(1, -1));
  return hash.update(closing).digest("base64url");
}

/** A connection that was pending may be filled in; any other change of target outdates a plan. */
export function movedConnection({ targets }: Preconditions, { profiles }: TenantState): string | undefined {
  const name = Object.keys(targets).find(
    (each) => targets[each] !== null && profiles.get(each)?.target !== targets[each],
  );
  return name && `The connection "${name}" points somewhere else now.`;
}
