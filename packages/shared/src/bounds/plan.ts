import type { Change } from "../contract/index.ts";
import { backingAddressOf } from "../kinds/index.ts";
import type { Pair } from "../plan/index.ts";
import type { Definition, Joiner } from "../resolve/index.ts";
import { append, canonicalJson, equal } from "../values/index.ts";
import { definitionsOf, describeOwned, type Holdings, isProtected, isStream, type Owns, ownerOf } from "./owners.ts";

const SOURCE_PATHS = ["sources", "sourceResources"];
const SCOPE_IT = "Give the plan a scope, or leave it to a login for all manifests.";

/** What a plan does beyond the caller's own documents, if anything. `pairs` are those that it covers. */
export function planOverreach(holdings: Holdings, pairs: Pair[], changes: Change[], owns: Owns): string | undefined {
  const covered = new Map(
    pairs.flatMap((pair) => [pair.address, backingAddressOf(pair.address)].map((at) => [at, pair])),
  );
  const streams = new Map<string, Definition[]>();
  for (const each of definitionsOf(holdings)) if (isStream(each)) append(streams, each.stream, each);

  for (const change of changes) {
    const { address, action, hazards } = change;
    const pair = covered.get(address);
    if (!pair) {
      const document = ownerOf(holdings.records, address);
      if (document && owns(document)) continue;
      return `This plan would change ${describeOwned({ address, document: document ?? "none of them" })}.`;
    }
    const sides = [pair.record?.definition, pair.definition].filter((side) => side !== undefined);
    const theirs = sides.find(({ document }) => !owns(document));
    const { leaving, joining } = changedSources(pair);
    const source = [...leaving, ...joining].find(({ document }) => !owns(document));
    if (theirs && !onlyAttaches(pair, change)) return `This plan would ${action} ${describeOwned(theirs)}. ${SCOPE_IT}`;
    if (source) return `This plan would change ${describeOwned(source)}. ${SCOPE_IT}`;
    if (theirs && isProtected(holdings, pair.address) && joining.length > 0)
      return `This plan would add a source to ${describeOwned(theirs)} and is protected.`;
    if (hazards.some(({ code }) => code === "takeover")) return `This plan would take ${address} from another owner.`;

    const holders = (stream: string) =>
      (streams.get(stream) ?? []).filter(({ place }) => sides.some((side) => side.place.profile === place.profile));
    for (const { code, stream } of hazards) {
      if (code !== "data-loss" || stream === undefined) continue;
      const other = holders(stream).find(({ document }) => !owns(document));
      if (other || holders(stream).length === 0)
        return `${address} would discard messages of ${other ? describeOwned(other) : `${stream}, which belongs to none of them`}.`;
    }
  }
  return undefined;
}

/** The `source` resources that join or leave. One that changes does both. */
function changedSources({ desired, record }: Pair) {
  const [before = [], after = []] = [record?.definition.joined, desired?.definition.joined];
  const notIn = (others: Joiner[]) => {
    const known = new Set(others.map((source) => canonicalJson(source)));
    return (source: Joiner) => !known.has(canonicalJson(source));
  };
  return { leaving: before.filter(notIn(after)), joining: after.filter(notIn(before)) };
}

/** It ships none of the owner's edits, and undoes none of their drift. */
function onlyAttaches({ definition, record }: Pair, { action, fields }: Change): boolean {
  return (
    action === "update" &&
    equal({ ...definition, joined: null }, { ...record?.definition, joined: null }) &&
    fields.every(({ path, drift }) => !drift && SOURCE_PATHS.includes(path))
  );
}
