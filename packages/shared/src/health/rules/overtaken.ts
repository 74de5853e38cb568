// The server reports no such loss, and a consumer's position also falls behind for harmless reasons: its filter
// matches nothing, or newer values replace older ones. So this asks for a limit that is at work, and for evidence.
import { textsIn } from "../../fields/index.ts";
import { type ConsumerInfo, filtersOf } from "../../kinds/planning.ts";
import type { StreamInfo } from "../../plan/index.ts";
import { coversAll, formatCount } from "../../values/index.ts";
import { type ConsumerReading, earlier } from "../readings.ts";
import type { Look, Trouble } from "./rule.ts";

/** This close to a limit, or to the stream's oldest message, counts as there. */
const NEARLY = 0.9;

export function* consumerOvertaken({ facts, is, was }: Look): Iterable<Trouble> {
  for (const { info: stream, consumers } of facts.streams) {
    if (stream.state.last_seq > Number.MAX_SAFE_INTEGER) continue;
    for (const on of consumers) {
      const limit = limitAtWork(stream, on.info, facts.at);
      const [now, before] = [is.consumers[on.path], earlier(was?.consumers, on)];
      if (!limit || !now) continue;
      const lost = readsAll(on.info, stream) ? lostOfAll(stream, on.info, now, before) : undefined;
      const isLosing = lost === undefined ? losesSome(stream, on.info, now, before) : lost > 0;
      const isAtOldest = now.pending > 0 && now.pending >= stream.state.messages * NEARLY;
      const hasStood = lost === undefined && gapOf(stream, on.info) > 0 && now.deliveries === before?.deliveries;
      if (!isLosing && !isAtOldest && !hasStood) continue;
      yield {
        on,
        code: "consumer-overtaken",
        severity: "critical",
        detail: `Its stream's ${limit} has discarded ${lost ? formatCount(lost, "message") : "messages"} that it never got. Raise the limit, or have it read faster.`,
        remedy: on.info.paused ? "resume" : "definition",
        lingering: !isLosing,
      };
    }
  }
}

function limitAtWork({ config, state, created, ts }: StreamInfo, consumer: ConsumerInfo, at: number) {
  const [messages, bytes, ageMs] = [Number(config.max_msgs), Number(config.max_bytes), Number(config.max_age) / 1e6];
  if (config.discard !== "new" && state.messages > 0) {
    if (messages > 0 && state.messages >= messages) return "max_msgs";
    if (bytes > 0 && state.bytes + state.bytes / state.messages >= bytes * NEARLY) return "max_bytes";
  }
  const ageOf = (time: string) => (ts ? Date.parse(ts) : at) - Date.parse(time);
  if (!(ageMs > 0) || ageOf(created) < ageMs) return undefined;
  const isOldestDue = state.messages > 0 && ageOf(state.first_ts) >= ageMs * NEARLY;
  return isOldestDue || ageOf(consumer.delivered?.last_active ?? consumer.created) >= ageMs ? "max_age" : undefined;
}

/** Every sequence of the stream is meant for it. */
function readsAll({ config }: ConsumerInfo, { config: stream }: StreamInfo): boolean {
  if (config.deliver_policy === "last_per_subject" || Number(stream.max_msgs_per_subject) > 0) return false;
  const isPlain = stream.subjects && !stream.sources && !stream.subject_transform;
  return !stream.mirror && coversAll(filtersOf(config), isPlain ? textsIn(stream.subjects) : [">"]);
}

/** The sequences between its last delivery and the oldest message. A purge moves it along, and so leaves none. */
function gapOf({ state }: StreamInfo, { delivered, created }: ConsumerInfo): number {
  const position = Number(delivered?.stream_seq ?? 0);
  // A replicated consumer may not say where it started. What is older than itself went before its time.
  if (position === 0 && state.messages > 0 && Date.parse(state.first_ts) < Date.parse(created)) return 0;
  return Math.max(0, Number(state.first_seq) - 1 - position);
}

function lostOfAll(stream: StreamInfo, info: ConsumerInfo, now: ConsumerReading, before?: ConsumerReading): number {
  const gap = gapOf(stream, info);
  if (gap > 0 || !before || now.deliveries < before.deliveries) return gap;
  // A slow reader is always handed the oldest message, so it shows only in moving further than it was delivered.
  const isAtOldest = now.pending >= stream.state.messages * NEARLY;
  return isAtOldest ? Math.max(0, now.passed - before.passed - (now.deliveries - before.deliveries)) : 0;
}

function losesSome(stream: StreamInfo, info: ConsumerInfo, now: ConsumerReading, before?: ConsumerReading): boolean {
  if (gapOf(stream, info) === 0) return false;
  // If all that is left is meant for it, so was what came just before.
  const isAllItsOwn = now.pending > 1 && now.pending >= stream.state.messages;
  if (isAllItsOwn && !(Number(stream.config.max_msgs_per_subject) > 0)) return true;
  if (!before || now.deliveries < before.deliveries) return false;
  return now.passed > before.passed && now.pending < before.pending - (now.deliveries - before.deliveries);
}
