// An account's listings from the servers' monitoring: one request on the operator's connection, and no login.
import {
  type Answer,
  append,
  type ConsumerInfo,
  type Info,
  type Listing,
  type Question,
  type StreamInfo,
} from "@headgate/shared";
import { unlessNats } from "../failure.ts";
import type { Servers } from "../observer.ts";
import type { Session } from "../session.ts";
import { askForStreams } from "./monitoring.ts";
import { type Census, censusOf, serverOf } from "./system.ts";

/** What one server has of a stream or a consumer. */
interface Copy<T> {
  server: string;
  info: T;
}

/** Undefined unless every place is an account under an operator, and all its servers have answered. */
export async function monitoredListings(servers: Servers, listings: Question[]): Promise<Answer[] | undefined> {
  const accounts = new Map<string, ReturnType<typeof readAccount>>();
  const answer = async (question: Question): Promise<Answer | undefined> => {
    const { place } = question;
    if (place.servers) return undefined;
    const line = servers.accountAt(place);
    const reading =
      accounts.get(place.profile) ??
      line.system((session) => readAccount(session, line.key, line.profile.settings.domain));
    accounts.set(place.profile, reading);
    const account = await reading;
    return question.ask === "consumers" ? account?.consumers.get(question.stream) : account?.streams;
  };
  const answers = await Promise.all(listings.map(answer)).catch(unlessNats);
  return answers?.every((each) => each !== undefined) ? answers : undefined;
}

async function readAccount(session: Session, key: string, domain: string | undefined) {
  const census = await censusOf(session);
  if (census.absent > 0) return undefined;
  const { details, isWhole, answering } = await askForStreams(session, key, domain);
  if (!isWhole || !haveCaughtUp(census, answering)) return undefined;
  const [streams, consumers] = [
    new Map<string, Copy<StreamInfo>[]>(),
    new Map<string, Map<string, Copy<ConsumerInfo>[]>>(),
  ];
  for (const { server, name, info, consumers: own } of details) {
    append(streams, name, { server, info });
    const copies = consumers.get(name) ?? new Map();
    consumers.set(name, copies);
    for (const consumer of own) append(copies, consumer.name, { server, info: consumer });
  }
  return {
    streams: { ...listingOf(streams), server: serverOf(session, census) },
    consumers: new Map([...consumers].map(([stream, copies]) => [stream, listingOf(copies)])),
  };
}

/** A server that is just back still lists what was deleted meanwhile. A restart gives it another id than the census has. */
function haveCaughtUp({ servers }: Census, ids: string[]): boolean {
  const asked = servers.filter(({ server_id: id = "" }) => ids.includes(id));
  if (asked.length < ids.length) return false;
  const members = asked.filter(({ jetstream }) => jetstream?.meta);
  if (members.length === 0) return true;
  const leader = members.find(({ server_name: name, jetstream }) => jetstream?.meta?.leader === name);
  return (
    members.every(({ jetstream }) => jetstream?.meta?.leader === leader?.server_name) &&
    leader?.jetstream?.meta?.replicas?.every(({ current }) => current) === true
  );
}

/**
 * A replica may not have the latest edit yet, so only the leader's word counts. A server that is just back calls itself
 * the leader of all that it has on disk, so every copy must name the same one.
 */
function listingOf<T extends Info>(copiesByName: Map<string, Copy<T>[]>): Listing<T> {
  const listing: Listing<T> = { found: new Map(), silent: new Map() };
  for (const [name, copies] of copiesByName) {
    const leading = copies.find(({ server, info }) => !info.cluster || info.cluster.leader === server);
    const isAgreed = copies.every(({ info }) => info.cluster?.leader === leading?.info.cluster?.leader);
    if (leading && isAgreed) listing.found.set(name, leading.info);
    else listing.silent.set(name, "has no leader");
  }
  return listing;
}
