import { type Item, metadataOf, OWNER_KEY, type PlanInput } from "../../../plan/index.ts";
import { placeKey } from "../../../resolve/index.ts";
import { isClosedCopy } from "../intake.ts";

/**
 * A migration's restore first discards an unfinished copy, so the tenant's own does not take the name. Its runs take
 * turns, so none is still making that copy by then. Another tenant's run may be.
 */
export function overlookLeftover(item: Item, { owner, records }: PlanInput): void {
  const { occupant } = item;
  if (!occupant || !isClosedCopy(occupant.info.config)) return;
  const isManaged = [...records.values()].some(
    ({ definition: { place, stream } }) => stream === occupant.stream && placeKey(place) === placeKey(occupant.place),
  );
  if (!isManaged && metadataOf(occupant.info.config)[OWNER_KEY] === owner)
    Object.assign(item, { unfinished: occupant, occupant: undefined });
}
