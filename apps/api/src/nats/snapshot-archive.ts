import type { Archive } from "@headgate/shared";
import { contentOf, FRAME_HEADER, type Frame, holdsContent } from "./s2.ts";

const TAR_BLOCK = 512;
const TAR_END = 2 * TAR_BLOCK;
const ERRORS_FILE = "errors.txt\0";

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
      this.#current?.pieces.push(Buffer.from(chunk.subarray(at, at + length)));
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
    const wanted = this.#archive !== "messages" && holdsContent(type);
    this.#current = wanted ? { type, pieces: [] } : undefined;
  }

  #close(frame: Frame): void {
    this.#archive ??= contentOf(frame).toString("latin1", 257, 262) === "ustar" ? "files" : "messages";
    this.#last = [...this.#last.slice(-1), frame];
  }
}
