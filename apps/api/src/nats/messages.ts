import { isUtf8 } from "node:buffer";
import { compareText, type StoredMessage as ShownMessage, type StreamInfo, subjectCovers } from "@headgate/shared";
import { countSubjects, getMessage, type StoredMessage } from "./read.ts";
import type { Session } from "./session.ts";

// These only read: they create no consumer.

const BODY_BYTES = 4096;
/** A page that takes longer, in a search, among wide gaps or many deleted keys, is given as far as it has got. */
const PAGE_MS = 5000;

export interface Contents {
  items: ShownMessage[];
  /** Where the next page goes on from, if there may be more. */
  next?: string;
  /** The bucket has more keys than can be listed. */
  partial?: true;
}

export interface Paging {
  limit: number;
  order: "newest" | "oldest";
  /** The first sequence to look at. */
  start?: string;
  subject?: string;
  search?: string;
  /** What its stream backs, if anything. */
  bucket?: keyof typeof BUCKETS;
}

export async function pageOfMessages(session: Session, stream: string, paging: Paging): Promise<Contents> {
  const { limit, order, start, subject = ">", search, bucket } = paging;
  const { state } = await session.request<StreamInfo>(`STREAM.INFO.${stream}`);
  const [first, last] = [BigInt(state.first_seq), BigInt(state.last_seq)];
  const deadline = Date.now() + PAGE_MS;
  const items: ShownMessage[] = [];
  let seq = start === undefined ? (order === "oldest" ? first : last) : BigInt(start);
  while (state.messages > 0) {
    const message = await (order === "oldest"
      ? getMessage(session, stream, { seq, next_by_subj: subject })
      : lastBetween(session, stream, subject, first, (seq < last ? seq : last) + 1n));
    if (!message) break;
    if (items.length === limit) return { items, next: String(message.seq) };
    if (!search || contains(message, search)) items.push({ ...shownMessage(message), key: keyOf(message, bucket) });
    seq = BigInt(message.seq) + (order === "oldest" ? 1n : -1n);
    if (Date.now() > deadline) return { items, next: String(seq) };
  }
  return { items };
}

const decoded = (base64 = "") => Buffer.from(base64, "base64").toString();
const contains = ({ subject, hdrs, data }: StoredMessage, search: string) =>
  [subject, decoded(hdrs), decoded(data)].some((text) => text.toLowerCase().includes(search.toLowerCase()));

function keyOf({ subject }: StoredMessage, bucket: Paging["bucket"]): string | undefined {
  const { subjects, nameIn } = (bucket && BUCKETS[bucket]) ?? {};
  return subjects && subjectCovers(subjects, subject) ? nameIn?.(subject) : undefined;
}

/** NATS can only look forward from a sequence, so this strides back until it finds a message, and then bisects. */
async function lastBetween(session: Session, stream: string, subject: string, low: bigint, high: bigint) {
  let last: StoredMessage | undefined;
  for (let stride = 1n; low < high; stride *= 2n) {
    const seq = last || high - stride < low ? (low + high) / 2n : high - stride;
    const next = await getMessage(session, stream, { seq, next_by_subj: subject });
    if (next && BigInt(next.seq) < high) [last, low] = [next, BigInt(next.seq) + 1n];
    else high = seq;
  }
  return last;
}

const BUCKETS = {
  kv: {
    subjects: ">",
    nameIn: (subject: string) => subject.split(".").slice(2).join("."),
    read: (message: ShownMessage) =>
      /^(KV-Operation: *(DEL|PURGE)|Nats-Marker-Reason:)/m.test(message.headers) ? undefined : message,
  },
  "object-store": {
    subjects: "$O.*.M.>",
    nameIn: (subject: string) => objectName(Buffer.from(subject.split(".")[3] ?? "", "base64url")),
    read(message: ShownMessage, { data = "" }: StoredMessage) {
      const { deleted, size } = objectInfo(data);
      return deleted ? undefined : { ...message, size: Number.isSafeInteger(size) ? Number(size) : message.size };
    },
  },
};

/** A bucket's keys or objects by name, from after the name `from`. Deleted ones are left out. */
export async function pageOfKeys(
  session: Session,
  stream: string,
  kind: keyof typeof BUCKETS,
  { limit, from, search = "" }: { limit: number; from?: string; search?: string },
): Promise<Contents> {
  const { subjects, nameIn, read } = BUCKETS[kind];
  const { counts, complete } = await countSubjects(session, stream, subjects);
  const wanted = search.toLowerCase();
  const names = counts
    .map(([subject]) => ({ subject, key: nameIn(subject) }))
    .filter(({ key }) => (from === undefined || compareText(key, from) > 0) && key.toLowerCase().includes(wanted))
    .sort((a, b) => compareText(a.key, b.key));

  const partial = complete ? undefined : true;
  const deadline = Date.now() + PAGE_MS;
  const items: ShownMessage[] = [];
  // One too many shows that there is another page.
  for (let start = 0; start < names.length; start += limit + 1) {
    const batch = names.slice(start, start + limit + 1);
    const found = await Promise.all(
      batch.map(async ({ subject, key }) => {
        const message = await getMessage(session, stream, { last_by_subj: subject });
        return message && read({ ...shownMessage(message), key }, message);
      }),
    );
    items.push(...found.filter((message) => message !== undefined));
    if (items.length > limit) return { items: items.slice(0, limit), next: items[limit - 1]?.key, partial };
    if (Date.now() > deadline && batch.at(-1) !== names.at(-1)) return { items, next: batch.at(-1)?.key, partial };
  }
  return { items, partial };
}

/** Anyone can publish on an object's subject, so it need not hold JSON. */
function objectInfo(data: string): { deleted?: unknown; size?: unknown } {
  try {
    return JSON.parse(Buffer.from(data, "base64").toString()) ?? {};
  } catch {
    return {};
  }
}

/** The JavaScript client puts a name in the subject as Latin-1, and the others as UTF-8. */
const objectName = (bytes: Buffer) => bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");

export function shownMessage(
  { seq, subject, time, hdrs, data = "" }: StoredMessage,
  { whole = false } = {},
): ShownMessage {
  const body = Buffer.from(data, "base64");
  const most = whole ? undefined : BODY_BYTES;
  const shown = body.subarray(0, most);
  return {
    sequence: String(seq),
    subject,
    time,
    size: body.length,
    headers: decoded(hdrs)
      .replace(/^NATS\/1\.0.*\r\n/, "")
      .trim()
      .slice(0, most),
    body: shown.toString(),
    data: shown.toString("base64"),
    truncated: shown.length < body.length,
  };
}
