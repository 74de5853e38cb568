export * from "./find.ts";
export * from "./snapshots.ts";
export { storedSize } from "./store/cipher.ts";
export { SnapshotFailure } from "./store/store.ts";
export { outlineOf, takeSnapshot } from "./take.ts";
