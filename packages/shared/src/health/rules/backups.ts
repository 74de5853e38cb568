import type { Look, Trouble } from "./rule.ts";

export function* backupLate({ facts }: Look): Iterable<Trouble> {
  for (const { address, status, isLate, detail } of facts.backups) {
    const lead = { failed: "Its last backup failed. ", impossible: "It cannot be backed up. " }[status as string] ?? "";
    yield {
      on: { address, path: "", alerts: facts.alertsAt(address) },
      code: "backup-late",
      severity: isLate && status !== "impossible" ? "critical" : "warning",
      detail: lead + detail + (status === "impossible" ? " Change that, or set backup: false on it." : ""),
      remedy: status === "impossible" ? "definition" : "backups",
    };
  }
}
