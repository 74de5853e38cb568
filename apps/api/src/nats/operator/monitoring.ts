// What the servers' monitoring says of an account, to someone who cannot log in to it.
import {
  type ClientConnection,
  type ConsumerInfo,
  type Holdings,
  type Int,
  type Listing,
  type Room,
  type StreamInfo,
  toInt,
} from "@headgate/shared";
import { NatsFailure } from "../failure.ts";
import type { Session } from "../session.ts";
import { claimsIn } from "./jwt.ts";
import { briefly, censusOf, monitor, noServerOf } from "./system.ts";

/** A server would list only 1,024. */
const ALL = 1_000_000;

type Limits = { bearer_token?: boolean; subs?: number };

interface Connz {
  connections?: { authorized_user?: string; issuer_key?: string; subscriptions?: number; jwt?: string }[] | null;
}

export async function listConnections(session: Session, account: string): Promise<ClientConnection[]> {
  const { replies, isWhole } = await monitor<Connz>(session, `$SYS.REQ.ACCOUNT.${account}.CONNZ`, {
    auth: true,
    limit: ALL,
  });
  if (!isWhole) throw new NatsFailure("timeout", "Not every server has listed its connections. Try again.");
  return replies.flatMap(({ data, server }) =>
    (data?.connections ?? []).map(({ authorized_user: user = "", issuer_key: issuer = "", subscriptions = 0, jwt }) => {
      // Newer servers leave a bearer token out.
      const { bearer_token: bearer = !jwt, subs } = (jwt && claimsIn<{ nats?: Limits }>(jwt).nats) || {};
      return { user, issuer, server: server.id, subscriptions, subs, bearer };
    }),
  );
}

type StreamDetail = StreamInfo & { name: string; consumer_detail?: ConsumerInfo[] | null };

/** What each server holds of an account. */
export async function askForStreams(session: Session, account: string, domain: string | undefined) {
  const options = { streams: true, consumer: true, config: true };
  const subject = `$SYS.REQ.ACCOUNT.${account}.JSZ`;
  // A server that holds nothing of the account answers with an error.
  const { replies, isWhole } = await monitor<{ stream_detail?: StreamDetail[] }>(session, subject, options, domain);
  const own = replies.filter(({ server }) => !domain || server.domain === domain);
  if (domain && own.length === 0) throw new NatsFailure("no-jetstream", noServerOf(domain));
  const details = own.flatMap(({ data, server }) =>
    (data?.stream_detail ?? []).map((info) => ({
      server: server.name,
      name: info.name,
      info,
      consumers: info.consumer_detail ?? [],
    })),
  );
  return { details, isWhole, answering: own.map(({ server }) => server.id) };
}

export async function listHoldings(session: Session, account: string, domain: string | undefined): Promise<Holdings> {
  const { details, isWhole } = await askForStreams(session, account, domain);
  const streams: Listing<StreamInfo> = { found: new Map(), silent: new Map() };
  const consumers = new Map<string, Listing<ConsumerInfo>>();
  for (const {
    name,
    info: { name: _, consumer_detail: __, ...info },
    consumers: own,
  } of details) {
    if (!((streams.found.get(name)?.state.last_seq ?? -1) >= info.state.last_seq))
      streams.found.set(name, { ...info, created: info.created ?? "" });
    const listing = consumers.get(name) ?? { found: new Map(), silent: new Map() };
    consumers.set(name, listing);
    for (const consumer of own) listing.found.set(consumer.name, consumer);
  }
  return { streams, consumers, complete: isWhole && (await censusOf(session)).absent === 0 };
}

type Reserved = { reserved_storage?: Int; reserved_memory?: Int };

const UNKNOWN = { total: 2n ** 63n, free: 2n ** 63n };

/** A single server refuses to promise more than it has, to all its accounts together. A cluster has no such check. */
export const measureRoom = briefly(async (session): Promise<Room> => {
  const { servers, absent } = await censusOf(session);
  const [first] = servers;
  const isSingle = servers.length === 1 && !first?.jetstream?.meta;
  const promised = isSingle
    ? (
        await monitor<Reserved & { account_details?: Reserved[] }>(session, "$SYS.REQ.SERVER.PING.JSZ", {
          accounts: true,
          limit: ALL,
        })
      ).replies[0]?.data
    : undefined;
  const roomOf = (capacity: "max_storage" | "max_memory", reserved: keyof Reserved) => {
    const total = servers.reduce((sum, { jetstream }) => sum + BigInt(jetstream?.config?.[capacity] ?? 0), 0n);
    // No limit reads as the largest 64-bit number.
    const limits = (promised?.account_details ?? [])
      .map((each) => BigInt(each[reserved] ?? 0))
      .filter((each) => each <= total);
    const [toAccounts, toStreams] = [limits.reduce((sum, each) => sum + each, 0n), BigInt(promised?.[reserved] ?? 0)];
    const free = total - (toAccounts > toStreams ? toAccounts : toStreams);
    return absent > 0 ? UNKNOWN : { total: toInt(total), free: toInt(free > 0n ? free : 0n) };
  };
  return {
    disk_storage: roomOf("max_storage", "reserved_storage"),
    mem_storage: roomOf("max_memory", "reserved_memory"),
  };
});

/** The subjects of the account's imports that work. */
export async function workingImports(session: Session, account: string): Promise<string[]> {
  type Info = { imports?: { subject: string; local_subject?: string; invalid?: boolean }[] };
  const { replies } = await monitor<Info>(session, `$SYS.REQ.ACCOUNT.${account}.INFO`, {});
  const imports = replies.flatMap(({ data }) => data?.imports ?? []).filter(({ invalid }) => !invalid);
  return imports.flatMap(({ subject, local_subject: local }) => [subject, local ?? subject]);
}
