import { setTimeout as sleep } from "node:timers/promises";
import type { ObjectName, StreamInfo } from "@headgate/shared";
import { readBacklog } from "../backlog.ts";
import { readInfo } from "../read.ts";
import type { Session } from "../session.ts";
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
  const look = () => servers.use(name.place, (session) => progressOf(session, name));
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

async function progressOf(session: Session, name: ObjectName): Promise<{ held: number; done: number }> {
  if (name.consumer !== undefined) {
    const found = await readBacklog(session, name);
    return { held: found?.messages ?? 0, done: found?.info.ack_floor?.consumer_seq ?? 0 };
  }
  const { messages = 0, last_seq = 0 } = (await readInfo<StreamInfo>(session, name))?.state ?? {};
  return { held: messages, done: Number(last_seq) - messages };
}
