// An account's listings from the servers' monitoring: one request on the operator's connection, and no login.
import type { Answer, ConsumerInfo, Info, Listing, Question, StreamInfo } from "@headgate/shared";
import { unlessNats } from "../failure.ts";
import type { Servers } from "../observer.ts";
import type { Session } from "../session.ts";
import { askForStreams } from "./monitoring.ts";
import { censusOf, serverOf } from "./system.ts";

const nothing = <T>(): Listing<T> => ({ found: new Map(), silent: new Map() });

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
  const { details, isWhole } = await askForStreams(session, key, domain);
  const [streams, consumers] = [nothing<StreamInfo>(), new Map<string, Listing<ConsumerInfo>>()];
  for (const { server, name, info, consumers: own } of details) {
    note(streams, name, info, server);
    const listing = consumers.get(name) ?? nothing();
    consumers.set(name, listing);
    for (const consumer of own) note(listing, consumer.name, consumer, server);
  }
  return isWhole ? { streams: { ...streams, server: serverOf(session, census) }, consumers } : undefined;
}

/** A replica may not have the latest edit yet, so only the leader's word counts. */
function note<T extends Info>({ found, silent }: Listing<T>, name: string, info: T, server: string): void {
  if (!info.cluster || info.cluster.leader === server) found.set(name, info);
  if (found.has(name)) silent.delete(name);
  else silent.set(name, "has no leader");
}
