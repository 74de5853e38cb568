// Passes a snapshot of NATS 2.15 on with another head and no end, so that more messages can follow.
// The frames in between go on as they are.
import { release } from "../platform/garbage.ts";
import { NatsFailure } from "./failure.ts";
import { bytesOfHead, END_OF_ARCHIVE, type Head, readHead } from "./message-archive.ts";
import { decode, FRAME_HEADER, framesOf, STREAM_START } from "./s2.ts";

/** The bytes of a stream that have come in and not gone on. Offsets count from the stream's start. */
class Held {
  readonly #chunks: Uint8Array[] = [];
  /** The offsets of the first chunk's first byte, and of the first that has not been taken. */
  #base = 0;
  #start = 0;
  end = 0;

  add(chunk: Uint8Array): void {
    this.#chunks.push(chunk);
    this.end += chunk.length;
  }

  /** Where the frame that begins at `offset` ends, if it is all here. */
  frameEnd(offset: number): number | undefined {
    if (offset + FRAME_HEADER > this.end) return undefined;
    const length = this.#byteAt(offset + 1) | (this.#byteAt(offset + 2) << 8) | (this.#byteAt(offset + 3) << 16);
    const end = offset + FRAME_HEADER + length;
    return end <= this.end ? end : undefined;
  }

  /** A piece is good until the next is asked for. */
  *takeUpTo(offset: number): Generator<Uint8Array> {
    for (let [chunk] = this.#chunks; chunk && this.#start < offset; [chunk] = this.#chunks) {
      const piece = chunk.subarray(this.#start - this.#base, offset - this.#base);
      this.#start += piece.length;
      yield piece;
      if (this.#start < this.#base + chunk.length) return;
      this.#base = this.#start;
      this.#chunks.shift();
      release(chunk);
    }
  }

  #byteAt(offset: number): number {
    let at = offset - this.#base;
    for (const chunk of this.#chunks) {
      if (at < chunk.length) return chunk[at] as number;
      at -= chunk.length;
    }
    throw new RangeError(`Byte ${offset} is not held.`);
  }
}

async function contentIn(frames: Iterable<Uint8Array>): Promise<Buffer> {
  const parts: Buffer[] = [];
  const whole = Buffer.concat([STREAM_START, ...Array.from(frames, (piece) => Buffer.from(piece))]);
  for await (const part of decode([whole])) parts.push(part);
  return Buffer.concat(parts);
}

export const framed = (content: Uint8Array) => Buffer.concat([...framesOf(content)]);

/** Takes the chunks over. It waits only between whole frames, and what it gives is good until more is asked for. */
export async function* withOpenEnd(
  snapshot: AsyncIterable<Uint8Array>,
  changeHead: (head: Head) => Head,
): AsyncGenerator<Uint8Array> {
  const held = new Held();
  let [decoded, hasHead, frames]: [Buffer, boolean, number] = [Buffer.alloc(0), false, 0];
  // The archive's end may lie across its last two frames. This is where they begin, and where they end.
  let [older, newer, end] = [0, 0, 0];
  for await (const chunk of snapshot) {
    held.add(chunk);
    for (let next = held.frameEnd(end); next !== undefined; next = held.frameEnd(end)) {
      [older, newer, end] = [newer, end, next];
      if (hasHead) {
        frames++;
        continue;
      }
      decoded = Buffer.concat([decoded, await contentIn(held.takeUpTo(end))]);
      const head = readHead(decoded);
      if (!head) continue;
      [decoded, hasHead] = [decoded.subarray(head.end), true];
      yield Buffer.concat([STREAM_START, framed(bytesOfHead(changeHead(head)))]);
    }
    if (frames < 2) continue;
    if (decoded.length > 0) yield framed(decoded);
    decoded = Buffer.alloc(0);
    yield* held.takeUpTo(older);
  }
  const rest = Buffer.concat([decoded, await contentIn(held.takeUpTo(end))]);
  const last = rest.length - END_OF_ARCHIVE.length;
  if (!hasHead || end < held.end || !rest.subarray(last).equals(END_OF_ARCHIVE)) throw unknownLayout();
  yield framed(rest.subarray(0, last));
}

const unknownLayout = () =>
  new NatsFailure("api", "The server's snapshot is not laid out as that of NATS 2.15, so nothing can be added to it.");

/** A server drops a restore after five silent seconds. */
const SIGN_OF_LIFE_MS = 1000;

/** Fills the pauses, which must lie between whole frames. It ends only once `frames` has, so that nothing goes on behind the caller's back. */
export async function* keptAlive(frames: AsyncGenerator<Uint8Array>): AsyncGenerator<Uint8Array> {
  let next = frames.next();
  try {
    for (let sentAt = performance.now(); ; ) {
      let timer: NodeJS.Timeout | undefined;
      const due = new Promise<undefined>((resolve) => {
        timer = setTimeout(() => resolve(undefined), Math.max(0, sentAt + SIGN_OF_LIFE_MS - performance.now()));
      });
      const result = await Promise.race([next, due]).finally(() => clearTimeout(timer));
      if (result?.done) return;
      const bytes = result ? result.value : STREAM_START;
      if (bytes.length > 0) {
        yield bytes;
        sentAt = performance.now();
      }
      if (result) next = frames.next();
    }
  } finally {
    await next.catch(() => undefined);
    await frames.return(undefined);
  }
}
