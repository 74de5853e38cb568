import type { Blocker, Place } from "../contract/index.ts";
import { type Listing, type Observation, Outage, silence } from "../plan/index.ts";

/** Each listing of these places that failed or has holes. A plan minds only those that hide something managed. */
export function unreadIn(places: Place[], observation: Observation): Blocker[] {
  const outagesIn = (listing: Listing<unknown> | Outage | undefined) =>
    listing instanceof Outage ? [listing] : [...(listing?.silent ?? [])].map(([name, why]) => silence(name, why));

  return places.flatMap((place) => {
    const streams = observation.read({ ask: "streams", place });
    const outages = outagesIn(streams);
    for (const [stream, { state }] of streams && !(streams instanceof Outage) ? streams.found : []) {
      if (state.consumer_count > 0) outages.push(...outagesIn(observation.read({ ask: "consumers", place, stream })));
    }
    const distinct = new Map(outages.map(({ code, detail }) => [detail, { code, detail, connection: place.profile }]));
    return [...distinct.values()];
  });
}
