import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const EVERY_BYTES = 4 * 1024 * 1024;

let collect: ((options: { type: "minor" }) => void) | undefined;

/**
 * Tells how far a transfer has come since the last call. Buffers lie outside the heap, so V8 would let about 100 MB of
 * them gather before it looks. Small transfers are left to V8: collecting for many at once would only age their buffers.
 */
export function collectBetween(bytesBefore: number, bytes: number): void {
  if (Math.floor(bytes / EVERY_BYTES) <= Math.floor(bytesBefore / EVERY_BYTES)) return;
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc");
  }
  collect?.({ type: "minor" });
}
