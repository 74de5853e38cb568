import type { Dependent } from "../contract/index.ts";
import { isStreamInfo } from "../kinds/planning.ts";
import { placeKey } from "../resolve/index.ts";
import { append } from "../values/index.ts";
import type { Surveyed } from "./resources.ts";

interface Reader {
  surveyed: Surveyed;
  as: Dependent["as"];
}

/** Whatever gets its messages from a stream or bucket, directly or through copies. */
export function dependentsOf(origin: Surveyed, all: Surveyed[]): Dependent[] {
  // A bucket and its backing stream are one thing to their readers.
  const buckets = new Map(all.map(({ resource }) => [resource.address, resource.kind === "stream" && resource.parent]));
  const whole = (address: string) => buckets.get(address) || address;
  const located = new Set(all.map(({ resource }) => `${resource.address} ${placeKey(resource.connection)}`));

  const readers = new Map<string, Reader[]>();
  for (const surveyed of all) {
    const { kind, parent, copies } = surveyed.resource;
    if (kind === "consumer" && parent) append(readers, whole(parent), { surveyed, as: "consumer" });
    for (const { as, from, external } of copies) if (!external) append(readers, from, { surveyed, as });
  }

  const dependents: Dependent[] = [];
  const followed = new Set<string>();
  function follow(read: Surveyed): void {
    const of = whole(read.resource.address);
    if (followed.has(of)) return;
    followed.add(of);
    const direct = (readers.get(of) ?? []).filter(({ surveyed: { resource } }) => {
      // Unmanaged streams on two connections can share an address.
      const place = placeKey(resource.connection);
      return place === placeKey(read.resource.connection) || !located.has(`${of} ${place}`);
    });
    const consumersFirst = direct.toSorted((a, b) => Number(b.as === "consumer") - Number(a.as === "consumer"));
    for (const { surveyed, as } of consumersFirst) {
      const { address, state, live } = surveyed.resource;
      const backlog = as === "consumer" ? live?.backlog : lagOf(surveyed, read);
      dependents.push({ address, as, of, state, backlog: backlog ?? null });
      if (as !== "consumer") follow(surveyed);
    }
  }
  follow(origin);
  return dependents;
}

function lagOf({ live }: Surveyed, origin: Surveyed): number | undefined {
  if (!live || !isStreamInfo(live.info)) return undefined;
  const { mirror, sources } = live.info;
  const links = (mirror ? [mirror] : (sources ?? [])).filter(
    ({ name, external }) => name === origin.live?.stream && !external,
  );
  // A copy that has never heard from its origin reports no lag, however much it lacks.
  if (links.length === 0 || links.some(({ active = -1 }) => active < 0)) return undefined;
  return links.reduce((sum, { lag = 0 }) => sum + Number(lag), 0);
}
