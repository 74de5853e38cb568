import { movedFrom } from "../plan/compare/pair.ts";
import { asLastApplied, dependentConsumers, type Selection, select } from "../plan/compare/selection.ts";
import type { Pair, PlanInput } from "../plan/item.ts";
import type { ManagedRecord } from "../plan/record.ts";
import type { Definition, Desired, JoinedSource, Resolved } from "../resolve/index.ts";
import { compareText, equal, own } from "../values/index.ts";

const isSame = (a: Desired | undefined, b: Desired | undefined) =>
  equal(a?.definition, b?.definition) && a?.protection.lasting === b?.protection.lasting;

/**
 * Selects only what differs between `before` and the input's documents, laid over what was last applied.
 * Edits that were already waiting go on waiting, and drift stays as it is. `drafted` are the changed documents.
 */
export function selectDelta(before: Resolved, input: PlanInput, drafted: readonly string[]): Selection {
  const whole = select(input);
  const pairs = whole.pairs.flatMap((pair): Pair[] => {
    const { desired, record } = pair;
    const was = before.desired.get(movedFrom(pair) ?? pair.address);
    if (isSame(was, desired) || (movedFrom(pair) && before.desired.has(pair.address))) return [];
    if (!was || !desired) return [pair];
    // It was waiting to be created anyway, and only its own document's draft is a reason to do so now.
    if (!record) return drafted.includes(pair.definition.document) ? [pair] : [];
    return [withDelta(pair, was, desired, record)];
  });
  return { ...whole, pairs: [...pairs, ...consumersOf(pairs, whole.everything, input.resolved)] };
}

const at = (source: object, key: string) => own(source as Record<string, unknown>, key);

function changedKeys(before: object, after: object): string[] {
  return Object.keys({ ...before, ...after }).filter((key) => !equal(at(before, key), at(after, key)));
}

/** `applied`, with the keys that differ between `before` and `after` taken from `after`. */
function merge<T extends object>(applied: T, before: T, after: T): T {
  const keys = changedKeys(before, after);
  const entries = [
    ...Object.entries(applied).filter(([key]) => !keys.includes(key)),
    ...keys.map((key) => [key, at(after, key)] as const),
  ];
  const kept = entries.filter(([, value]) => value !== undefined).sort(([a], [b]) => compareText(a, b));
  return Object.fromEntries(kept) as T;
}

function withDelta(pair: Pair, was: Desired, desired: Desired, record: ManagedRecord): Pair {
  const [applied, before, after] = [record.definition, was.definition, desired.definition];
  const paths = new Set(changedKeys(before.named, after.named));
  for (const key of changedKeys(before.labels, after.labels)) paths.add(`labels.${key}`);
  if (!equal(before.joined, after.joined)) paths.add("sources");
  if (equal(applied, before) && record.protected === was.protection.lasting) return { paths, ...pair };

  const byAddress = ({ joined = [] }: Definition): Record<string, JoinedSource> =>
    Object.fromEntries(joined.map((source) => [source.address, source]));
  const joined = Object.values(merge(byAddress(applied), byAddress(before), byAddress(after)));
  const definition: Definition = {
    ...merge(applied, before, after),
    address: after.address,
    named: merge(applied.named, before.named, after.named),
    labels: merge(applied.labels, before.labels, after.labels),
    joined: joined.length > 0 ? joined : undefined,
  };
  // A waiting edit neither lifts protection nor is recorded, but one that adds protection already counts.
  const protection =
    was.protection.lasting === desired.protection.lasting && desired.protection.by !== "override"
      ? {
          ...desired.protection,
          protected: desired.protection.protected || record.protected,
          lasting: record.protected,
        }
      : desired.protection;
  return { ...pair, definition, desired: { ...desired, definition, protection }, paths };
}

/** Managed consumers that have to follow if one of these streams is replaced. */
function consumersOf(chosen: Pair[], everything: Pair[], resolved: Resolved): Pair[] {
  const addresses = new Set(chosen.map(({ address }) => address));
  return dependentConsumers(
    resolved,
    chosen,
    everything.filter(({ address, definition }) => definition.kind === "consumer" && !addresses.has(address)),
  );
}

/** Selects just these fields of these addresses, as they were last applied. */
export function selectRepair(input: PlanInput, repair: Readonly<Record<string, string[]>>): Selection {
  const { everything } = select(input);
  const pairs = Object.entries(repair).flatMap(([address, paths]): Pair[] => {
    const record = input.records.get(address);
    if (!record) return [];
    const kept = asLastApplied(input.resolved, record.definition);
    const guarded = kept.protection.protected || input.resolved.desired.get(address)?.protection.protected === true;
    const desired = { ...kept, protection: { ...kept.protection, protected: guarded, lasting: record.protected } };
    return [{ address, definition: record.definition, desired, record, guest: "drift", paths: new Set(paths) }];
  });
  return { pairs: [...pairs, ...consumersOf(pairs, everything, input.resolved)], everything, errors: [], warnings: [] };
}
