// A restored push consumer delivers at once, to whoever listens. So a copy leaves it out of the archive, not deletes it later.
import { pipeline } from "node:stream/promises";
import { type Archive, parseJson, stringifyJson } from "@headgate/shared";
import { extract, pack } from "tar-stream";
import { decode, encode } from "./s2.ts";

type Bytes = AsyncIterable<Uint8Array>;

export function withOnlyConsumers(snapshot: Bytes, archive: Archive, names: string[]): Bytes {
  return encode((archive === "files" ? filterTar : filterList)(decode(snapshot), new Set(names)));
}

function filterTar(content: Bytes, kept: Set<string>): Bytes {
  const [reading, writing] = [extract(), pack()];
  reading.on("entry", (header, file, next) => {
    const consumer = /^obs\/([^/]+)\//.exec(header.name)?.[1];
    if (consumer === undefined || kept.has(consumer)) file.pipe(writing.entry(header, next));
    else file.on("end", next).resume();
  });
  pipeline(content, reading).then(
    () => writing.finalize(),
    (error) => writing.destroy(error),
  );
  return writing as Bytes;
}

const MAGIC_BYTES = "NATSARC1".length;

interface Entry {
  name: string;
  /** The numbers of its header, up to the size of its body. */
  lead: Buffer;
  body: Buffer;
  end: number;
}

/** The archive of NATS 2.15 begins with the stream's state, which counts the consumers, and then has an entry for each. */
async function* filterList(content: Bytes, kept: Set<string>): AsyncGenerator<Uint8Array> {
  let head: Buffer | undefined = Buffer.alloc(0);
  for await (const bytes of content) {
    if (!head) {
      yield bytes;
      continue;
    }
    head = Buffer.concat([head, bytes]);
    const first = entryAt(head, MAGIC_BYTES);
    if (!first) continue;
    const state = parseJson<{ consumer_count: number }>(first.body.toString());
    const consumers: Entry[] = [];
    while (consumers.length < state.consumer_count) {
      const entry = entryAt(head, (consumers.at(-1) ?? first).end);
      if (!entry) break;
      consumers.push(entry);
    }
    if (consumers.length < state.consumer_count) continue;
    const staying = consumers.filter(({ name }) => kept.has(name.slice("consumers/".length)));
    const body = Buffer.from(stringifyJson({ ...state, consumer_count: staying.length }));
    const rest = head.subarray((consumers.at(-1) ?? first).end);
    yield Buffer.concat([head.subarray(0, MAGIC_BYTES), ...[{ ...first, body }, ...staying].map(bytesOf), rest]);
    head = undefined;
  }
}

/** Its header is five varints: the name's length, a time, a sequence, and the sizes of headers and body. */
function entryAt(bytes: Buffer, start: number): Entry | undefined {
  const numbers: number[] = [];
  let [at, leadEnd] = [start, start];
  for (let value = 0, scale = 1; numbers.length < 5; ) {
    const byte = bytes[at++];
    if (byte === undefined) return undefined;
    value += (byte & 0x7f) * scale;
    scale *= 0x80;
    if (byte & 0x80) continue;
    if (numbers.push(value) === 4) leadEnd = at;
    [value, scale] = [0, 1];
  }
  const [nameBytes = 0, , , , bodyBytes = 0] = numbers;
  const end = at + nameBytes + bodyBytes;
  if (end > bytes.length) return undefined;
  const name = bytes.toString("utf8", at, at + nameBytes);
  return { name, lead: bytes.subarray(start, leadEnd), body: bytes.subarray(at + nameBytes, end), end };
}

function bytesOf({ name, lead, body }: Entry): Buffer {
  const size: number[] = [];
  for (let left = body.length; size.length === 0 || left > 0; left >>>= 7)
    size.push((left & 0x7f) | (left > 0x7f ? 0x80 : 0));
  return Buffer.concat([lead, Buffer.from(size), Buffer.from(name), body]);
}
