import type { Place } from "../contract/index.ts";
import { accountInfoOf, type ConsumerInfo, type Holdings, isClosedCopy, isUsersConsumer } from "../kinds/planning.ts";
import { type Asking, type Listing, Observation, Outage, type StreamInfo } from "../plan/index.ts";
import type { Directory } from "./directory.ts";
import { type Facts, pathOf, type StoredFacts, type WatchedStream } from "./facts.ts";

/** Looks at how a tenant's servers run. It asks what a plan does, and for the other consumers and the limits. */
export function* inspect(directory: Directory, at: number): Asking<LiveFacts> {
  const observation = new Observation();
  // Each round asks all that it can, and the facts are put together once nothing is left to ask.
  const listed = yield* observation.settle(() => directory.places.map((place) => ask(place, directory, observation)));
  const facts: LiveFacts = {
    at,
    streams: [],
    accounts: [],
    unread: [],
    answered: 0,
    clients: new Map(),
    alertsAt: directory.alertsAt,
  };
  // Two places may lead to one account.
  const seen = listed.length > 1 ? new Set<string>() : undefined;
  for (const answers of listed) if (answers) addPlace(facts, answers, directory, seen);
  return facts;
}

/** Adds what Headgate has stored, and asks who uses the credentials among that. */
export function* withStored(live: LiveFacts, stored: StoredFacts, directory: Directory): Asking<Facts> {
  const facts = { ...live, ...stored };
  const observation = new Observation();
  const profiles = [...new Set(stored.credentials.map(({ profile }) => profile))];
  if (profiles.length === 0) return facts;
  const clients = yield* observation.settle(() =>
    profiles.map((profile) => observation.read({ ask: "connections", place: { profile } })),
  );
  for (const [index, profile] of profiles.entries()) {
    const answer = clients[index];
    if (answer instanceof Outage) {
      const path = pathOf({ profile }, ".clients");
      facts.unread.push({ ...directory.connection({ profile }), path, why: "part", detail: answer.detail });
    } else if (answer) facts.clients.set(profile, answer);
  }
  return facts;
}

type LiveFacts = Omit<Facts, keyof StoredFacts>;
type Answers = NonNullable<ReturnType<typeof ask>>;

function ask(place: Place, directory: Directory, observation: Observation) {
  if (!directory.hasJetStream(place)) return undefined;
  const managed = directory.accounts.get(place.profile)?.readBack;
  const most = Number(managed?.["limits.conn"] ?? -1);
  const clients = most > 0 ? observation.read({ ask: "connections", place: { profile: place.profile } }) : undefined;
  let streams: Listing<StreamInfo> | Outage | undefined = observation.read({ ask: "streams", place });
  let account = observation.read({ ask: "account", place });
  let holdings: Holdings | undefined;
  // An account whose connections are used up refuses Headgate too, and the operator can still look.
  if (managed && streams instanceof Outage && streams.code === "unauthorized") {
    const answer = observation.read({ ask: "holdings", place: { profile: place.profile } });
    if (answer && !(answer instanceof Outage) && answer.complete)
      [holdings, streams, account] = [answer, answer.streams, accountInfoOf(managed)];
  }
  const consumers = new Map<string, Listing<ConsumerInfo> | Outage | undefined>(holdings?.consumers);
  for (const [stream, { state }] of holdings || !streams || streams instanceof Outage ? [] : streams.found)
    if (state.consumer_count > 0) consumers.set(stream, observation.read({ ask: "consumers", place, stream }));
  return streams && { place, streams, account, consumers, clients, most };
}

function addPlace(facts: LiveFacts, answers: Answers, directory: Directory, seen?: Set<string>): void {
  const { place, streams, account, clients, most } = answers;
  if (streams instanceof Outage) {
    if (!(streams.notYet && directory.isAwaited(place)))
      facts.unread.push({ ...directory.connection(place), why: "server", detail: streams.detail });
    return;
  }
  facts.answered++;
  const known = seen?.size;
  for (const [name, info] of streams.found) {
    if (seen?.has(`${name} ${info.created}`)) continue;
    seen?.add(`${name} ${info.created}`);
    const watched = directory.stream(place, name, info);
    if (isClosedCopy(info.config)) facts.unread.push({ ...watched, why: "busy", detail: "" });
    else
      addStream(facts, Object.assign(watched, { place, info, consumers: [] }), answers.consumers.get(name), directory);
  }
  for (const [name, detail] of streams.silent)
    facts.unread.push({ ...directory.stream(place, name), why: "silent", detail });

  if (streams.found.size > 0 && seen && seen.size === known) return;
  const watched = directory.account(place);
  const outage = [account, clients].find((answer) => answer instanceof Outage);
  if (outage) {
    facts.unread.push({ ...directory.connection(place), path: watched.path, why: "part", detail: outage.detail });
  }
  if (!account || account instanceof Outage) return;
  const connections = Array.isArray(clients) ? { open: clients.length, most } : undefined;
  facts.accounts.push({ ...watched, info: account, streams: [...streams.found.values()], connections });
}

function addStream(
  facts: LiveFacts,
  stream: WatchedStream,
  listing: Listing<ConsumerInfo> | Outage | undefined,
  directory: Directory,
): void {
  facts.streams.push(stream);
  if (listing instanceof Outage) {
    const { address, path, alerts } = stream;
    facts.unread.push({
      address,
      path,
      alerts,
      why: "part",
      detail: `Its consumers cannot be listed. ${listing.detail}`,
    });
    return;
  }
  for (const [name, info] of listing?.found ?? [])
    if (isUsersConsumer(info.config))
      stream.consumers.push(Object.assign(directory.consumer(stream, name, info), { info }));
  for (const [name, detail] of listing?.silent ?? [])
    facts.unread.push({ ...directory.consumer(stream, name), why: "silent", detail });
}
