import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { MessageChannel } from "node:worker_threads";

const SMALL_BYTES = 12 * 1024 * 1024;
/** The NATS client leaves nearly twice as much behind as it reads. What lives for longer is given to `release`. */
const EVERY_BYTES = 4 * 1024 * 1024;
const LEAST_TO_RELEASE = 64 * 1024;

let collect: ((options: { type: "minor" }) => void) | undefined;

/**
 * Tells how far a transfer has come since the last call. Buffers lie outside the heap, so V8 would let about 100 MB of
 * them gather before it looks. Small transfers are left to V8: collecting for many at once would only age their buffers.
 */
export function collectBetween(bytesBefore: number, bytes: number): void {
  if (bytes < SMALL_BYTES || Math.floor(bytes / EVERY_BYTES) <= Math.floor(bytesBefore / EVERY_BYTES)) return;
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc");
  }
  collect?.({ type: "minor" });
}

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * Frees a large buffer now, and leaves every view of it empty. Each 64 MB that is left to V8 costs a collection of the
 * whole heap, and fresh pages. Node 20 has no call for this, but drops what is sent to a closed port.
 */
export function release({ buffer, length }: Uint8Array): void {
  if (length >= LEAST_TO_RELEASE && length === buffer.byteLength) nowhere.postMessage(null, [buffer as ArrayBuffer]);
}

/** For a reader that is done with each chunk by the time that it asks for the next. */
export async function* releasing(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    yield chunk;
    release(chunk);
  }
}
