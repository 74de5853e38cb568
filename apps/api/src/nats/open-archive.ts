// Passes a snapshot of NATS 2.15 on with another head and no end, so that more messages can follow.
// The frames in between go on as they are.
import { NatsFailure } from "./failure.ts";
import { bytesOfHead, END_OF_ARCHIVE, type Head, readHead } from "./message-archive.ts";
import { decode, FRAME_HEADER, framesOf, STREAM_START } from "./s2.ts";

/** The bytes of a stream that have come in and not gone on. Offsets count from the stream's start. */
class Held {
  #buffer = Buffer.alloc(0);
  /** The offsets of the buffer's first byte, and of the first that has not been taken. */
  #base = 0;
  #start = 0;
  end = 0;

  /** It may overwrite what has been taken. */
  add(chunk: Uint8Array): void {
    if (this.end - this.#base + chunk.length > this.#buffer.length) {
      const left = this.#buffer.subarray(this.#start - this.#base, this.end - this.#base);
      const needed = left.length + chunk.length;
      if (2 * needed > this.#buffer.length) this.#buffer = Buffer.allocUnsafe(3 * needed);
      left.copy(this.#buffer);
      this.#base = this.#start;
    }
    this.#buffer.set(chunk, this.end - this.#base);
    this.end += chunk.length;
  }

  /** Where the frame that begins at `offset` ends, if it is all here. */
  frameEnd(offset: number): number | undefined {
    if (offset + FRAME_HEADER > this.end) return undefined;
    const end = offset + FRAME_HEADER + this.#buffer.readUIntLE(offset - this.#base + 1, 3);
    return end <= this.end ? end : undefined;
  }

  takeUpTo(offset: number): Uint8Array {
    const from = this.#start;
    this.#start = Math.max(from, offset);
    return this.#buffer.subarray(from - this.#base, this.#start - this.#base);
  }
}

async function contentIn(frames: Uint8Array): Promise<Buffer> {
  const parts: Buffer[] = [];
  for await (const part of decode([STREAM_START, frames])) parts.push(part);
  return Buffer.concat(parts);
}

export const framed = (content: Uint8Array) => Buffer.concat([...framesOf(content)]);

/** Gives whole frames, which are good until more are asked for. */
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
    yield held.takeUpTo(older);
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

/** Fills the pauses between whole frames. It ends only once `frames` has, so that nothing goes on behind the caller's back. */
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
