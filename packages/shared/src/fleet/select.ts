import {
  asLastApplied,
  dependents,
  type ManagedRecord,
  movedFrom,
  type Pair,
  type PlanInput,
  type Selection,
  select,
} from "../plan/index.ts";
import type { Definition, Desired, Joiner, Resolved } from "../resolve/index.ts";
import { compareText, equal, own } from "../values/index.ts";

const isSame = (a: Desired | undefined, b: Desired | undefined) =>
  equal(a?.definition, b?.definition) && a?.protection.lasting === b?.protection.lasting;

/**
 * Selects only what a draft changes, laid over what was last applied: edits that were waiting go on waiting, and drift
 * stays. `earlierVersions` are what the draft is compared with: first what the tenant follows, then any version that a
 * failed run may have left on the servers. `drafted` names the draft's documents.
 */
export function selectDrafted(
  earlierVersions: readonly Resolved[],
  input: PlanInput,
  drafted: readonly string[],
): Selection {
  const whole = select(input);
  // A tenant that a draft does not reach has no part in its plan, not even with an error.
  if (earlierVersions.every((before) => before === input.resolved))
    return { ...whole, pairs: [], errors: [], warnings: [] };
  const pairs = whole.pairs.flatMap((pair): Pair[] => {
    const { desired, record } = pair;
    const from = movedFrom(pair);
    const earlier = earlierVersions.map((before) => before.desired.get(from ?? pair.address));
    if (earlier.every((was) => isSame(was, desired))) return [];
    if (from && earlierVersions.every((before) => before.desired.has(pair.address))) return [];
    const defined = earlier.filter((was) => was !== undefined);
    if (!desired || !earlier[0] || (!record && defined.length < earlier.length)) return [pair];
    // It was waiting to be created anyway, and only its own document's draft is a reason to do so now.
    if (!record) return drafted.includes(pair.definition.document) ? [pair] : [];
    return [withEdits(pair, defined, desired, record)];
  });
  return { ...whole, pairs: [...pairs, ...dependentsAmong(pairs, whole.everything, input.resolved)] };
}

const at = (source: object, key: string) => own(source as Record<string, unknown>, key);

function changedKeys(earlierVersions: object[], after: object): string[] {
  const keys = [...new Set([after, ...earlierVersions].flatMap(Object.keys))];
  return keys.filter((key) => earlierVersions.some((before) => !equal(at(before, key), at(after, key))));
}

/** `applied`, with the keys that differ between any of `earlierVersions` and `after` taken from `after`. */
function merge<T extends object>(applied: T, earlierVersions: T[], after: T): T {
  const keys = changedKeys(earlierVersions, after);
  const entries = [
    ...Object.entries(applied).filter(([key]) => !keys.includes(key)),
    ...keys.map((key) => [key, at(after, key)] as const),
  ];
  const kept = entries.filter(([, value]) => value !== undefined).sort(([a], [b]) => compareText(a, b));
  return Object.fromEntries(kept) as T;
}

function withEdits(pair: Pair, earlier: Desired[], desired: Desired, record: ManagedRecord): Pair {
  const [applied, after] = [record.definition, desired.definition];
  const earlierVersions = earlier.map(({ definition }) => definition);
  const named = earlierVersions.map((before) => before.named);
  const labels = earlierVersions.map((before) => before.labels);
  const paths = new Set(changedKeys(named, after.named));
  for (const key of changedKeys(labels, after.labels)) paths.add(`labels.${key}`);
  if (earlierVersions.some((before) => !equal(before.joined, after.joined))) paths.add("sources");
  const isApplied = (was: Desired) => equal(applied, was.definition) && record.protected === was.protection.lasting;
  if (earlier.some(isApplied)) return { paths, ...pair };

  const byAddress = ({ joined = [] }: Definition): Record<string, Joiner> =>
    Object.fromEntries(joined.map((source) => [source.address, source]));
  const joined = Object.values(merge(byAddress(applied), earlierVersions.map(byAddress), byAddress(after)));
  const definition: Definition = {
    ...merge(applied, earlierVersions, after),
    address: after.address,
    named: merge(applied.named, named, after.named),
    labels: merge(applied.labels, labels, after.labels),
    joined: joined.length > 0 ? joined : undefined,
  };
  // A waiting edit neither lifts protection nor is recorded, but one that adds protection already counts.
  const protection =
    earlier.every((was) => was.protection.lasting === desired.protection.lasting) &&
    desired.protection.by !== "override"
      ? {
          ...desired.protection,
          protected: desired.protection.protected || record.protected,
          lasting: record.protected,
        }
      : desired.protection;
  return { ...pair, definition, desired: { ...desired, definition, protection }, paths };
}

/** What has to follow if one of these is replaced. */
function dependentsAmong(chosen: Pair[], everything: Pair[], resolved: Resolved): Pair[] {
  const addresses = new Set(chosen.map(({ address }) => address));
  const others = everything.filter(({ address }) => !addresses.has(address));
  return dependents(resolved, chosen, others);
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
    return [{ address, definition: record.definition, desired, record, pulledIn: "drift", paths: new Set(paths) }];
  });
  return {
    pairs: [...pairs, ...dependentsAmong(pairs, everything, input.resolved)],
    everything,
    errors: [],
    warnings: [],
  };
}
