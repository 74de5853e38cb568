import { setFlagsFromString } from "node:v8";

/** V8's defaults suit a browser tab. Call it before the database is opened. */
export function tuneRuntime(): void {
  // Postgres and Prisma are WebAssembly, and optimising code that only start-up runs would double its cost.
  setFlagsFromString("--wasm-tiering-budget=200000000");
  // On a large machine the heap would otherwise grow to four times what is in use before it is collected.
  setFlagsFromString("--heap-growing-percent=60");
}
