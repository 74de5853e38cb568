// How the kinds are planned, and what their drivers need of that.

export { isAtSubsLimit, ownClientsOf, tooFewConnections } from "./account/clients.ts";
export { accountInfoOf } from "./account/host.ts";
export * from "./account/view.ts";
export type { AnyAction, KeptMessage } from "./actions/acting.ts";
export { sequenceFault, timeFault } from "./actions/range.ts";
export { pairsBehind } from "./actions/target.ts";
export { filtersOf, isConsumer, isPaced, isUsersConsumer } from "./consumer/behaviour.ts";
export { subjectsGivenUp } from "./consumer/hazards/updates.ts";
export { type Backlog, backlogOf, type ConsumerInfo, progressInDoubt } from "./consumer/questions.ts";
export { restartedAt, wasRestarted } from "./consumer/restart.ts";
export { type EntryInfo, subjectOfEntry } from "./kv-entry/entry.ts";
export * from "./kv-entry/value.ts";
export * from "./operations.ts";
export * from "./planners.ts";
export * from "./standing.ts";
export { isStream, originsOf, replicasOf, streamBehaviour } from "./stream/behaviour.ts";
export { checkStalled, stalledCopiesOf, troubleWithOrigin } from "./stream/checks/stalled.ts";
export { isUnverifiedCopy } from "./stream/checks/unfinished.ts";
export { toleratedLoss } from "./stream/hazards/loss.ts";
export { describeUpdate, lossOfUpdate } from "./stream/hazards/trim.ts";
export {
  isClosedCopy,
  isParked,
  isUnfinishedCopy,
  takingAnyFilter,
  UNFINISHED,
  withIntake,
  withoutPublishers,
} from "./stream/intake.ts";
export * from "./stream/keeping/contents.ts";
export { draftRestore } from "./stream/keeping/draft.ts";
export { lossOfCopy, unclaimed } from "./stream/keeping/migrate.ts";
export { isInArchive, snapshotObstacle } from "./stream/keeping/obstacles.ts";
export { strandedMessages } from "./stream/keeping/omissions.ts";
export {
  canBeReset,
  canPauseConsumers,
  countsSuffice,
  floorOf,
  MOST_GAPS_TO_COMPARE,
  whileFollowing,
} from "./stream/keeping/online.ts";
export { whileRestoring } from "./stream/keeping/while-restoring.ts";
export { type AccountInfo, isStreamInfo, type Sourced, type TierLimits } from "./stream/questions.ts";
export { fitsRecord } from "./stream/recovery/decide.ts";
export { selectRecovery } from "./stream/recovery/select.ts";
export { withoutSnapshots } from "./stream/steps/snapshots.ts";
export * from "./stream/steps/writes.ts";
