import type { ConsumerInfo } from "../../kinds/planning.ts";
import { formatCount } from "../../values/index.ts";
import type { WatchedConsumer } from "../facts.ts";
import type { ConsumerReading } from "../readings.ts";
import { A_MOMENT_MS, type Look, type Trouble } from "./rule.ts";

export function* consumerStuck({ facts, is }: Look): Iterable<Trouble> {
  for (const { info, consumers } of facts.streams) {
    for (const on of consumers) {
      const reading = is.consumers[on.path];
      // After a crash, NATS may go on counting the redeliveries of messages that it no longer has.
      const hasNoneLeft = info.state.messages === 0 || info.state.first_seq > (on.info.delivered?.stream_seq ?? 0);
      const trouble = reading && !hasNoneLeft && (poisoned(on, reading) ?? abandoned(on));
      if (trouble) yield trouble;
    }
  }
}

function poisoned(on: WatchedConsumer, { floor, exhausted, excused }: ConsumerReading): Trouble | undefined {
  const { config, num_ack_pending: unacknowledged, num_redelivered: redelivered, paused } = on.info;
  if (redelivered <= excused) return undefined;
  const common = { on, code: "consumer-stuck", remedy: "stuck", basis: String(floor), lingering: paused } as const;
  const standing = floor > 0 ? `It has acknowledged up to sequence ${floor}` : "It has acknowledged nothing";
  if (exhausted > excused) {
    const detail = `${standing}, and has given up on ${formatCount(exhausted - excused, "message")} after ${config.max_deliver} deliveries.`;
    return { ...common, severity: "warning", detail, afterMs: A_MOMENT_MS };
  }
  if (unacknowledged === 0) return undefined;
  const detail = `${standing}, and is given ${formatCount(redelivered - excused, "message")} again and again.`;
  // After one redelivery, a worker still has its whole ack_wait.
  const afterMs = A_MOMENT_MS + (isRepeated(on.info) ? 0 : Number(config.ack_wait ?? 0) / 1e6);
  return { ...common, severity: "critical", detail, afterMs };
}

/** Its workers took all that they may and went away. Nothing is redelivered then, since nobody asks. */
function abandoned(on: WatchedConsumer): Trouble | undefined {
  const { config, delivered, num_ack_pending: unacknowledged, num_waiting: waiting, push_bound, paused } = on.info;
  const most = Number(config.max_ack_pending);
  if (!(most > 0 && unacknowledged >= most) || waiting > 0 || push_bound) return undefined;
  return {
    on,
    code: "consumer-stuck",
    severity: "critical",
    detail: `It is at its max_ack_pending, with ${formatCount(unacknowledged, "message")} past ack_wait, and no worker asks for them. Start its workers.`,
    remedy: "workers",
    // A worker that reports progress on a long job moves last_active.
    basis: `${delivered?.consumer_seq} ${delivered?.last_active}`,
    afterMs: A_MOMENT_MS + Number(config.ack_wait ?? 0) / 1e6,
    lingering: paused,
  };
}

/** Whether some message above the floor has certainly been redelivered twice. */
function isRepeated({ delivered, ack_floor: floor, num_redelivered: redelivered }: ConsumerInfo): boolean {
  const deliveries = (delivered?.consumer_seq ?? 0) - (floor?.consumer_seq ?? 0);
  const messages = Number(delivered?.stream_seq ?? 0) - Number(floor?.stream_seq ?? 0);
  return deliveries - messages > redelivered;
}
