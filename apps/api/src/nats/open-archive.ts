// Passes a snapshot of NATS 2.15 on with another head and no end, so that more messages can follow.
// The frames in between go on as they are.
import { NatsFailure } from "./failure.ts";
import { bytesOfHead, END_OF_ARCHIVE, type Head, readHead } from "./message-archive.ts";
import { decode, FRAME_HEADER, framesOf, STREAM_START } from "./s2.ts";

/** The bytes of a stream that have come in and not gone on. Offsets count from the stream's start. */
class Held {
  #chunks: Uint8Array[] = [];
  #start = 0;
  end = 0;

  add(chunk: Uint8Array): void {
    this.#chunks.push(chunk);
    this.end += chunk.length;
  }

  /** Where the frame that begins at `offset` ends, if it is all here. */
  frameEnd(offset: number): number | undefined {
    if (offset + FRAME_HEADER > this.end) return undefined;
    const end = offset + FRAME_HEADER + Buffer.concat(this.between(offset, offset + FRAME_HEADER)).readUIntLE(1, 3);
    return end <= this.end ? end : undefined;
  }

  between(from: number, to: number): Uint8Array[] {
    let at = this.#start;
    return this.#chunks.flatMap((chunk) => {
      const part = chunk.subarray(Math.max(0, from - at), Math.max(0, to - at));
      at += chunk.length;
      return part.length > 0 ? [part] : [];
    });
  }

  takeUpTo(offset: number): Uint8Array[] {
    if (offset <= this.#start) return [];
    const taken = this.between(this.#start, offset);
    this.#chunks = this.between(offset, this.end);
    this.#start = offset;
    return taken;
  }
}

async function contentIn(frames: Uint8Array[]): Promise<Buffer> {
  const parts: Buffer[] = [];
  for await (const part of decode([STREAM_START, ...frames])) parts.push(part);
  return Buffer.concat(parts);
}

export const framed = (content: Uint8Array) => Buffer.concat([...framesOf(content)]);

/** `watch` is shown the entries of the messages, which costs decoding them all. */
export async function* withOpenEnd(
  snapshot: AsyncIterable<Uint8Array>,
  changeHead: (head: Head) => Head,
  watch?: (content: Buffer) => void,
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
        watch?.(await contentIn(held.between(newer, end)));
        continue;
      }
      decoded = Buffer.concat([decoded, await contentIn(held.takeUpTo(end))]);
      const head = readHead(decoded);
      if (!head) continue;
      [decoded, hasHead] = [decoded.subarray(head.end), true];
      watch?.(decoded);
      yield Buffer.concat([STREAM_START, framed(bytesOfHead(changeHead(head)))]);
    }
    if (frames < 2) continue;
    yield framed(decoded);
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
