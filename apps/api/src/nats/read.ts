import {
  type ConsumerInfo,
  type Info,
  type Int,
  type Listing,
  type LocalName,
  parseJson,
  type Questions,
  type Server,
  type StreamInfo,
  type StreamState,
  versionBehind,
} from "@headgate/shared";
import { NatsFailure } from "./failure.ts";
import { REQUEST_TIMEOUT_MS, replyIn, type Session } from "./session.ts";

const NOT_FOUND = new Set([10059, 10014]);
export const NO_MESSAGE = 10037;
const MOST_SUBJECTS = 1_000_000;
const MOST_GAPS = 100_000;
const IF_ABLE_MS = REQUEST_TIMEOUT_MS / 4;

export const hasCode = (error: unknown, code: number) => error instanceof NatsFailure && error.natsCode === code;
export const isNotFound = (error: unknown) => error instanceof NatsFailure && NOT_FOUND.has(error.natsCode ?? 0);

/** null only if the server itself says "not found". */
export async function readInfo<T extends Info = StreamInfo | ConsumerInfo>(
  session: Session,
  { stream, consumer }: LocalName,
): Promise<T | null> {
  try {
    return await session.request<T>(
      consumer === undefined ? `STREAM.INFO.${stream}` : `CONSUMER.INFO.${stream}.${consumer}`,
    );
  } catch (error) {
    if (isNotFound(error)) return null;
    throw error;
  }
}

interface Page {
  total: number;
  limit: number;
  streams?: StreamInfo[] | null;
  consumers?: ConsumerInfo[] | null;
  missing?: string[];
  offline?: Record<string, string>;
}

async function readPages(session: Session, api: string): Promise<Page[]> {
  const first = await session.request<Page>(api);
  // A page may be short when servers are down, so the count of entries says nothing about the end.
  const further = first.limit > 0 ? Math.max(0, Math.ceil(first.total / first.limit) - 1) : 0;
  if (further === 0) return [first];
  const rest = Array.from({ length: further }, (_, index) =>
    session.request<Page>(api, { offset: (index + 1) * first.limit }),
  );
  return [first, ...(await Promise.all(rest))];
}

type Entries<T> = (page: Page) => [string, T][];

function listingOf<T>(pages: Page[], entries: Entries<T>): Listing<T> {
  const listing: Listing<T> = { found: new Map(), silent: new Map() };
  for (const page of pages) {
    for (const [name, info] of entries(page)) listing.found.set(name, info);
    for (const name of page.missing ?? []) listing.silent.set(name, "did not answer");
    for (const [name, reason] of Object.entries(page.offline ?? {})) listing.silent.set(name, `is offline (${reason})`);
  }
  return listing;
}

/** The listing that `pages` began. */
async function list<T>(session: Session, api: string, pages: Page[], entries: Entries<T>): Promise<Listing<T>> {
  const first = listingOf(pages, entries);
  if (!pages.some(({ missing }) => missing?.length)) return first;
  // What was between leaders, as right after a move or scaling, has one by the time that the cluster gives up on it.
  const again = await readPages(session, api).catch((error) => {
    if (error instanceof NatsFailure && !isNotFound(error)) return pages;
    throw error;
  });
  const second = listingOf(again, entries);
  for (const [name, info] of first.found) if (second.silent.delete(name)) second.found.set(name, info);
  return second;
}

export async function listStreams(session: Session): Promise<Questions["streams"]["answer"]> {
  const pages = await readPages(session, "STREAM.LIST");
  const listing = await list(session, "STREAM.LIST", pages, ({ streams }) =>
    (streams ?? []).map((info) => [String(info.config.name), info]),
  );
  // NATS 2.9 does not say when it answered.
  for (const info of listing.found.values()) info.ts ??= new Date().toISOString();
  const server = await describeServer(session, [...listing.found.values()]);
  const isWhole = !server.clustered && pages.length === 1 && pages[0]?.total === listing.found.size;
  return { ...listing, server, isWhole };
}

export async function describeServer(session: Session, streams: StreamInfo[]): Promise<Server> {
  const { version, name, cluster, domain } = session.server;
  // Through a domain or a prefix, the server that was dialled is not the one that stores the streams.
  const remote = session.apiPrefix !== "$JS.API" && session.apiPrefix !== `$JS.${domain}.API`;
  // A leaf node calls itself a cluster of its own name. Only a real one lists where each stream is.
  const clustered =
    streams.length > 0 ? streams.some((info) => "cluster" in info) : remote || (cluster ?? name) !== name;
  if (!remote) return { version, clustered };
  return { ...versionBehind(await session.request("INFO")), clustered };
}

export async function listConsumers(session: Session, stream: string): Promise<Listing<ConsumerInfo>> {
  const api = `CONSUMER.LIST.${stream}`;
  try {
    return await list(session, api, await readPages(session, api), ({ consumers }) =>
      (consumers ?? []).map((info) => [info.name, info]),
    );
  } catch (error) {
    if (isNotFound(error)) return { found: new Map(), silent: new Map() };
    throw error;
  }
}

