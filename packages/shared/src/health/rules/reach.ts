import type { Look, Trouble } from "./rule.ts";

export function* unreachable({ facts }: Look): Iterable<Trouble> {
  for (const on of facts.unread) {
    if (on.why !== "server" && on.why !== "part") continue;
    const severity = on.why === "server" ? "critical" : "warning";
    // The address names the connection already.
    const detail = on.why === "server" ? on.detail.replace(/^Connection "[^"]*"( \(.*?\))?: /, "") : on.detail;
    yield { on, code: "unreachable", severity, detail, remedy: "connection" };
  }
}
