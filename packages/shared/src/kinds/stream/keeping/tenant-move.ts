// While a tenant has `migrateFrom`, what leaves that connection takes its messages along.
import type { Analysis, Item, PlanInput } from "../../../plan/index.ts";
import { describePlace } from "../../../resolve/index.ts";
import { listSome } from "../../../values/index.ts";
import { isStream, originsOf } from "../behaviour.ts";

function leavesWithTenant({ action, found, definition }: Item, { resolved }: PlanInput): boolean {
  const { migrateFrom } = resolved.documents.tenant;
  return action === "replace" && found?.place.profile === migrateFrom && definition.place.profile !== migrateFrom;
}

/** A copy of another stream cannot be migrated. It is made again, and fills from its origin. */
export const migratesWithTenant = (item: Item, input: PlanInput) =>
  leavesWithTenant(item, input) && originsOf(item.found?.config ?? {}).length === 0;

/** Names the streams that a tenant's move leaves on the old server, since Headgate does not manage them. */
export function warnOfStreamsLeft({ written, input, findings }: Analysis): void {
  const first = written.find((item) => isStream(item) && leavesWithTenant(item, input));
  if (!first?.found) return;
  const { account, place } = first.found;
  const here = [...input.records.values()].filter(({ definition }) => definition.place.profile === place.profile);
  const managed = new Set(here.map(({ definition }) => definition.stream));
  const left = [...account.streams.keys()].filter((name) => !managed.has(name));
  if (left.length === 0) return;
  const detail = `Headgate does not manage ${listSome(left)} on ${describePlace(place)}, and moves only what it manages. To take a stream along, import it first.`;
  findings.warn(first, "not-moved", detail);
}
