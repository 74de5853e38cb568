import { placeKey } from "../../resolve/index.ts";
import { deletes, hasParent, type Item, type Pair, type PlanInput } from "../item.ts";
import { type Kinds, ofEveryKind } from "../kind.ts";
import { Accounts } from "../observe/accounts.ts";
import { type Location, locate } from "../observe/locate.ts";
import type { Asking, Observation } from "../observe/observation.ts";
import { decide } from "./decide.ts";

/** Holds each pair against the servers, and decides its action. Hosts come first, and then parents. */
export function* compare(
  all: Pair[],
  input: PlanInput,
  kinds: Kinds,
  observation: Observation,
): Asking<{ items: Item[]; accounts: Accounts }> {
  const proven = new Set<string>();
  for (const { definition } of input.records.values()) proven.add(placeKey(definition.place));
  const places = new Set([...proven, ...all.map(({ definition }) => placeKey(definition.place))]);
  const accounts = new Accounts(observation, places.size > 1);
  const context = { input, kinds, observation, accounts, proven };

  const isHost = ({ definition }: Pair) => kinds[definition.kind].host !== undefined;
  const [hosting, pairs] = [all.filter(isHost), all.filter((pair) => !isHost(pair))];
  const found = hosting.length > 0 ? yield* observation.settle(() => hosting.map((pair) => locate(pair, context))) : [];
  const hosts = hosting.map((pair, index) => decide(pair, found[index] ?? {}, undefined, context));
  for (const host of hosts) kinds[host.definition.kind].host?.(host, observation);

  // Listing first keeps the passes over all the pairs few.
  const wanted = new Map(
    pairs
      .filter(({ desired, definition }) => desired && !kinds[definition.kind].serverOf)
      .map(({ definition: { place } }) => [placeKey(place), place]),
  );
  yield* observation.settle(() => [...wanted.values()].map((place) => accounts.at(place)));
  const own = pairs.filter(({ pulledIn }) => pulledIn !== "parent");
  const locations = yield* observation.settle(() => own.map((pair) => locate(pair, context)));

  const items: Item[] = [];
  for (const [index, pair] of own.entries()) {
    if (!hasParent(pair)) items.push(decide(pair, locations[index] ?? {}, undefined, context));
  }
  for (const decideTogether of ofEveryKind(kinds, (kind) => kind.decideTogether))
    yield* decideTogether(items, input, observation);
  const result = () => ({ items: [...hosts, ...items].filter(isPlanned), accounts });
  if (items.length === pairs.length) return result();

  const streams = byServerName(items);
  const parentOf = (pair: Pair, location: Location): Item | undefined =>
    streams.get(pair.definition.stream)?.find((stream) => isParent(stream, pair, location));
  const followers = pairs.filter((pair) => pair.pulledIn === "parent" && deletes(parentOf(pair, {})));
  const followerLocations = yield* observation.settle(() => followers.map((pair) => locate(pair, context)));
  const allLocations = [...locations, ...followerLocations];
  for (const [index, pair] of [...own, ...followers].entries()) {
    const location = allLocations[index] ?? {};
    if (hasParent(pair)) items.push(decide(pair, location, parentOf(pair, location), context));
  }
  return result();
}

/** A plan brings back nothing outside its scope that has gone missing. */
function isPlanned(item: Item): boolean {
  return !item.pulledIn || (item.found ?? item.unfinished) !== undefined || item.action === "unknown";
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

function isParent(stream: Item, child: Pair, { account, own }: Location): boolean {
  const { place, stream: name } = child.definition;
  if (child.desired) {
    const here =
      placeKey(stream.definition.place) === placeKey(place) || (account !== undefined && stream.account === account);
    return here && stream.definition.stream === name;
  }
  const { found } = stream;
  return found?.stream === name && (found.account === own?.account || placeKey(found.place) === placeKey(place));
}
