import { type KindPlanner, migrates, type StreamInfo } from "../../plan/index.ts";
import { changeOnlySources, sourceRecordChanges } from "../source/joining.ts";
import { streamBehaviour } from "./behaviour.ts";
import { askForLimits, checkAccountLimits } from "./checks/limits.ts";
import { checkParents } from "./checks/members.ts";
import { checkOrigins } from "./checks/origins.ts";
import { checkSealed } from "./checks/sealed.ts";
import { checkStalled } from "./checks/stalled.ts";
import { checkSubjects } from "./checks/subjects.ts";
import { checkServers } from "./checks/support.ts";
import { checkUnfinished, isUnverifiedCopy } from "./checks/unfinished.ts";
import { checkSideEffects } from "./hazards/owners.ts";
import { assessRestarts } from "./hazards/restart.ts";
import { assessStreams } from "./hazards/streams.ts";
import { overlookLeftover } from "./keeping/leftover.ts";
import { decideRestore } from "./keeping/restore.ts";
import { assessCarrying, planSnapshots, showKeeping } from "./keeping/snapshots.ts";
import { migratesWithTenant, warnOfStreamsLeft } from "./keeping/tenant-move.ts";
import { lookUpStream } from "./questions.ts";
import { decideRecovery } from "./recovery/decide.ts";
import { assessRecovery } from "./recovery/findings.ts";
import { scheduleStreams } from "./steps/order.ts";

export const streamPlanner: KindPlanner = {
  behaviour: streamBehaviour,
  lookUp: lookUpStream,
  isUnfinished: isUnverifiedCopy,
  decide(item, input) {
    const { keeping } = input;
    if (item.pulledIn === "joined" && item.found) changeOnlySources(item, item.found);
    if (keeping?.restore?.address === item.address) decideRestore(item, keeping.restore);
    else if (migrates(item) || migratesWithTenant(item, input)) {
      item.carried = "migration";
      overlookLeftover(item, input);
    }
  },
  decideTogether: decideRecovery,
  recordChanges: sourceRecordChanges,
  askAhead: askForLimits,
  checks: [
    checkUnfinished,
    checkStalled,
    checkSealed,
    checkParents,
    checkServers,
    checkSubjects,
    checkOrigins,
    checkAccountLimits,
    warnOfStreamsLeft,
  ],
  hazards: [assessStreams, assessRestarts, assessCarrying, assessRecovery],
  consequences: [planSnapshots, checkSideEffects],
  schedule: scheduleStreams,
  present: (item, change, findings) => [showKeeping(item, change, findings)],
  figures(info) {
    const { created, config, state } = info as StreamInfo;
    // Some tools write the largest 64-bit number to mean "no limit".
    const limit = (key: string) => {
      const value = Number(config[key]);
      return value > 0 && Number.isSafeInteger(value) ? value : undefined;
    };
    const { messages, bytes, consumer_count: consumers } = state;
    return { created, messages, bytes, consumers, maxMessages: limit("max_msgs"), maxBytes: limit("max_bytes") };
  },
};
