// The S2 stream format, in which NATS sends a snapshot.
import { buf as crc32c } from "crc-32/crc32c.js";

export const FRAME_HEADER = 4;
const FRAME_CHECKSUM = 4;
const [COMPRESSED, UNCOMPRESSED] = [0, 1];
/** A reader skips it wherever it comes again. */
export const STREAM_START = Buffer.from("\xff\x06\x00\x00S2sTwO", "latin1");
const MOST_FRAME_BYTES = 64 * 1024;
const MOST_BLOCK_BYTES = 4 * 1024 * 1024;

export interface Frame {
  type: number;
  pieces: Uint8Array[];
}

export const holdsContent = (type: number) => type === COMPRESSED || type === UNCOMPRESSED;

/** The bytes are not what a server sent. The message says how, as a clause. */
export class BadArchive extends Error {}

function checksumOf(content: Uint8Array): number {
  const sum = crc32c(content);
  return (((sum >>> 15) | (sum << 17)) + 0xa282ead8) >>> 0;
}

/** Throws `BadArchive`. */
export async function* decode(chunks: AsyncIterable<Uint8Array> | Uint8Array[]): AsyncGenerator<Buffer> {
  let rest = Buffer.alloc(0);
  let isFirst = true;
  for await (const chunk of chunks) {
    rest = Buffer.concat([rest, chunk]);
    if (isFirst && rest[0] !== STREAM_START[0]) throw new BadArchive("it is not S2, as NATS compresses a backup");
    isFirst = false;
    while (rest.length >= FRAME_HEADER && rest.length >= FRAME_HEADER + rest.readUIntLE(1, 3)) {
      const [type, end] = [rest.readUInt8(0), FRAME_HEADER + rest.readUIntLE(1, 3)];
      if (holdsContent(type)) yield checkedContentOf(type, rest.subarray(FRAME_HEADER, end));
      rest = rest.subarray(end);
    }
  }
  if (rest.length > 0) throw new BadArchive("it ends early");
}

function checkedContentOf(type: number, frame: Buffer): Buffer {
  try {
    const content = contentOf({ type, pieces: [frame] });
    if (checksumOf(content) === frame.readUInt32LE()) return content;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new BadArchive("a part of it has been changed");
}

/** It does not compress. */
export async function* encode(content: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  yield STREAM_START;
  for await (const bytes of content) yield* framesOf(bytes);
}

export function* framesOf(bytes: Uint8Array): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += MOST_FRAME_BYTES) {
    const body = bytes.subarray(at, at + MOST_FRAME_BYTES);
    const header = Buffer.alloc(FRAME_HEADER + FRAME_CHECKSUM, UNCOMPRESSED);
    header.writeUIntLE(FRAME_CHECKSUM + body.length, 1, 3);
    header.writeUInt32LE(checksumOf(body), FRAME_HEADER);
    yield Buffer.concat([header, body]);
  }
}

export function contentOf({ type, pieces }: Frame): Buffer {
  const body = Buffer.concat(pieces).subarray(FRAME_CHECKSUM);
  return type === COMPRESSED ? decodeBlock(body) : body;
}

/** S2's block format: Snappy's, plus copies that repeat the last offset. No library on npm reads those. */
function decodeBlock(block: Buffer): Buffer {
  let at = 0;
  const read = (bytes: number) => {
    at += bytes;
    return block.readUIntLE(at - bytes, bytes);
  };
  let size = 0;
  for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
    byte = read(1);
    size |= (byte & 0x7f) << shift;
  }
  if (size > MOST_BLOCK_BYTES) throw new RangeError("No S2 block is that large.");
  const out = Buffer.alloc(size);
  for (let end = 0, offset = 0; at < block.length; ) {
    const tag = read(1);
    const [kind, upper] = [tag & 3, tag >> 2];
    if (kind === 0) {
      const length = (upper < 60 ? upper : read(upper - 59)) + 1;
      end += block.copy(out, end, at, at + length);
      at += length;
      continue;
    }
    let length = upper + 1;
    if (kind > 1) offset = read(kind === 2 ? 2 : 4);
    else {
      const near = ((upper >> 3) << 8) | read(1);
      const code = upper & 7;
      offset = near || offset;
      length = 4 + (near > 0 || code < 5 ? code : read(code - 4) + (code === 5 ? 4 : 256 ** (code - 5)));
    }
    for (const stop = Math.min(size, end + length); end < stop; end++) out[end] = out[end - offset] ?? 0;
  }
  return out;
}
