import { isUtf8 } from "node:buffer";
import type { Kind, StoredMessage as ShownMessage, StreamInfo } from "@headgate/shared";
import { countSubjects, getMessage, type StoredMessage } from "./read.ts";
import type { Session } from "./session.ts";

const BODY_BYTES = 4096;
/** How far back to look through a stream's gaps, for each message wanted. */
const GAP_ALLOWANCE = 10;

/** A stream's latest messages, or a bucket's keys with their values. Reads only: it creates no consumer. */
export async function latestMessages(
  session: Session,
  stream: string,
  kind: Kind,
  limit: number,
): Promise<ShownMessage[]> {
  const messages =
    kind === "kv" || kind === "object-store"
      ? await lastOfEach(session, stream, kind, limit)
      : await lastOf(session, stream, limit);
  return messages.map((message) => show(message, kind));
}

async function lastOf(session: Session, stream: string, limit: number): Promise<StoredMessage[]> {
  const { state } = await session.request<StreamInfo>(`STREAM.INFO.${stream}`);
  const found: StoredMessage[] = [];
  let seq = BigInt(state.last_seq);
  for (let round = 0; round < GAP_ALLOWANCE && found.length < Math.min(limit, state.messages); round++) {
    const wanted: bigint[] = [];
    while (wanted.length < limit && seq > 0n && seq >= state.first_seq) wanted.push(seq--);
    const read = await Promise.all(wanted.map((each) => getMessage(session, stream, { seq: each })));
    found.push(...read.filter((message) => message !== undefined));
  }
  return found.slice(0, limit);
}

async function lastOfEach(session: Session, stream: string, kind: Kind, limit: number): Promise<StoredMessage[]> {
  const { counts } = await countSubjects(session, stream, kind === "kv" ? ">" : "$O.*.M.>", limit);
  const subjects = counts.map(([subject]) => subject).sort();
  const read = await Promise.all(
    subjects.slice(0, limit).map((subject) => getMessage(session, stream, { last_by_subj: subject })),
  );
  return read.filter((message) => message !== undefined);
}

/** The JavaScript client puts a name in the subject as Latin-1, and the others as UTF-8. */
const objectName = (bytes: Buffer) => bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");

function show({ seq, subject, time, hdrs = "", data = "" }: StoredMessage, kind: Kind): ShownMessage {
  const body = Buffer.from(data, "base64");
  const tokens = subject.split(".");
  const keys = {
    kv: () => tokens.slice(2).join("."),
    "object-store": () => objectName(Buffer.from(tokens[3] ?? "", "base64url")),
  };
  return {
    sequence: String(seq),
    subject,
    key: kind === "kv" || kind === "object-store" ? keys[kind]() : undefined,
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