/** For what a server need not answer, and a login need not be allowed to ask. */
function askIfAble<T>({ connection }: Session, subject: string): Promise<Partial<T>> {
  return connection
    .request(subject, undefined, { timeout: IF_ABLE_MS })
    .then((reply) => parseJson<T>(reply.string()) ?? {})
    .catch(() => ({}));
}

interface UserInfo {
  account?: string;
  account_name?: string;
  permissions?: { publish?: Rules };
}

export type Rules = Partial<Record<"allow" | "deny", string[] | null>>;

/** Undefined where the server does not tell: NATS 2.9, or a login that may not ask. */
export function readUserInfo(session: Session, timeoutMs = IF_ABLE_MS): Promise<UserInfo | undefined> {
  return new Promise((resolve) => {
    const giveUp = () => resolve(undefined);
    session.ask("$SYS.REQ.USER.INFO", undefined, timeoutMs, {
      reply(message) {
        const { server, data } = replyIn(message) as { server?: { id: string }; data?: UserInfo };
        // A leaf node answers too, about its own link, and may be first.
        if (server?.id !== session.server.id) return false;
        resolve(data);
        return true;
      },
      unheard: giveUp,
      expired: giveUp,
      failed: giveUp,
    });
  });
}

export async function readIdentity(session: Session): Promise<string | null> {
  const user = await readUserInfo(session);
  return user?.account ? `${session.server.id} ${session.apiPrefix} ${user.account}` : null;
}

export async function readExternal(session: Session, api: string, stream: string): Promise<StreamInfo | null> {
  const info = await askIfAble<StreamInfo>(session, `${api}.STREAM.INFO.${stream}`);
  return info.config && info.state ? (info as StreamInfo) : null;
}

type SubjectsPage = { total?: number; state: { subjects?: Record<string, number> } };

export async function countSubjects(
  session: Session,
  stream: string,
  filter = ">",
): Promise<Questions["subjects"]["answer"]> {
  const counts: [string, number][] = [];
  for (;;) {
    const query = { subjects_filter: filter, offset: counts.length };
    const page = await session.request<SubjectsPage>(`STREAM.INFO.${stream}`, query);
    const entries = Object.entries(page.state.subjects ?? {});
    for (const entry of entries) counts.push(entry);
    const complete = counts.length >= (page.total ?? 0);
    if (complete || entries.length === 0 || counts.length >= MOST_SUBJECTS) return { counts, complete };
  }
}

export interface StoredMessage {
  subject: string;
  seq: Int;
  time: string;
  hdrs?: string;
  data?: string;
}

export async function getMessage(session: Session, stream: string, query: object): Promise<StoredMessage | undefined> {
  try {
    return (await session.request<{ message: StoredMessage }>(`STREAM.MSG.GET.${stream}`, query)).message;
  } catch (error) {
    if (hasCode(error, NO_MESSAGE)) return undefined;
    throw error;
  }
}

/** Bisects by sequence, since counting with a consumer could itself change an interest stream. */
export async function countOlder(session: Session, stream: string, age: Int): Promise<Questions["older"]["answer"]> {
  const { state, ts } = await session.request<{ state: StreamState; ts?: string }>(`STREAM.INFO.${stream}`);
  const cutOff = (ts ? Date.parse(ts) : Date.now()) - Number(age) / 1e6;
  if (state.messages === 0 || Date.parse(state.first_ts) > cutOff) return { messages: 0, exact: true };
  if (Date.parse(state.last_ts) <= cutOff) return { messages: state.messages, exact: true };

  const first = BigInt(state.first_seq);
  let [low, high] = [first, BigInt(state.last_seq)];
  try {
    while (low < high) {
      const middle = (low + high) / 2n;
      const next = await getMessage(session, stream, { seq: middle, next_by_subj: ">" });
      if (next && Date.parse(next.time) <= cutOff) low = BigInt(next.seq) + 1n;
      else high = middle;
    }
  } catch (error) {
    if (error instanceof NatsFailure && error.code === "permission") return { messages: state.messages, exact: false };
    throw error;
  }
  return countBetween(session, stream, state, first, low);
}

/** The messages stored from the sequence `first` to just before `end`. With too many gaps to list, a bound. */
export async function countBetween(
  session: Session,
  stream: string,
  state: StreamInfo["state"],
  first: bigint,
  end: bigint,
) {
  const span = Math.max(0, Number(end - first));
  if (!state.num_deleted) return { messages: span, exact: true };
  if (state.num_deleted > MOST_GAPS) return { messages: Math.min(span, state.messages), exact: false };
  const detailed = await session.request<{ state: { deleted?: Int[] } }>(`STREAM.INFO.${stream}`, {
    deleted_details: true,
  });
  return {
    messages: span - (detailed.state.deleted ?? []).filter((seq) => seq >= first && seq < end).length,
    exact: true,
  };
}
