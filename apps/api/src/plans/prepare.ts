import { hash } from "node:crypto";
import {
  type Documents,
  isPastStepLimit,
  type PlanInput,
  type Selection,
  select,
  stringifyJson,
} from "@headgate/shared";
import { asSource } from "../documents/revisions/index.ts";
import { invalid } from "../http/index.ts";
import { inPieces, thenPause } from "../platform/index.ts";
import { resolvedInPieces, type Services, type TenantState } from "../state/index.ts";
import { draftsBlueprints, limitReplaced, withDraft } from "./draft.ts";
import { APPLY_SAVED, type Purpose, rulesOf } from "./purposes/index.ts";
import { type Preconditions, preconditionsOf } from "./staleness/preconditions.ts";

/** Everything about a plan that needs no server. */
export interface PreparedPlan {
  /** As it is saved, but for the profiles that the plan drafts. */
  state: TenantState;
  /** With the draft. */
  documents: Documents;
  input: PlanInput;
  selection: Selection;
  /** Worked out when first asked for, since a plan that is not stored needs none. */
  preconditions(): Promise<Preconditions>;
}

/** Cache. Key: the state, the purpose and the snapshot store's fault. Drift checks reuse `saved`, and a run `other`. */
const recent = new WeakMap<TenantState, Partial<Record<"saved" | "other", { key: string; prepared: PreparedPlan }>>>();

const SAVED = stringifyJson(APPLY_SAVED);

/** Throws 422 for a draft with faults, and past a limit. */
export async function prepare(services: Services, state: TenantState, purpose: Purpose): Promise<PreparedPlan> {
  const storeFault = services.snapshots.fault;
  const text = purpose === APPLY_SAVED ? SAVED : await thenPause(() => stringifyJson(purpose));
  const [slot, key] =
    text === SAVED ? (["saved", `${storeFault}`] as const) : (["other", hash("sha256", text) + storeFault] as const);
  const known = recent.get(state)?.[slot];
  if (known?.key === key) return known.prepared;

  const rules = rulesOf(purpose);
  await limitReplaced(services.platform.db, state.id, rules.draft);
  const { shared } = services.states;
  const documents = await withDraft(await shared.over(state.documents, rules.revisions), rules.draft, async (name) => {
    const found = await shared.saved(`blueprint/${name}`);
    return found && asSource(found);
  });
  const input = {
    ...rules.input,
    resolved: await resolvedInPieces(documents),
    records: state.records,
    owner: state.owner,
    policies: state.policies,
    savedTenant: state.documents.tenant,
    keeping: { ...rules.input?.keeping, storeFault },
  };
  const selection = await (rules.select?.(input, services, state) ?? thenPause(() => select(input)));
  const costly = selection.errors.find(({ detail }) => isPastStepLimit(detail));
  if (costly) throw invalid([{ document: costly.document, pointer: costly.pointer ?? "", detail: costly.detail }]);
  const drafted = await rules.profiles?.(services, state);
  let seen: Promise<Preconditions> | undefined;
  const preconditions = () =>
    (seen ??= inPieces(preconditionsOf(state, rules, selection, [...(drafted?.keys() ?? [])])));
  const dialled = drafted?.size ? { ...state, profiles: new Map([...state.profiles, ...drafted]) } : state;
  const prepared = { state: dialled, documents, input, selection, preconditions };
  // Not cached if it read a saved document that the tenant does not follow, since the key does not cover that.
  const hasLeftSaved = Object.keys(rules.revisions ?? {}).some((document) => state.pinned.includes(document));
  if (!hasLeftSaved && !draftsBlueprints(rules.draft))
    recent.set(state, { ...recent.get(state), [slot]: { key, prepared } });
  return prepared;
}
