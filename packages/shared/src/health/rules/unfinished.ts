import { A_MOMENT_MS, type Look, type Trouble } from "./rule.ts";

export function* unfinishedCopy({ facts }: Look): Iterable<Trouble> {
  if (facts.hasRun) return;
  const detail =
    "A run has left it unfinished: it is closed to publishers, and may lack messages. Recover the tenant, or restore a snapshot. If it is not managed, delete it.";
  for (const on of facts.unread) {
    // Its run may have ended between the listing and now.
    if (on.why === "busy")
      yield { on, code: "unfinished-copy", severity: "critical", detail, remedy: "recover", afterMs: A_MOMENT_MS };
  }
}
