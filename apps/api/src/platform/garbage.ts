import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const EVERY_BYTES = 4 * 1024 * 1024;

let collect: ((options: { type: "minor" }) => void) | undefined;
let uncollected = 0;

/**
 * Tells of bytes that a transfer has finished with. Buffers lie outside the heap, so V8 would let about 100 MB of them
 * gather before it looks. Collecting the young generation takes about a millisecond.
 */
export function collectAfter(bytes: number): void {
  uncollected += bytes;
  if (uncollected < EVERY_BYTES) return;
  uncollected = 0;
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc");
  }
  collect?.({ type: "minor" });
}
