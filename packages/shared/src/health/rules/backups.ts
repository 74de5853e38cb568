import type { Facts } from "../facts.ts";
import type { Look, Trouble } from "./rule.ts";

export function* backupLate({ facts }: Look): Iterable<Trouble> {
  for (const { address, status, isLate, detail } of facts.backups) {
    const lead = { failed: "Its last backup failed. ", impossible: "It cannot be backed up. " }[status as string] ?? "";
    yield {
      on: { address, path: "", alerts: facts.alertsAt(address) },
      code: "backup-late",
      severity: isLate && status !== "impossible" ? "critical" : "warning",
      detail: lead + detail + (status === "impossible" ? " Change that, or set backup: false on it." : ""),
      remedy: status === "impossible" ? "definition" : needsRecovery(facts, address) ? "recover" : "backups",
    };
  }
}

/** It is gone, or an unfinished copy, so another backup would fail too. */
function needsRecovery({ streams, unread, answered }: Facts, address: string): boolean {
  const isAllRead = answered > 0 && unread.every(({ why }) => why === "busy");
  return isAllRead && !streams.some((stream) => stream.address === address);
}
