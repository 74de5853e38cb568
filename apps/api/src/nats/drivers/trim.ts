// A server shows a lower limit for each subject before it has trimmed to it, and answers the update only afterwards.
import { setTimeout as sleep } from "node:timers/promises";
import type { Info, StreamInfo } from "@headgate/shared";
import { WRITE_TIMEOUT_MS } from "./request.ts";

const SLOWEST_MESSAGES_PER_MS = 5;
const STILL_MS = 500;

export const trimTimeoutMs = (messages: number) => WRITE_TIMEOUT_MS + Math.floor(messages / SLOWEST_MESSAGES_PER_MS);

/** For a trim whose answer was lost: waits until no more messages go. */
export async function untilTrimmed(messages: number, read: () => Promise<Info | null>): Promise<void> {
  const giveUpAt = performance.now() + trimTimeoutMs(messages);
  const gone = async () => {
    const state = ((await read()) as StreamInfo | null)?.state;
    return state && BigInt(state.last_seq) - BigInt(state.messages);
  };
  for (let before = await gone(); performance.now() < giveUpAt; ) {
    const now = await sleep(STILL_MS).then(gone);
    if (now === before) return;
    before = now;
  }
}
