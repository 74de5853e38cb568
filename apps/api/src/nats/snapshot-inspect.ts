// Reads an archive that Headgate did not take, for what it holds and whether it is whole.

import { type Archive, type Config, type Int, isObject, parseJson } from "@headgate/shared";
import { BadArchive, decode } from "./s2.ts";

export { BadArchive };

const LIST_MAGIC = "NATSARC1";
const TAR_BLOCK = 512;
const MOST_JSON_BYTES = 16 * 1024 * 1024;

export interface Inspected {
  archive: Archive;
  /** The first NATS that writes such an archive. */
  oldestVersion: string;
  consumers: { name: string; config: Config }[];
  /** A tar names its stream, and a list counts its messages. */
  stream?: string;
  messages?: number;
  lastSeq?: Int;
}

/** Throws `BadArchive`, or what reading `snapshot` throws. */
export async function inspectArchive(snapshot: AsyncIterable<Uint8Array>): Promise<Inspected> {
  const content = decode(snapshot);
  const bytes = new Bytes(content);
  try {
    const start = await bytes.take(LIST_MAGIC.length);
    const inspected = await (start.toString() === LIST_MAGIC ? inspectList(bytes) : inspectTar(start, bytes));
    for await (const _ of content);
    return inspected;
  } finally {
    await content.return(undefined);
  }
}

/** Entries have five varints, a name and a body: the state, each consumer, each message, and an empty one at the end. */
async function inspectList(bytes: Bytes): Promise<Inspected> {
  const inspected: Inspected = { archive: "messages", oldestVersion: "2.15.0", consumers: [] };
  for (let messages = 0; ; ) {
    const [nameBytes = 0, , seq = 0, headerBytes = 0, bodyBytes = 0] = await bytes.varints(5);
    if (seq > 0) {
      await bytes.skip(nameBytes + headerBytes + bodyBytes);
      messages++;
      continue;
    }
    if (nameBytes === 0) return { ...inspected, messages };
    const name = (await bytes.take(nameBytes)).toString();
    const entry = await bytes.json(headerBytes + bodyBytes, name);
    if (name === "state.json") inspected.lastSeq = entry.last_seq as Int;
    else if (isObject(entry.config))
      inspected.consumers.push({ name: name.slice("consumers/".length), config: entry.config });
  }
}

async function inspectTar(start: Buffer, bytes: Bytes): Promise<Inspected> {
  const inspected: Inspected = { archive: "files", oldestVersion: "2.9.0", consumers: [] };
  let header: Buffer = Buffer.concat([start, await bytes.take(TAR_BLOCK - start.length)]);
  for (let longName: string | undefined; header.some(Boolean); header = await bytes.take(TAR_BLOCK)) {
    const text = (from: number, to: number) => header.toString("utf8", from, to).split("\0")[0] ?? "";
    const size = Number.parseInt(text(124, 136), 8);
    if (!text(257, 263).startsWith("ustar") || !(size >= 0)) throw new BadArchive("it holds no stream of NATS");
    const name = longName ?? [text(345, 500), text(0, 100)].filter(Boolean).join("/");
    const consumer = /^obs\/([^/]+)\/meta\.inf$/.exec(name)?.[1];
    longName = undefined;
    if (text(156, 157) === "x") longName = /\d+ path=(.*)\n/.exec((await bytes.take(size)).toString())?.[1];
    else if (name === "errors.txt") throw new BadArchive(`the server broke it off (${await bytes.take(size)})`);
    else if (name === "meta.inf") inspected.stream = String((await bytes.json(size, name)).name);
    else if (consumer) {
      const { Created: _, Name: __, ...config } = await bytes.json(size, name);
      inspected.consumers.push({ name: consumer, config });
    } else await bytes.skip(size);
    if (name === "msgs/index.db") inspected.oldestVersion = "2.10.0";
    await bytes.skip((TAR_BLOCK - (size % TAR_BLOCK)) % TAR_BLOCK);
  }
  if (inspected.stream === undefined) throw new BadArchive("it holds no stream of NATS");
  return inspected;
}

/** Reads a stream of buffers by the byte. Each method throws `BadArchive` if it ends first. */
class Bytes {
  #buffer: Buffer = Buffer.alloc(0);
  #at = 0;

  constructor(private readonly source: AsyncIterator<Buffer>) {}

  async skip(length: number, keep?: Buffer[]): Promise<void> {
    for (let left = length; left > 0; ) {
      if (this.#at === this.#buffer.length) await this.#next();
      const end = Math.min(this.#buffer.length, this.#at + left);
      keep?.push(this.#buffer.subarray(this.#at, end));
      left -= end - this.#at;
      this.#at = end;
    }
  }

  async take(length: number): Promise<Buffer> {
    if (length > MOST_JSON_BYTES) throw new BadArchive("it holds no stream of NATS");
    const pieces: Buffer[] = [];
    await this.skip(length, pieces);
    return Buffer.concat(pieces);
  }

  async json(length: number, name: string): Promise<Config> {
    const text = (await this.take(length)).toString();
    try {
      const value = parseJson(text);
      if (isObject(value)) return value;
    } catch {}
    throw new BadArchive(`its ${name} is not JSON`);
  }

  async varints(count: number): Promise<number[]> {
    const numbers: number[] = [];
    for (let value = 0, scale = 1; numbers.length < count; ) {
      while (this.#at === this.#buffer.length) await this.#next();
      const byte = this.#buffer.readUInt8(this.#at++);
      value += (byte & 0x7f) * scale;
      scale *= 0x80;
      if (byte & 0x80) continue;
      numbers.push(value);
      [value, scale] = [0, 1];
    }
    return numbers;
  }

  async #next(): Promise<void> {
    const { done, value } = await this.source.next();
    if (done) throw new BadArchive("it ends early");
    [this.#buffer, this.#at] = [value, 0];
  }
}
