import type { ConsumerInfo } from "../../kinds/planning.ts";
import { formatCount } from "../../values/index.ts";
import { A_MOMENT_MS, type Look, type Trouble } from "./rule.ts";

export function* consumerStuck({ facts, is }: Look): Iterable<Trouble> {
  for (const { consumers } of facts.streams) {
    for (const on of consumers) {
      const { config, num_ack_pending: unacknowledged, num_redelivered: redelivered, paused } = on.info;
      const reading = is.consumers[on.path];
      if (!reading || redelivered <= reading.excused) continue;
      const { floor, exhausted, excused } = reading;
      const common = { on, code: "consumer-stuck", remedy: "stuck", basis: String(floor), lingering: paused } as const;
      const standing = floor > 0 ? `It stands at sequence ${floor}` : "It has acknowledged nothing";
      if (exhausted > excused) {
        const detail = `${standing}, and has given up on ${formatCount(exhausted - excused, "message")} after ${config.max_deliver} deliveries.`;
        yield { ...common, severity: "warning", detail, afterMs: A_MOMENT_MS };
      } else if (unacknowledged > 0) {
        const detail = `${standing}, and is given ${formatCount(redelivered - excused, "message")} again and again.`;
        // After one redelivery, a worker still has its whole ack_wait.
        const afterMs = A_MOMENT_MS + (isRepeated(on.info) ? 0 : Number(config.ack_wait ?? 0) / 1e6);
        yield { ...common, severity: "critical", detail, afterMs };
      }
    }
  }
}

/** Whether some message above the floor has certainly been redelivered twice. */
function isRepeated({ delivered, ack_floor: floor, num_redelivered: redelivered }: ConsumerInfo): boolean {
  const deliveries = (delivered?.consumer_seq ?? 0) - (floor?.consumer_seq ?? 0);
  const messages = Number(delivered?.stream_seq ?? 0) - Number(floor?.stream_seq ?? 0);
  return deliveries - messages > redelivered;
}
