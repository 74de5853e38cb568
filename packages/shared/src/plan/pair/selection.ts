import type { Blocker, Warning } from "../../contract/index.ts";
import { backingAddressOf, parentAddressesOf } from "../../kinds/index.ts";
import {
  type Definition,
  type Desired,
  type Joiner,
  keptProtection,
  placeKey,
  type Resolved,
} from "../../resolve/index.ts";
import { compareText, matchesGlob, quote } from "../../values/index.ts";
import { hasParent, type Pair, type PlanInput } from "../item.ts";
import { doubtAboutRemoval } from "./doubt.ts";
import { movedFrom, pairUp } from "./pair.ts";

export interface Selection {
  /** What the plan covers. */
  pairs: Pair[];
  /** Everything that the tenant defines or manages. */
  everything: Pair[];
  errors: Blocker[];
  warnings: Warning[];
}

/** Narrows a tenant to what `scope`, `only` and `mode` ask for. */
export function select(input: PlanInput): Selection {
  const { resolved, scope, only, mode = "apply" } = input;
  const everything = pairUp(resolved, input.records);
  const manifests = scope && new Set(scope.map((name) => `manifest/${name}`));
  const inScope = (document = "") => !manifests || manifests.has(document);
  const errors = resolved.errors.filter(
    ({ document }) => inScope(document) || document === "settings" || document === "tenant",
  );
  const broken = new Set(resolved.errors.map(({ document }) => document));

  const unused = new Set(only);
  const matches = (address: string | undefined) => {
    const globs = address === undefined ? [] : (only ?? []).filter((glob) => matchesGlob(glob, address));
    for (const glob of globs) unused.delete(glob);
    return globs.length > 0;
  };
  const isNamed = (pair: Pair) => {
    if (!only) return true;
    const addresses = [
      pair.address,
      movedFrom(pair),
      backingAddressOf(pair.address),
      ...parentAddressesOf(pair.address),
    ];
    return addresses.filter(matches).length > 0;
  };

  const pairs: Pair[] = [];
  const outsiders: Pair[] = [];
  const stranded: Blocker[] = [];
  for (const pair of everything) {
    const named = isNamed(pair);
    // What an error hides must never read as "no longer defined".
    const hidden = !pair.desired && (errors.length > 0 || resolved.unresolved.has(pair.address));
    const shipped = ({ address, document }: Joiner) =>
      inScope(document) && !broken.has(document) && (matches(address) || named) && mode !== "forget";
    if (hidden) continue;
    if (named && inScope(pair.definition.document)) {
      const doubt = mode === "apply" && !pair.desired && doubtAboutRemoval(resolved, pair.definition);
      if (doubt) stranded.push(doubt);
      else pairs.push(mode === "apply" ? withJoined(pair, pair.desired, shipped) : undefine(pair));
    } else if (
      pair.record &&
      [...(pair.definition.joined ?? []), ...(pair.record.definition.joined ?? [])].some(shipped)
    ) {
      const joined = mode === "apply" ? pair.desired?.definition.joined : [];
      const kept = asLastApplied(resolved, pair.record.definition);
      const desired = { ...kept, definition: { ...kept.definition, joined } };
      pairs.push({
        ...withJoined({ ...pair, address: kept.definition.address }, desired, shipped),
        pulledIn: "joined",
      });
    } else {
      outsiders.push(pair);
      if (mode === "apply")
        stranded.push(...(pair.definition.joined ?? []).filter(shipped).map((joiner) => withoutParent(joiner, pair)));
    }
  }

  const warnings = resolved.warnings.filter(({ document }) => inScope(document));
  for (const glob of unused) {
    warnings.push({
      code: "only-unmatched",
      detail: `only: ${quote(glob)} matches no address. Addresses look like stream/ORDERS.`,
    });
  }
  const chosen = pairs.filter(({ desired, record }) => desired || record);
  return {
    pairs: [...chosen, ...dependents(resolved, chosen, outsiders)],
    everything,
    errors: [...errors, ...stranded],
    warnings,
  };
}

function withoutParent({ address, document }: Joiner, stream: Pair): Blocker {
  const detail = `${address} joins ${stream.address}, from ${stream.definition.document}, which has not been applied yet. Apply that first, or include it.`;
  return { code: "invalid", address, document, detail };
}

/** `destroy` and `forget` treat what they cover as no longer defined. */
function undefine({ address, definition, record }: Pair): Pair {
  return record
    ? { address: record.definition.address, definition: record.definition, record }
    : { address, definition };
}

/** Takes the resources that join it from the documents where this plan ships them, and from the record elsewhere. */
function withJoined(pair: Pair, wanted: Desired | undefined, shipped: (joiner: Joiner) => boolean): Pair {
  const [now, before] = [wanted?.definition.joined, pair.record?.definition.joined];
  if (!wanted || (!now && !before)) return pair;
  const joined = new Map((before ?? []).filter((joiner) => !shipped(joiner)).map((joiner) => [joiner.address, joiner]));
  for (const joiner of now ?? []) {
    // One that moved to a document outside the scope stays as it was.
    const kept = shipped(joiner) ? joiner : before?.find(({ address }) => address === joiner.address);
    if (kept) joined.set(joiner.address, kept);
  }
  const sorted = [...joined.values()].sort((a, b) => compareText(a.address, b.address));
  const definition = { ...wanted.definition, joined: sorted.length > 0 ? sorted : undefined };
  return { ...pair, definition, desired: { ...wanted, definition } };
}

export function asLastApplied(resolved: Resolved, definition: Definition): Desired {
  const effective = Object.fromEntries(
    Object.entries(definition.labels).map(([key, value]) => [key, { value, origin: "resource" as const }]),
  );
  return {
    definition,
    adopt: false,
    protection: keptProtection(resolved, definition),
    labelling: { own: {}, effective, layers: [] },
  };
}

/** What is managed outside the selection, and goes down with a parent inside it. */
export function dependents(resolved: Resolved, chosen: Pair[], outsiders: Pair[]): Pair[] {
  if (outsiders.length === 0) return [];
  const key = ({ place, stream }: Definition) => `${stream} ${placeKey(place)}`;
  const streams = new Map(
    chosen.flatMap((pair) => (pair.record && !hasParent(pair) ? [[key(pair.record.definition), pair]] : [])),
  );
  return outsiders.flatMap((pair): Pair[] => {
    const { record } = pair;
    const parent = record && hasParent(pair) && streams.get(key(record.definition));
    if (!record || !parent) return [];
    const { place, stream } = parent.definition;
    const desired = asLastApplied(resolved, { ...record.definition, place, stream });
    return [
      { address: record.definition.address, definition: desired.definition, desired, record, pulledIn: "parent" },
    ];
  });
}

/** Keeps the pairs at `addresses`, and what may have to follow them. */
export function narrow(selection: Selection, addresses: ReadonlySet<string>): Selection {
  return {
    ...selection,
    pairs: selection.pairs.filter(({ address, pulledIn }) => addresses.has(address) || pulledIn === "parent"),
  };
}
