// The archive of NATS 2.15: the stream's state, an entry for each consumer, one for each message, and an empty one.
import { type Config, type Int, parseJson, type StreamState, stringifyJson } from "@headgate/shared";
import type { StoredMessage } from "./read.ts";

const MAGIC = Buffer.from("NATSARC1");
const CONSUMERS = "consumers/";
const NOTHING = Buffer.alloc(0);

export interface ArchivedConsumer {
  name: string;
  config: Config;
  state: object;
}

/** All that comes before the messages. */
export interface Head {
  state: StreamState;
  consumers: ArchivedConsumer[];
}

interface Entry {
  name: string;
  body: Buffer;
  end: number;
}

/** Undefined while `bytes` end within it. */
export function readHead(bytes: Buffer): (Head & { end: number }) | undefined {
  let entry = entryAt(bytes, MAGIC.length);
  if (!entry) return undefined;
  const state = parseJson<StreamState>(entry.body.toString());
  const entries: Entry[] = [];
  while (entries.length < state.consumer_count) {
    entry = entryAt(bytes, entry.end);
    if (!entry) return undefined;
    entries.push(entry);
  }
  const consumers = entries.map(({ name, body }) => ({
    ...parseJson<ArchivedConsumer>(body.toString()),
    name: name.slice(CONSUMERS.length),
  }));
  return { state, consumers, end: entry.end };
}

export function bytesOfHead({ state, consumers }: Head): Buffer {
  const json = (name: string, value: object) => bytesOf(name, 0n, 0n, NOTHING, Buffer.from(stringifyJson(value)));
  return Buffer.concat([
    MAGIC,
    json("state.json", { ...state, consumer_count: consumers.length }),
    ...consumers.map(({ name, ...saved }) => json(CONSUMERS + name, saved)),
  ]);
}

export function bytesOfMessage({ subject, seq, time, hdrs = "", data = "" }: StoredMessage): Buffer {
  const fraction = /\.(\d+)/.exec(time)?.[1] ?? "";
  const nanoseconds = BigInt(Math.floor(Date.parse(time) / 1000)) * 1_000_000_000n + BigInt(fraction.padEnd(9, "0"));
  return bytesOf(subject, nanoseconds, BigInt(seq), Buffer.from(hdrs, "base64"), Buffer.from(data, "base64"));
}

/** Uses a sequence up. A restore skips a message that has expired, and every sequence before it that had none. */
export const bytesOfGap = (seq: Int) =>
  bytesOf("_headgate", 1n, BigInt(seq), Buffer.from("NATS/1.0\r\nNats-TTL: 1s\r\n\r\n"), NOTHING);

export const END_OF_ARCHIVE = bytesOf("", 0n, 0n, NOTHING, NOTHING);

/** Finds the sequence of an archive's last message, from its content in pieces of any size. */
export class LastSequence {
  seq = 0n;
  #unread: Buffer = NOTHING;
  #toSkip = MAGIC.length;

  add(content: Buffer): void {
    const bytes = this.#unread.length > 0 ? Buffer.concat([this.#unread, content]) : content;
    let at = this.#toSkip;
    for (let header = headerAt(bytes, at); header; header = headerAt(bytes, at)) {
      this.seq = header.seq || this.seq;
      at = header.end;
    }
    this.#unread = bytes.subarray(at);
    this.#toSkip = Math.max(0, at - bytes.length);
  }
}

function entryAt(bytes: Buffer, start: number): Entry | undefined {
  const header = headerAt(bytes, start);
  if (!header || header.end > bytes.length) return undefined;
  const { nameStart, nameEnd, end } = header;
  return { name: bytes.toString("utf8", nameStart, nameEnd), body: bytes.subarray(nameEnd, end), end };
}

/** An entry's header is five varints: the name's length, a time, a sequence, and the sizes of headers and body. */
function headerAt(bytes: Buffer, start: number) {
  const numbers: bigint[] = [];
  let at = start;
  for (let value = 0n, shift = 0n; numbers.length < 5; ) {
    const byte = bytes[at++];
    if (byte === undefined) return undefined;
    value |= BigInt(byte & 0x7f) << shift;
    shift += 7n;
    if (byte & 0x80) continue;
    numbers.push(value);
    [value, shift] = [0n, 0n];
  }
  const [nameBytes = 0n, , seq = 0n, headerBytes = 0n, bodyBytes = 0n] = numbers;
  const nameEnd = at + Number(nameBytes);
  return { seq, nameStart: at, nameEnd, end: nameEnd + Number(headerBytes + bodyBytes) };
}

function bytesOf(name: string, nanoseconds: bigint, seq: bigint, headers: Buffer, body: Buffer): Buffer {
  const named = Buffer.from(name);
  const lead: number[] = [];
  // The time is signed, which takes its lowest bit.
  for (let left of [BigInt(named.length), nanoseconds << 1n, seq, BigInt(headers.length), BigInt(body.length)]) {
    for (; left > 0x7fn; left >>= 7n) lead.push(Number(left & 0x7fn) | 0x80);
    lead.push(Number(left));
  }
  return Buffer.concat([Buffer.from(lead), named, headers, body]);
}
