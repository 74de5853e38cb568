export * from "./find.ts";
export { readKeptMessage } from "./kept-message.ts";
export * from "./snapshots.ts";
export { RollBack, whereabouts } from "./steps/roll-back.ts";
export * from "./steps/run.ts";
export { failureOf, SnapshotSteps } from "./steps/snapshot-steps.ts";
export { storedSize } from "./store/cipher.ts";
export { SnapshotFailure } from "./store/store.ts";
export { outlineOf, takeSnapshot } from "./take.ts";
