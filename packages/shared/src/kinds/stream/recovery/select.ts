import { asLastApplied, hasParent, type Pair, type PlanInput, type Selection, select } from "../../../plan/index.ts";
import { type Definition, placeKey } from "../../../resolve/index.ts";
import { pickKeys } from "../../../values/index.ts";

/** The new servers may be fewer than the lost ones, and have other tags. */
const AS_DEFINED = ["num_replicas", "placement"];

/**
 * Selects what is managed, as it was last applied, so that no edit which was waiting ships unreviewed.
 * Only where each resource is comes from today's documents.
 */
export function selectRecovery(input: PlanInput): Selection {
  const resolved = { ...input.resolved, errors: [], unresolved: new Set<string>() };
  const { pairs, everything, warnings } = select({ ...input, resolved, mode: "destroy" });
  const today = new Map(everything.map(({ record, desired }) => [record?.definition.address, desired]));
  const streamKey = ({ stream, place }: Definition) => `${stream} ${placeKey(place)}`;
  const places = new Map(
    everything.flatMap(({ record, desired, ...pair }) =>
      record && desired && !hasParent(pair) ? [[streamKey(record.definition), desired.definition.place]] : [],
    ),
  );

  const recovered = pairs.flatMap(({ record, pulledIn }): Pair[] => {
    if (!record || pulledIn === "joined") return [];
    const applied = record.definition;
    const defined = today.get(applied.address);
    const place = defined?.definition.place ?? places.get(streamKey(applied)) ?? applied.place;
    const named = {
      ...pickKeys(applied.named, (key) => !defined || !AS_DEFINED.includes(key)),
      ...pickKeys(defined?.definition.named ?? {}, (key) => AS_DEFINED.includes(key)),
    };
    const definition = { ...applied, place, named };
    const kept = asLastApplied(resolved, definition);
    const isProtected = kept.protection.protected || defined?.protection.protected === true;
    return [
      {
        address: applied.address,
        definition,
        desired: { ...kept, protection: { ...kept.protection, protected: isProtected, lasting: record.protected } },
        record: { ...record, definition: { ...applied, place } },
        leaves: placeKey(place) === placeKey(applied.place) ? undefined : applied.place,
        // With this, the record of what is left alone stays as it is too.
        paths: new Set(),
      },
    ];
  });
  return {
    pairs: recovered,
    everything,
    errors: [],
    warnings: warnings.filter(({ code }) => code === "only-unmatched"),
  };
}
