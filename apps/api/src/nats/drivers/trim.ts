import { setTimeout as sleep } from "node:timers/promises";
import type { Info, StreamInfo } from "@headgate/shared";

const LOOK_MS = 500;
/** NATS 2.9, the slowest, trims about nine times as many. A queue's workers seldom take that many, and then soon run out. */
const LEAST_GONE_PER_LOOK = 500;

/** A server shows a lower limit for each subject before it has trimmed to it. Where its answer is lost, this waits instead. */
export async function untilTrimmed(read: () => Promise<Info | null>): Promise<void> {
  const count = async () => ((await read()) as StreamInfo | null)?.state.messages ?? 0;
  for (let before = await count(); ; ) {
    const now = await sleep(LOOK_MS).then(count);
    if (before - now < LEAST_GONE_PER_LOOK) return;
    before = now;
  }
}
