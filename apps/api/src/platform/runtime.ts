import { setFlagsFromString } from "node:v8";

/** V8's defaults suit a browser tab. Call it before the database is opened. */
export function tuneRuntime(): void {
  // Postgres and Prisma are WebAssembly, and optimising code that only start-up runs would double its cost.
  setFlagsFromString("--wasm-tiering-budget=200000000");
  // A fleet's work runs through thousands of functions in a burst. Inlining them doubles the compiler's time, for little.
  setFlagsFromString("--no-turbo-inlining");
  // Later versions have a cheaper compiler for code that is only warm, and no such flag.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=300000");
  // The collector's helper threads would take their cores from the database and from NATS.
  setFlagsFromString("--no-parallel-scavenge");
  // On a large machine the heap would otherwise grow to four times what is in use before it is collected.
  setFlagsFromString("--heap-growing-percent=60");
}
