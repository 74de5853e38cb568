import { THRESHOLDS } from "../../contract/index.ts";
import { backlogOf } from "../../kinds/planning.ts";
import { formatCount } from "../../values/index.ts";
import type { Look, Trouble } from "./rule.ts";

/** A finding stays until the backlog has fallen to this share of its threshold. */
const CLEARS_AT = 0.75;
const ADVICE = " Start or add workers, which loses nothing. A reset ahead skips messages.";

export function* consumerLag({ facts }: Look): Iterable<Trouble> {
  for (const { consumers } of facts.streams) {
    for (const on of consumers) {
      const { num_pending: pending, num_ack_pending: unacknowledged, paused } = on.info;
      const [backlog, most] = [backlogOf(on.info), on.alerts.lag ?? THRESHOLDS.lag.default];
      if (backlog <= most * CLEARS_AT) continue;
      const parts = `${formatCount(pending)} undelivered and ${formatCount(unacknowledged)} unacknowledged`;
      yield {
        on,
        code: "consumer-lag",
        severity: "warning",
        detail: `It is ${paused ? "paused, and " : ""}${formatCount(backlog, "message")} behind: ${parts}.${paused ? "" : ADVICE}`,
        remedy: paused ? "resume" : "workers",
        basis: String(most),
        // Whoever paused it expects a backlog, but pausing mends none.
        lingering: backlog <= most || paused,
      };
    }
  }
}
