import { setTimeout as sleep } from "node:timers/promises";
import { backlogOf, isStreamInfo, type ObjectName } from "@headgate/shared";
import { readInfo } from "../read.ts";
import type { Places } from "./driver.ts";

/** Consumers that acknowledge nothing for this long are not keeping up. */
const IDLE_MS = 1500;
const MOST_DRAINING_MS = 10_000;
const LOOK_MS = 20;

/**
 * Waits while a queue's or a consumer's workers finish the messages that it holds now. Gives 0 once they have,
 * or else how many it still holds.
 */
export async function leftAfterDraining(servers: Places, name: ObjectName): Promise<number> {
  const look = async () => {
    const info = await servers.use(name.place, (session) => readInfo(session, name));
    if (!info) return { held: 0, done: 0 };
    if (!isStreamInfo(info)) return { held: backlogOf(info), done: info.ack_floor?.consumer_seq ?? 0 };
    return { held: info.state.messages, done: Number(info.state.last_seq) - info.state.messages };
  };
  const [first, began] = [await look(), performance.now()];
  let [last, movedAt] = [first, began];
  while (last.held > 0 && last.done < first.done + first.held) {
    if (performance.now() > Math.min(movedAt + IDLE_MS, began + MOST_DRAINING_MS)) return last.held;
    await sleep(LOOK_MS);
    const now = await look();
    if (now.done > last.done) movedAt = performance.now();
    last = now;
  }
  return 0;
}
