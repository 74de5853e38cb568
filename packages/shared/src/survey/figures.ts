import type { LiveFigures } from "../contract/index.ts";
import { backlogOf, type Info } from "../plan/live.ts";

export function figuresOf(info: Info): LiveFigures {
  const { created, config } = info;
  if (!("state" in info)) {
    const { num_pending: pending, num_ack_pending: ackPending, num_redelivered: redelivered } = info;
    return { created, backlog: backlogOf(info), pending, ackPending, redelivered };
  }
  // Some tools write the largest 64-bit number to mean "no limit".
  const limit = (key: string) => {
    const value = Number(config[key]);
    return value > 0 && Number.isSafeInteger(value) ? value : undefined;
  };
  const { messages, bytes, consumer_count: consumers } = info.state;
  return { created, messages, bytes, consumers, maxMessages: limit("max_msgs"), maxBytes: limit("max_bytes") };
}
