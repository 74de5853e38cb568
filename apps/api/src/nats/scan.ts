import { type Int, originsOf, type Questions, type StreamInfo } from "@headgate/shared";
import { NatsFailure, unlessNats } from "./failure.ts";
import { getMessage, type StoredMessage } from "./read.ts";
import type { Session } from "./session.ts";

const MOST_READS = 10_000;
const MOST_BYTES = 32 * 1024 * 1024;
const AT_ONCE = 64;
const OLDEST = 4 * AT_ONCE;
const BYTES_AT_ONCE = 2 * 1024 * 1024;

const infoOf = (session: Session, stream: string) => session.request<StreamInfo>(`STREAM.INFO.${stream}`);

export function headerOf({ hdrs = "" }: StoredMessage, name: string): string | undefined {
  const lines = Buffer.from(hdrs, "base64").toString().split("\r\n");
  return lines
    .find((line) => line.startsWith(`${name}:`))
    ?.slice(name.length + 1)
    .trim();
}

/**
 * Shows `visit` the messages from `from` to `to`, either way round, until it gives true.
 * False if there were too many to get that far, or the login may not read them.
 */
export async function scan(
  session: Session,
  { config, state }: StreamInfo,
  [from, to]: [Int, Int],
  visit: (message: StoredMessage) => unknown,
): Promise<boolean> {
  const stream = String(config.name);
  const [end, step] = [BigInt(to), from <= to ? 1n : -1n];
  const isLeft = (seq: bigint) => (end - seq) * step >= 0n;
  const width = Math.max(1, Math.min(AT_ONCE, Math.floor((BYTES_AT_ONCE * state.messages) / (state.bytes || 1))));
  let [seq, reads, bytes] = [BigInt(from), 0, 0];
  try {
    while (isLeft(seq)) {
      if (reads >= MOST_READS || bytes >= MOST_BYTES) return false;
      const batch: Promise<StoredMessage | undefined>[] = [];
      for (; batch.length < width && isLeft(seq); seq += step) batch.push(getMessage(session, stream, { seq }));
      const found = (await Promise.all(batch)).filter((message) => message !== undefined);
      reads += batch.length;
      for (const message of found) {
        bytes += message.data?.length ?? 0;
        if (visit(message) === true) return true;
      }
      if (found.length > 0 || step < 0n || !isLeft(seq)) continue;
      const next = await getMessage(session, stream, { seq, next_by_subj: ">" });
      seq = next ? BigInt(next.seq) : end + 1n;
    }
    return true;
  } catch (error) {
    if (error instanceof NatsFailure && error.code === "permission") return false;
    throw error;
  }
}

/** As the server counts it against `max_bytes`. */
function storedSize({ subject, hdrs = "", data = "" }: StoredMessage, inMemory: boolean): number {
  const headers = Buffer.byteLength(hdrs, "base64");
  const overhead = inMemory ? 16 : headers > 0 ? 34 : 30;
  return overhead + Buffer.byteLength(subject) + headers + Buffer.byteLength(data, "base64");
}

/** Reads those that go. If they are too many, it reads those that stay, and whatever it has not seen counts as going. */
export async function countOverflow(
  session: Session,
  { stream, bytes, extra }: Questions["overflow"]["given"],
): Promise<Questions["overflow"]["answer"]> {
  const info = await infoOf(session, stream);
  const { state } = info;
  const inMemory = info.config.storage === "memory";
  const sizeOf = (message: StoredMessage) => storedSize(message, inMemory) + extra;
  let excess = state.bytes + extra * state.messages - Number(bytes);
  if (excess <= 0) return { messages: 0, exact: true };
  let going = 0;
  const readOldest = () =>
    scan(session, info, [state.first_seq, state.last_seq], (message) => {
      going++;
      excess -= sizeOf(message);
      return excess <= 0;
    });
  let [room, staying] = [Number(bytes), 0];
  const readNewest = () =>
    scan(session, info, [state.last_seq, state.first_seq], (message) => {
      room -= sizeOf(message);
      if (room >= 0) staying++;
      return room < 0;
    });
  for (const read of excess < room ? [readOldest, readNewest] : [readNewest, readOldest]) {
    if (await read()) return { messages: read === readOldest ? going : state.messages - staying, exact: true };
  }
  const smallest = storedSize({ subject: "x", seq: 0, time: "" }, inMemory);
  return { messages: Math.min(state.messages - staying, going + Math.ceil(excess / smallest)), exact: false };
}

/** False if each origin is a plain stream that has refused a TTL for as long as this one has copied it. */
async function mayCopyTtls(session: Session, copy: StreamInfo): Promise<boolean> {
  for (const { name, external } of originsOf(copy.config)) {
    const origin = external ? undefined : await infoOf(session, String(name)).catch(unlessNats);
    if (!origin || origin.config.allow_msg_ttl || originsOf(origin.config).length > 0) return true;
    if (Date.parse(origin.created) > Date.parse(copy.created)) return true;
  }
  return false;
}

/** Cache. Key: the session, with the last stream whose oldest messages lacked the header. A plan, its check and its snapshot each ask. */
const cleanBeginnings = new WeakMap<Session, string>();

export async function countCarrying(
  session: Session,
  question: Questions["carrying"]["given"],
): Promise<Questions["carrying"]["answer"]> {
  const { stream, header } = question;
  const info = await infoOf(session, stream);
  const ifOldest = question.ifOldest && !(await mayCopyTtls(session, info));
  const { created, state } = info;
  const beginning = `${stream} ${header} ${created} ${state.first_seq} ${state.first_ts}`;
  if (ifOldest && cleanBeginnings.get(session) === beginning) return { messages: 0 };
  let [carrying, without, bytes] = [0, 0, 0];
  const hasSeenEnough = () => ifOldest && carrying === 0 && (without >= OLDEST || bytes >= BYTES_AT_ONCE);
  const isWhole =
    info.state.messages === 0 ||
    (await scan(session, info, [info.state.first_seq, info.state.last_seq], (message) => {
      if (headerOf(message, header) === undefined) without++;
      else carrying++;
      bytes += message.data?.length ?? 0;
      return hasSeenEnough();
    }));
  if (hasSeenEnough()) cleanBeginnings.set(session, beginning);
  if (ifOldest && carrying === 0) return { messages: 0 };
  return { messages: isWhole ? carrying : Math.max(carrying, info.state.messages - without) };
}

const SERVERS_OWN = ["Nats-Marker-Reason", "Nats-Scheduler"];

/** Whether a message has come in after `seq`. A closed stream still writes its delete markers and scheduled messages. */
export async function hasPublishesAfter(session: Session, info: StreamInfo, seq: Int): Promise<boolean> {
  const { config, state } = info;
  if (state.last_seq === seq) return false;
  if (state.last_seq < seq || !(config.subject_delete_marker_ttl || config.allow_msg_schedules)) return true;
  let found = false;
  const isWhole = await scan(session, info, [BigInt(seq) + 1n, state.last_seq], (message) => {
    found = SERVERS_OWN.every((name) => headerOf(message, name) === undefined);
    return found;
  });
  return found || !isWhole;
}
