export * from "./contents.ts";
export { draftRestore } from "./draft.ts";
export { isParked, isUnfinishedCopy, whileRestoring } from "./intake.ts";
export { lossOfCopy, unclaimed } from "./migrate.ts";
export { isInArchive, snapshotObstacle } from "./obstacles.ts";
export { withoutSnapshots } from "./writes.ts";
