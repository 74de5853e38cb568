export * from "./contents.ts";
export { draftRestore } from "./draft.ts";
export {
  isParked,
  isUnfinishedCopy,
  takingAnyFilter,
  whileRestoring,
  withIntake,
  withoutPublishers,
} from "./intake.ts";
export { lossOfCopy, unclaimed } from "./migrate.ts";
export { isInArchive, snapshotObstacle } from "./obstacles.ts";
export { strandedMessages } from "./omissions.ts";
export { withoutSnapshots } from "./writes.ts";
