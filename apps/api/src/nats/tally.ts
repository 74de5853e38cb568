// Tells how many messages a step has really discarded, from a look at its streams before and after.

import { setTimeout as sleep } from "node:timers/promises";
import {
  does,
  type Int,
  lastingWrites,
  type ObjectName,
  restores,
  type Step,
  type StreamInfo,
  takesStream,
  trims,
  type Write,
} from "@headgate/shared";
import { storedSinceSnapshot } from "./drivers/stream-loss.ts";
import type { Servers } from "./observer.ts";
import { countBetween, readInfo } from "./read.ts";

export interface Tally {
  messages: number;
  last_seq: Int;
  /** Those that the snapshot which is to replace the stream lacks. */
  unsaved?: number;
}

/** Some trimming follows the server's reply. */
const SETTLE_MS = 100;
const MOST_LOOKS = 10;

function tally(servers: Servers, { place, stream }: ObjectName, savedTo?: Int): Promise<Tally> {
  return servers.use(place, async (session) => {
    const info = (await readInfo(session, { stream })) as StreamInfo | null;
    if (!info) return { messages: 0, last_seq: 0 };
    const { messages, first_seq, last_seq } = info.state;
    if (savedTo === undefined) return { messages, last_seq };
    const first = first_seq > savedTo ? BigInt(first_seq) : BigInt(savedTo) + 1n;
    const since = await countBetween(session, stream, info.state, first, BigInt(last_seq) + 1n);
    return { messages, last_seq, unsaved: Math.min(messages, since.messages) };
  });
}

export const tallyVictims = (servers: Servers, { victims = [], savedTo }: Step) =>
  Promise.all(victims.map((victim) => tally(servers, victim, savedTo)));

/** The tally is taken just before this write. A migration's is its snapshot, since what is consumed after that comes back. */
export const beginsLoss = (step: Step, write: Write) =>
  step.victims !== undefined &&
  !step.writes.some((each) => each.op === "snapshot" && each.cause === "migrate") &&
  write === lastingWrites(step).find(({ op }) => op !== "restore");

/** A closed stream is opened before it is counted. */
const lastOfTrim = ({ writes }: Step) =>
  writes.some(trims) ? writes.findLast((write) => write.op === "open" || trims(write)) : undefined;

/** Once this write is made, all that the step discards is gone. A stream's delete needs no wait for its successor. */
export const endsLoss = (step: Step, write: Write) =>
  write === (step.writes.find(({ op, aside }) => op === "delete" && aside) ?? lastingWrites(step).at(-1)) ||
  write === lastOfTrim(step) ||
  (does(write, "removes") && write.consumer === undefined && !restores(step));

/** Throws `NatsFailure`. */
export async function discardedSince(servers: Servers, step: Step, before: Tally[]): Promise<number> {
  const count = async () => {
    const counts = (step.victims ?? []).map((victim, index) => lostFrom(servers, step, victim, before[index] as Tally));
    return (await Promise.all(counts)).reduce((sum, each) => sum + each, 0);
  };
  let discarded = await count();
  for (let looks = 1; looks < MOST_LOOKS && discarded < (step.loses || 1); looks++) {
    await sleep(SETTLE_MS);
    const [earlier, now] = [discarded, await count()];
    discarded = now;
    if (now === earlier && looks > 1) break;
  }
  return discarded;
}

async function lostFrom(servers: Servers, step: Step, victim: ObjectName, before: Tally): Promise<number> {
  const isDeleted = step.writes.some((write) => write.op === "delete" && takesStream(write, victim.stream));
  const restore = isDeleted ? step.writes.find((write) => write.op === "restore") : undefined;
  if (isDeleted && !restore) return before.messages;
  if (restore?.snapshotId) return lostToRestore(servers, step, restore, before);
  const after = await tally(servers, restore ?? victim);
  return Math.max(0, before.messages + Number(BigInt(after.last_seq) - BigInt(before.last_seq)) - after.messages);
}

/** What was stored since the snapshot, and what both held but the restore has dropped. */
async function lostToRestore(servers: Servers, step: Step, restored: ObjectName, before: Tally): Promise<number> {
  const { unsaved, messages } = before;
  if (unsaved === undefined) return storedSinceSnapshot(step, before);
  if (!step.omits) return unsaved;
  const after = await tally(servers, restored, step.savedTo);
  const dropped = step.omits.of - (after.messages - (after.unsaved ?? 0));
  return unsaved + Math.max(0, Math.min(dropped, step.omits.most, messages - unsaved));
}
