import { isUtf8 } from "node:buffer";
import { compareText, type StoredMessage as ShownMessage, type StreamInfo } from "@headgate/shared";
import { countSubjects, getMessage, type StoredMessage } from "./read.ts";
import type { Session } from "./session.ts";

// These only read: they create no consumer.

const BODY_BYTES = 4096;
/** A page that takes longer, among wide gaps or many deleted keys, is given as far as it has got. */
const PAGE_MS = 5000;

export interface Contents {
  items: ShownMessage[];
  /** Where the next page goes on from, if there may be more. */
  next?: string;
  /** The bucket has more keys than can be listed. */
  partial?: true;
}

/** A stream's messages, newest first, from below the sequence `from`. */
export async function pageOfMessages(
  session: Session,
  stream: string,
  limit: number,
  from?: string,
): Promise<Contents> {
  const { state } = await session.request<StreamInfo>(`STREAM.INFO.${stream}`);
  const [first, end] = [BigInt(state.first_seq), BigInt(state.last_seq) + 1n];
  const deadline = Date.now() + PAGE_MS;
  const items: ShownMessage[] = [];
  let before = from && BigInt(from) < end ? BigInt(from) : end;
  while (state.messages > 0) {
    const message = await lastBetween(session, stream, first, before);
    if (!message) break;
    if (items.length === limit || (items.length > 0 && Date.now() > deadline)) return { items, next: String(before) };
    items.push(show(message));
    before = BigInt(message.seq);
  }
  return { items };
}

/** NATS can only look forward from a sequence, so this strides back until it finds a message, and then bisects. */
async function lastBetween(session: Session, stream: string, low: bigint, high: bigint) {
  let last: StoredMessage | undefined;
  for (let stride = 1n; low < high; stride *= 2n) {
    const seq = last || high - stride < low ? (low + high) / 2n : high - stride;
    const next = await getMessage(session, stream, { seq, next_by_subj: ">" });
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
        return message && read({ ...show(message), key }, message);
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

function show({ seq, subject, time, hdrs = "", data = "" }: StoredMessage): ShownMessage {
  const body = Buffer.from(data, "base64");
  return {
    sequence: String(seq),
    subject,
    time,
    size: body.length,
    headers: Buffer.from(hdrs, "base64")
      .toString()
      .replace(/^NATS\/1\.0.*\r\n/, "")
      .trim()
      .slice(0, BODY_BYTES),
    body: body.toString("utf8", 0, BODY_BYTES),
    truncated: body.length > BODY_BYTES,
  };
}
