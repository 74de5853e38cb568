// Tells how many messages a step has really discarded, from a look at its streams before and after.
import { setTimeout as sleep } from "node:timers/promises";
import type { Int, ObjectName, Step, StreamInfo } from "@headgate/shared";
import type { Servers } from "../../nats/observer.ts";
import { readInfo } from "../../nats/read.ts";
import { storedSinceSnapshot } from "./recount.ts";

export interface Tally {
  messages: number;
  last_seq: Int;
}

/** Some trimming follows the server's reply. */
const SETTLE_MS = 100;
const MOST_LOOKS = 10;

async function tally(servers: Servers, { place, stream }: ObjectName): Promise<Tally> {
  const info = (await servers.use(place, (session) => readInfo(session, { stream }))) as StreamInfo | null;
  return { messages: info?.state.messages ?? 0, last_seq: info?.state.last_seq ?? 0 };
}

export const tallyVictims = (servers: Servers, { victims = [] }: Step) =>
  Promise.all(victims.map((victim) => tally(servers, victim)));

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
  const isDeleted = step.writes.some(
    ({ op, stream, consumer }) => op === "delete" && consumer === undefined && stream === victim.stream,
  );
  const restore = isDeleted ? step.writes.find((write) => write.op === "restore") : undefined;
  if (isDeleted && !restore) return before.messages;
  if (restore?.snapshotId) return storedSinceSnapshot(step, before);
  const after = await tally(servers, restore ?? victim);
  return Math.max(0, before.messages + Number(BigInt(after.last_seq) - BigInt(before.last_seq)) - after.messages);
}
