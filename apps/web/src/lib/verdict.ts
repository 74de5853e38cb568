import {
  type Change,
  countedHazards,
  groupNotices,
  type Hazard,
  hasEnded,
  type Plan,
  type Summary,
} from "@headgate/shared/contract";
import { formatCount, listSome } from "@headgate/shared/values";

const HAZARD_TITLES: Record<Hazard["code"], string> = {
  // Where messages are lost today, their count is the title.
  "data-loss": "Data loss, no messages today",
  missing: "Missing from the server",
  unprotect: "Ends protection",
  disconnect: "Cuts clients off",
  overwrite: "Undoes a change made outside the folder",
  takeover: "Takes over from another owner",
  irreversible: "Cannot be undone",
  interruption: "Interrupts publishers",
  replay: "Delivers messages again",
  skip: "Skips messages",
};

/** Undefined if none is lost today. */
export const lostMessages = (hazards: readonly Hazard[]) => countedHazards(hazards, "data-loss");

/** "delivers 40 messages again and skips 1 message", or empty. */
function moved(hazards: readonly Hazard[]): string {
  const [again, skipped] = [countedHazards(hazards, "replay"), countedHazards(hazards, "skip")];
  return [again && `delivers ${again} again`, skipped && `skips ${skipped}`].filter(Boolean).join(" and ");
}

const capitalised = (text: string) => text.replace(/^./, (first) => first.toUpperCase());

/** "closes 3 connections and stalls 1 copy", or empty. */
function cutOff(hazards: readonly Hazard[], mayOverlap = false): string {
  const total = (key: "connections" | "copies") => hazards.reduce((sum, hazard) => sum + (hazard[key] ?? 0), 0);
  const [connections, copies] = [total("connections"), total("copies")];
  const isBound = mayOverlap || hazards.some((hazard) => hazard.connections && hazard.accuracy === "at-most");
  return [
    connections && `closes ${isBound ? "up to " : ""}${formatCount(connections, "connection")}`,
    copies && `stalls ${formatCount(copies)} ${copies === 1 ? "copy" : "copies"}`,
  ]
    .filter(Boolean)
    .join(" and ");
}

/** For those of `hazards` that have the code, with their count where they have one. */
export function hazardTitle(code: Hazard["code"], hazards: readonly Hazard[]): string {
  const own = hazards.filter((hazard) => hazard.code === code);
  const lost = lostMessages(own);
  if (lost) return `Discards ${lost}`;
  return capitalised(cutOff(own) || moved(own)) || HAZARD_TITLES[code];
}

/** As a sentence. One client may be counted by its user's hazard and by its account's. */
export function describeCutOff(changes: readonly Pick<Change, "address" | "hazards">[]): string {
  const closing = changes.filter(({ hazards }) => hazards.some(({ connections }) => connections));
  const kinds = new Set(closing.map(({ address }) => address.split("/")[0]));
  const effect = cutOff(
    changes.flatMap(({ hazards }) => hazards),
    kinds.size > 1,
  );
  return effect && `It ${effect}.`;
}

const VERBS = ["delete", "replace", "restore", "update", "create", "import", "move", "forget"] as const;
const ACTED_ON = {
  purge: "stream",
  "delete-message": "message",
  "skip-message": "message",
  reset: "consumer",
  pause: "consumer",
  resume: "consumer",
};

/** "deletes 1 resource, updates 2 and creates 1". */
export function describeSummary(summary: Partial<Summary>): string {
  const parts = VERBS.filter((action) => summary[action]).map(
    (action, index) => `${action}s ${formatCount(summary[action] ?? 0, index === 0 ? "resource" : undefined)}`,
  );
  const actions = Object.entries(ACTED_ON).flatMap(([action, noun]) => {
    const count = summary[action as keyof typeof ACTED_ON];
    return count ? `${action.split("-")[0]}s ${formatCount(count, noun)}` : [];
  });
  return listSome([...parts, ...actions], VERBS.length);
}

export interface Verdict {
  kind: "empty" | "safe" | "hazardous" | "lossy" | "blocked" | "stale" | "applied";
  /** Whether it is safe, in a few words. */
  headline: string;
  /** What it does. */
  detail: string;
}

export function verdictOf(plan: Plan): Verdict {
  const hazards = plan.changes.flatMap((change) => change.hazards);
  const lost = lostMessages(hazards);
  const effect = describeSummary(plan.summary);
  const does = effect ? `This plan ${effect}. ${describeCutOff(plan.changes)}`.trim() : "";
  const loses = lost ? ` It would discard ${lost}.` : "";

  if (plan.status === "applied") {
    const fellShort = plan.runStatus && hasEnded(plan.runStatus) && plan.runStatus !== "succeeded";
    if (fellShort)
      return {
        kind: "stale",
        headline: "Its run did not finish",
        detail: `${does} The run shows which changes were made.`,
      };
    return { kind: "applied", headline: "Already applied", detail: `${does} Its run shows how that went.` };
  }
  if (plan.status === "stale") {
    const detail = plan.staleReason ?? "Something that it relies on has changed since it was made.";
    return { kind: "stale", headline: "Out of date, and cannot be applied", detail };
  }
  if (plan.status === "blocked") {
    const guarded = plan.blockers.every(({ code }) => code === "protected");
    const headline = guarded
      ? "Blocked by protection"
      : `Blocked by ${formatCount(groupNotices(plan.blockers).length, "problem")}`;
    return { kind: "blocked", headline, detail: `${does}${loses} Nothing can be applied while it is blocked.` };
  }
  if (plan.status === "empty") {
    if (plan.actions) return { kind: "empty", headline: "Nothing to do", detail: "The warnings say why." };
    if (plan.mode === "recover")
      return { kind: "empty", headline: "Nothing to recover", detail: "No managed resource is absent." };
    const detail = plan.draft
      ? "Nothing changes on the server. Applying only saves the draft."
      : "The server already matches the definitions.";
    return { kind: "empty", headline: "No changes", detail };
  }
  if (lost) return { kind: "lossy", headline: `Discards ${lost}`, detail: does };
  // What was stored after a snapshot has gone with its server.
  const kept = plan.mode === "recover" ? "Each stream has only what its snapshot holds." : undefined;
  if (hazards.length > 0) {
    const headline = capitalised(moved(hazards)) || `Needs care: ${formatCount(hazards.length, "hazard")}`;
    return { kind: "hazardous", headline, detail: `${does} ${kept ?? "No message stored today is lost."}` };
  }
  return { kind: "safe", headline: "Safe to apply", detail: `${does} ${kept ?? "No message is lost."}` };
}
