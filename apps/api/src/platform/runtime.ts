import { setFlagsFromString } from "node:v8";

/** V8's defaults suit a browser tab. Call it before the database is opened. */
export function tuneRuntime(): void {
  // Postgres and Prisma are WebAssembly, and optimising code that only start-up runs would double its cost.
  setFlagsFromString("--wasm-tiering-budget=200000000");
  // A fleet's work runs through thousands of functions in a burst. Inlining them doubles the compiler's time, for little.
  setFlagsFromString("--no-turbo-inlining");
  if (process.versions.node.startsWith("20.")) {
    // Later versions have a cheaper compiler for code that is only warm, and no such flag.
    setFlagsFromString("--interrupt-budget=300000");
    // The planner's functions each see the objects of every kind.
    setFlagsFromString("--max-valid-polymorphic-map-count=10");
    // What lives as long as a run would be taken for permanent, and made in the part of the heap that is dear to collect.
    setFlagsFromString("--no-allocation-site-pretenuring");
  }
  // The collector's helper threads would take their cores from the database and from NATS.
  setFlagsFromString("--no-parallel-scavenge");
  // A transfer's buffers would wait for a thread that is short of a core.
  setFlagsFromString("--no-concurrent-array-buffer-sweeping");
  // On a large machine the heap would otherwise grow to four times what is in use before it is collected.
  setFlagsFromString("--heap-growing-percent=60");
}
