// A restore takes each consumer back to where the snapshot has it.
import type { Risk } from "../../../plan/index.ts";
import { formatCount, listSome } from "../../../values/index.ts";
import { isUsersConsumer } from "../../consumer/behaviour.ts";
import type { ConsumerInfo } from "../../consumer/questions.ts";
import type { SavedConsumer, SnapshotContents } from "./contents.ts";

/** `live` are the consumers of the stream that the snapshot was taken of. */
export function replayAfter(contents: SnapshotContents, live: ConsumerInfo[]): Risk | undefined {
  const saved = new Map(contents.consumers.map((consumer) => [consumer.name, consumer]));
  const counts = live.flatMap((info) => {
    const was = isUsersConsumer(info.config) ? saved.get(info.name) : undefined;
    const messages = was ? finishedSince(was, info, contents) : 0;
    return messages > 0 ? { name: info.name, messages } : [];
  });
  if (counts.length === 0) return undefined;
  const messages = counts.reduce((sum, each) => sum + each.messages, 0);
  const each = counts.map(({ name, messages }) => `${formatCount(messages)} for ${name}`);
  const detail = `Workers are given again what they have finished since the snapshot: up to ${listSome(each, 10)}.`;
  return { code: "replay", messages, accuracy: "at-most", detail };
}

/** Those messages may have left the stream, so they are bounded by the consumer's deliveries and by its sequences. */
function finishedSince(
  { acknowledged, floor = 0 }: SavedConsumer,
  { delivered, num_ack_pending: open }: ConsumerInfo,
  { state }: SnapshotContents,
): number {
  const { consumer_seq: deliveries = 0, stream_seq: reached = 0 } = delivered ?? {};
  // A reset counts the deliveries anew.
  const given = deliveries < acknowledged ? deliveries : deliveries - acknowledged;
  const passed = [reached, state.last_seq].map((end) => Number(BigInt(end) - BigInt(floor)));
  return Math.min(given - open, ...passed, state.messages);
}
