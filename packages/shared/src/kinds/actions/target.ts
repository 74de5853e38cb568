import type { Place } from "../../contract/index.ts";
import { type Asking, type Info, metadataOf, OWNER_KEY, type Pair } from "../../plan/index.ts";
import { describePlace, isNamesake, type LocalName, placeKey } from "../../resolve/index.ts";
import { listSome, nearest, quote } from "../../values/index.ts";
import { backingAddressOf, parentAddressesOf, parseAddress, streamNameOf } from "../address.ts";
import { type Acting, type AnyAction, Refused, type Target } from "./acting.ts";

const isAt = (address: string) => (pair: Pair) =>
  pair.address === address || backingAddressOf(pair.address) === address;
/** Where it is today, whatever an edit that waits may say. */
const applied = ({ record, definition }: Pair) => record?.definition ?? definition;

/** The tenant's resources that an action's address leads to: its own, and its stream. */
export const pairsBehind = (everything: Pair[], address: string) =>
  [address, ...parentAddressesOf(address)].flatMap((each) => everything.find(isAt(each)) ?? []);

/** Finds what an action names, managed or not. */
export function* findTarget(acting: Acting, { address, connection }: AnyAction): Asking<Target> {
  const { everything, input } = acting;
  const parts = parseAddress(address);
  if (!parts) throw new Refused("invalid", `${quote(address)} is not an address.`);
  const [known] = pairsBehind(everything, address);
  const isElsewhere = known && connection !== undefined && applied(known).place.profile !== connection;
  const home = known && !isElsewhere ? applied(known) : undefined;
  const name: LocalName = {
    stream: home?.stream ?? parts.stream ?? streamNameOf(parts.kind, parts.name),
    consumer: parts.kind === "consumer" ? (home?.consumer ?? parts.name) : undefined,
  };
  const profiles = connection === undefined ? (input.actions?.profiles ?? []) : [connection];
  const places = home ? [home.place] : profiles.map((profile) => ({ profile }));
  const found = yield* theOnly(acting, address, name, places);

  const { place } = found.name;
  const managerOf = (local: LocalName, info: Info) =>
    everything.find(
      (pair) =>
        isNamesake(applied(pair), local) &&
        (placeKey(applied(pair).place) === placeKey(place) ||
          pair.record?.created === info.created ||
          metadataOf(info.config)[OWNER_KEY] === input.owner),
    );
  const streamPair = managerOf({ stream: name.stream }, found.stream);
  const pair = found.consumer ? managerOf(name, found.consumer) : streamPair;
  // Its protection and its owner go by that address.
  if (pair && !isAt(address)(pair)) throw new Refused("invalid", `That is ${pair.address}. Use its address.`);
  return { ...found, address, pair, streamPair };
}

type Found = Omit<Target, "address">;

function* theOnly(acting: Acting, address: string, name: LocalName, places: Place[]): Asking<Found> {
  const { observation } = acting;
  yield* observation.settle(() => places.map((place) => observation.read({ ask: "streams", place })));
  const found = new Map<string, Found>();
  const others: string[] = [];
  let outage: Refused | undefined;
  for (const place of places) {
    try {
      const there = yield* lookUp(acting, place, name, others);
      // Two profiles may lead to one account.
      if (there && !found.has(there.stream.created)) found.set(there.stream.created, there);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      outage ??= error;
    }
  }
  const [first, second] = found.values();
  if (second) {
    const where = listSome([...found.values()].map(({ name }) => describePlace(name.place)));
    throw new Refused("invalid", `There is a ${address} on ${where}. Say which, with connection.`);
  }
  if (first) return first;
  const similar = nearest(name.consumer ?? name.stream, others);
  const where = listSome(places.map(describePlace)) || "any connection";
  throw (
    outage ??
    new Refused("invalid", `There is no ${address} on ${where}.${similar ? ` Did you mean ${quote(similar)}?` : ""}`)
  );
}

/** Adds the names that are there instead to `others`. */
function* lookUp(
  acting: Acting,
  place: Place,
  { stream, consumer }: LocalName,
  others: string[],
): Asking<Found | null> {
  const { server, found: streams } = yield* acting.ask({ ask: "streams", place });
  // The consumer is read first, so that it is never ahead of its stream.
  const own = consumer === undefined ? undefined : yield* acting.ask({ ask: "consumer", place, stream, consumer });
  const info = yield* acting.ask({ ask: "stream", place, stream });
  if (info && own !== null)
    return { name: { place, stream, consumer }, server, streams, stream: info as Target["stream"], consumer: own };
  const neighbours = info ? (yield* acting.ask({ ask: "consumers", place, stream })).found : streams;
  if (info || consumer === undefined) others.push(...neighbours.keys());
  return null;
}
