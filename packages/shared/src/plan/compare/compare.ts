import { placeKey } from "../../resolve/index.ts";
import { deletes, type Item, isConsumer, type Pair, type PlanInput } from "../item.ts";
import type { Asking, Observation } from "../live.ts";
import { Accounts } from "./accounts.ts";
import { decide } from "./decide.ts";
import { type Location, locate } from "./locate.ts";

/** Holds each pair against the servers, and decides its action. Streams come before their consumers. */
export function* compare(pairs: Pair[], input: PlanInput, observation: Observation): Asking<Item[]> {
  const proven = new Set<string>();
  for (const { definition } of input.records.values()) proven.add(placeKey(definition.place));
  const places = new Set([...proven, ...pairs.map(({ definition }) => placeKey(definition.place))]);
  const accounts = new Accounts(observation, places.size > 1);
  const context = { input, observation, accounts, proven };

  // Listing first keeps the passes over all the pairs few.
  const wanted = new Map(
    pairs.filter(({ desired }) => desired).map(({ definition: { place } }) => [placeKey(place), place]),
  );
  yield* observation.settle(() => [...wanted.values()].map((place) => accounts.at(place)));
  const own = pairs.filter(({ guest }) => guest !== "parent");
  const locations = yield* observation.settle(() => own.map((pair) => locate(pair, context)));

  const items: Item[] = [];
  for (const [index, pair] of own.entries()) {
    if (!isConsumer(pair)) items.push(decide(pair, locations[index] ?? {}, undefined, context));
  }
  if (items.length === pairs.length) return items.filter(isPlanned);

  const streams = byServerName(items);
  const parentOf = (pair: Pair, location: Location): Item | undefined =>
    streams.get(pair.definition.stream)?.find((stream) => isParent(stream, pair, location));
  const guests = pairs.filter((pair) => pair.guest === "parent" && deletes(parentOf(pair, {})));
  const guestLocations = yield* observation.settle(() => guests.map((pair) => locate(pair, context)));
  const allLocations = [...locations, ...guestLocations];
  for (const [index, pair] of [...own, ...guests].entries()) {
    const location = allLocations[index] ?? {};
    if (isConsumer(pair)) items.push(decide(pair, location, parentOf(pair, location), context));
  }
  return items.filter(isPlanned);
}

/** A plan brings back nothing outside its scope that has gone missing. */
function isPlanned(item: Item): boolean {
  return !item.guest || item.found !== undefined || item.action === "unknown";
}

/** Streams by every name that they have or had on the server. */
function byServerName(streams: Item[]): Map<string, Item[]> {
  const byName = new Map<string, Item[]>();
  for (const stream of streams) {
    for (const name of new Set([stream.definition.stream, stream.found?.stream ?? stream.definition.stream])) {
      byName.set(name, [...(byName.get(name) ?? []), stream]);
    }
  }
  return byName;
}

function isParent(stream: Item, consumer: Pair, { account, own }: Location): boolean {
  const { place, stream: name } = consumer.definition;
  if (consumer.desired) {
    const here =
      placeKey(stream.definition.place) === placeKey(place) || (account !== undefined && stream.account === account);
    return here && stream.definition.stream === name;
  }
  const { found } = stream;
  return found?.stream === name && (found.account === own?.account || placeKey(found.place) === placeKey(place));
}
