import type { Archive } from "@headgate/shared";

const FRAME_HEADER = 4;
const FRAME_CHECKSUM = 4;
const [COMPRESSED, UNCOMPRESSED] = [0, 1];
const TAR_BLOCK = 512;
const TAR_END = 2 * TAR_BLOCK;
const ERRORS_FILE = "errors.txt\0";

interface Frame {
  type: number;
  pieces: Uint8Array[];
}

/**
 * Looks at both ends of a snapshot, which is an S2 stream, as it passes. Before 2.15, a server that cannot
 * read the stream to its end puts its complaint into the tar, stops there, and reports success.
 */
export class ArchiveCheck {
  readonly #header = Buffer.alloc(FRAME_HEADER);
  #filled = 0;
  #left = 0;
  #current: Frame | undefined;
  #archive: Archive | undefined;
  #last: Frame[] = [];

  add(chunk: Uint8Array): void {
    for (let at = 0; at < chunk.length; ) {
      if (this.#left === 0) {
        this.#header[this.#filled++] = chunk[at++] ?? 0;
        if (this.#filled === FRAME_HEADER) this.#open();
        continue;
      }
      const length = Math.min(this.#left, chunk.length - at);
      this.#current?.pieces.push(chunk.subarray(at, at + length));
      at += length;
      this.#left -= length;
      if (this.#left === 0 && this.#current) this.#close(this.#current);
    }
  }

  /** Its format, or what is wrong with it. */
  finish(): { archive: Archive } | { fault: string } {
    const archive = this.#archive;
    if (!archive || this.#left > 0 || this.#filled > 0) return { fault: "it ends early" };
    if (archive === "messages") return { archive };
    const tail = Buffer.concat(this.#last.map(contentOf));
    if (tail.length < TAR_END || tail.subarray(-TAR_END).some(Boolean)) return { fault: "it ends early" };
    const name = tail.length - TAR_END - 2 * TAR_BLOCK;
    if (name < 0 || tail.toString("latin1", name, name + ERRORS_FILE.length) !== ERRORS_FILE) return { archive };
    return { fault: tail.toString("utf8", name + TAR_BLOCK, name + 2 * TAR_BLOCK).replaceAll("\0", "") };
  }

  #open(): void {
    const type = this.#header.readUInt8(0);
    this.#filled = 0;
    this.#left = this.#header.readUIntLE(1, 3);
    const wanted = this.#archive !== "messages" && (type === COMPRESSED || type === UNCOMPRESSED);
    this.#current = wanted ? { type, pieces: [] } : undefined;
  }

  #close(frame: Frame): void {
    this.#archive ??= contentOf(frame).toString("latin1", 257, 262) === "ustar" ? "files" : "messages";
    this.#last = [...this.#last.slice(-1), frame];
  }
}

function contentOf({ type, pieces }: Frame): Buffer {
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
