import { createHash } from "node:crypto";
import {
  type Copying,
  compareText,
  type Documents,
  type Draft,
  type DriftRequest,
  isPastStepLimit,
  type KeepingInput,
  type PlanInput,
  type PlanMode,
  type Restoring,
  type Selection,
  select,
  selectDelta,
  selectRepair,
  stringifyJson,
} from "@headgate/shared";
import { invalid } from "../http/index.ts";
import { thenPause } from "../platform/pauses.ts";
import { asSource, resolvedInPieces, type Services, type TenantState } from "../state/index.ts";
import { draftEdits, draftedDocuments, withDraft } from "./draft.ts";

/** What a plan was asked to do. */
export interface Order {
  draft?: Draft;
  scope?: { manifests: string[] };
  only?: string[];
  mode?: PlanMode;
  /** A fleet draft: the revision that the tenant moves to, by `settings` or `blueprint/NAME`. */
  revisions?: Record<string, string>;
  /** Revisions that the tenant has left in runs that fell short, by the same keys. */
  earlier?: Record<string, string[]>;
  /** Only what the draft or the revisions change: no edit that was already waiting, and no drift. */
  delta?: true;
  /** Only put these drifted fields back, by address. */
  repair?: Record<string, string[]>;
  /** What a plan that settles drift was asked, for planning it again. */
  drift?: DriftRequest;
  restore?: Restoring;
  copy?: Copying;
}

/** What a plan saw in the database. While all of it holds, only the servers can outdate the plan. */
export interface Basis {
  format: 1;
  order: Order;
  /** The tenant state's version: if that is the same, so is the rest. */
  version: string;
  /** Of the drafted documents; null for one that did not exist. */
  etags: Record<string, string | null>;
  /** Applying it changes a document, whether or not it changes a resource. */
  edits: boolean;
  /** Digests of the resolved definitions and of the records in its scope. */
  definitions: string;
  records: string;
  /** Each profile's target; null while it was pending. */
  targets: Record<string, string | null>;
}

/** Everything about a plan that needs no server. */
export interface Prepared {
  state: TenantState;
  /** With the draft. */
  documents: Documents;
  input: PlanInput & KeepingInput;
  selection: Selection;
  basis: Basis;
}

/** For each state: its plain plan's, and its latest other one, which the run that follows will want again. */
const plain = new WeakMap<TenantState, { asked: string; prepared: Prepared }>();
const latest = new WeakMap<TenantState, { asked: string; prepared: Prepared }>();

/** Throws 422 for a draft with faults, and past a limit. */
export async function prepare(services: Services, state: TenantState, order: Order): Promise<Prepared> {
  const isPlain = Object.values(order).every((value) => value === undefined);
  const cache = isPlain ? plain : latest;
  const known = cache.get(state);
  const storeFault = services.snapshots.fault;
  const asked = await thenPause(() => digest([order, storeFault]));
  if (known?.asked === asked) return known.prepared;

  const { shared } = services.states;
  const documents = await withDraft(await shared.over(state.documents, order.revisions), order.draft, async (name) => {
    const found = await shared.head(`blueprint/${name}`, (await shared.heads()).get(`blueprint/${name}`));
    return found && asSource(found);
  });
  const { records, owner } = state;
  const input = {
    resolved: await resolvedInPieces(documents),
    records,
    owner,
    mode: order.mode,
    scope: order.scope?.manifests,
    only: order.only,
    keeping: { storeFault, restore: order.restore, copy: order.copy },
  };
  // A run that failed half-way has moved its tenant already, and the next draft must find what it left undone.
  const drafted = Object.keys(order.revisions ?? {});
  const ahead = drafted.filter((document) => state.pinned.includes(document));
  const befores =
    ahead.length > 0 ? [state.documents, await shared.asSaved(state.documents, ahead)] : [state.documents];
  for (const [document, ids] of Object.entries(order.earlier ?? {}))
    for (const id of ids) befores.push(await shared.over(state.documents, { [document]: id }));
  const earlier = order.delta ? await Promise.all(befores.map(resolvedInPieces)) : [];
  const selection = await thenPause(() =>
    order.repair
      ? selectRepair(input, order.repair)
      : order.delta
        ? selectDelta(earlier, input, drafted)
        : select(input),
  );
  const costly = selection.errors.find(({ detail }) => isPastStepLimit(detail));
  if (costly) throw invalid([{ document: costly.document, pointer: costly.pointer ?? "", detail: costly.detail }]);
  const basis = await thenPause(() => basisOf(state, order, documents, selection));
  const prepared = { state, documents, input, selection, basis };
  // A saved document that the tenant has left, or does not list yet, can change while its state stays the same.
  if (!draftsBlueprints(order) && ahead.length === 0) cache.set(state, { asked, prepared });
  return prepared;
}

/** The version of a blueprint that the tenant does not list yet is no part of its state. */
const draftsBlueprints = ({ draft }: Order) => draft?.tenant?.blueprints !== undefined;

function digest(value: unknown): string {
  return createHash("sha256").update(stringifyJson(value)).digest("base64url");
}

function basisOf(state: TenantState, order: Order, drafted: Documents, selection: Selection): Basis {
  const { version, etags, profiles } = state;
  // Consumers from outside the scope matter only if their stream is replaced, and the run checks those itself.
  const pairs = selection.pairs
    .filter(({ guest }) => guest !== "parent")
    .sort((a, b) => compareText(a.address, b.address));
  const used = new Set(
    pairs.flatMap(({ definition, record }) => [
      definition.place.profile,
      (record?.definition ?? definition).place.profile,
    ]),
  );
  if (order.copy) used.add(order.copy.connection);
  const target = (name: string) => (profiles.get(name)?.pending === false && profiles.get(name)?.target) || null;
  return {
    format: 1,
    order,
    version,
    etags: Object.fromEntries(
      [...draftedDocuments(order.draft), ...Object.keys(order.revisions ?? {})].map((document) => [
        document,
        etags.get(document) ?? null,
      ]),
    ),
    edits: Object.keys(order.revisions ?? {}).length > 0 || draftEdits(order.draft, state.documents, drafted),
    definitions: digest([
      selection.errors.length,
      pairs.map(({ desired }) => desired && [desired.definition, desired.adopt, desired.protection]),
    ]),
    records: digest(pairs.flatMap(({ record }) => record ?? [])),
    targets: Object.fromEntries([...used].map((name) => [name, target(name)])),
  };
}

/** A profile that was pending may be filled in; any other change of target outdates a plan. */
export function movedProfile({ targets }: Basis, { profiles }: TenantState): string | undefined {
  return Object.keys(targets).find((name) => targets[name] !== null && profiles.get(name)?.target !== targets[name]);
}

/** Why the documents or records have outdated a plan, if they have. */
export async function outdatedBy(services: Services, state: TenantState, basis: Basis): Promise<string | undefined> {
  if (state.version === basis.version && !draftsBlueprints(basis.order)) return undefined;
  const drafted = Object.keys(basis.etags).find(
    (document) => (state.etags.get(document) ?? null) !== basis.etags[document],
  );
  if (drafted) return `${drafted === "tenant" ? "The tenant" : drafted}, which it drafts, has been changed since.`;
  const profile = movedProfile(basis, state);
  if (profile) return `The connection "${profile}" points somewhere else now.`;
  const now = await prepare(services, state, basis.order).catch(() => undefined);
  if (now && now.basis.records !== basis.records) return "Another run has changed its resources since.";
  return now?.basis.definitions === basis.definitions ? undefined : "The definitions in its scope have changed since.";
}
