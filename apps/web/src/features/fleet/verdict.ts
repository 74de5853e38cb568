import type { Blocker, FleetGroup, FleetPlan, Summary } from "@headgate/shared/contract";
import { formatCount } from "@headgate/shared/values";
import { describeCutOff, describeSummary, lostMessages, type Verdict } from "../../lib/verdict.ts";

/** What a rollout means for a group, in the order that the verdict names them. */
const FATES = ["safe", "lossy", "hazardous", "blocked", "pending", "empty"] as const;
export type Fate = (typeof FATES)[number];

export function fateOf({ status, changes }: FleetGroup): Fate {
  if (status === "blocked" || status === "empty") return status;
  if (changes.some(({ deferred }) => deferred)) return "pending";
  const hazards = changes.flatMap((change) => change.hazards);
  return lostMessages(hazards) ? "lossy" : hazards.length > 0 ? "hazardous" : "safe";
}

/** A rollout skips the tenants that are blocked or not there yet. */
export function goesAhead(group: FleetGroup): boolean {
  return !["blocked", "pending", "empty"].includes(fateOf(group));
}

export function countTenants(groups: readonly FleetGroup[]): number {
  return groups.reduce((sum, { tenants }) => sum + tenants.length, 0);
}

/** The largest group that changes, which the others are told apart from. */
export function usualOf(groups: readonly FleetGroup[]): FleetGroup | undefined {
  return groups.filter(goesAhead).findLast((group, _, all) => all.every((other) => size(other) <= size(group)));
}

const size = ({ tenants }: FleetGroup) => tenants.length;

const OBSTACLES: Partial<Record<Blocker["code"], string>> = {
  unreachable: "unreachable",
  unauthorized: "access refused",
  protected: "blocked by protection",
};

export function obstacleOf({ blockers }: FleetGroup): string {
  const [code, ...others] = new Set(blockers.map((blocker) => blocker.code));
  return (code && others.length === 0 && OBSTACLES[code]) || "blocked";
}

/** `@` stands for a verb's ending, which depends on the count. */
function phraseOf(group: FleetGroup, usual: FleetGroup | undefined): string {
  const fate = fateOf(group);
  if (fate === "blocked") return obstacleOf(group);
  if (fate === "pending") return "not there yet";
  if (fate === "empty") return "no changes";
  const danger = { safe: "", lossy: ", losing messages", hazardous: ", with hazards" }[fate];
  if (group === usual) {
    const these = group.changes.length === 1 ? "this change" : `these ${formatCount(group.changes.length)} changes`;
    return these + danger;
  }
  if (fate === "safe" || (usual && fate === fateOf(usual))) return `other changes${danger}`;
  const addresses = new Set(group.changes.map(({ address }) => address));
  const also = usual?.changes.every(({ address }) => addresses.has(address)) ? "also " : "";
  return `${also}${fate === "lossy" ? "lose@ messages" : "need@ care"}`;
}

/** "987 tenants: these 2 changes; 11: also lose messages; 2: unreachable". */
export function describeGroups(groups: readonly FleetGroup[]): string {
  const usual = usualOf(groups);
  const rank = (group: FleetGroup) => (group === usual ? -1 : FATES.indexOf(fateOf(group)));
  const counts = new Map<string, number>();
  for (const group of groups.toSorted((a, b) => rank(a) - rank(b))) {
    const phrase = phraseOf(group, usual);
    counts.set(phrase, (counts.get(phrase) ?? 0) + size(group));
  }
  return [...counts]
    .map(([phrase, count], index) => {
      const who = formatCount(count, index === 0 ? "tenant" : undefined);
      return `${who}: ${phrase.replace("@", count === 1 ? "s" : "")}`;
    })
    .join("; ");
}

export function fleetVerdictOf({ status, groups, draft, where, documents, mode }: FleetPlan): Verdict {
  if (status === "stale") {
    const detail = documents
      ? "A document has been saved, or the folder applied, since. Plan the folder again."
      : "A document that it drafts has been saved since. Planning again shows both versions.";
    return { kind: "stale", headline: "Out of date, and cannot be applied", detail };
  }
  if (groups.length === 0) {
    const detail = where ? "Its condition holds for none of them." : "There are no tenants yet.";
    return { kind: "empty", headline: "No tenant to plan", detail };
  }
  const headline = describeGroups(groups);
  if (status === "applied") {
    return { kind: "applied", headline, detail: "Already applied. Its rollout shows how that went." };
  }
  const going = groups.filter(goesAhead);
  const skipped = countTenants(groups.filter((group) => ["blocked", "pending"].includes(fateOf(group))));
  if (going.length === 0 && skipped > 0)
    return { kind: "blocked", headline, detail: "No tenant's changes can be made." };
  const overwrites = documents?.some(({ hazards }) => hazards.length > 0);
  if (going.length === 0) {
    const detail =
      draft || documents?.length
        ? `Nothing changes on any server. Applying only ${documents ? "saves the documents" : "moves the tenants to the draft"}.`
        : "Every server already matches its definitions.";
    return { kind: overwrites ? "hazardous" : "empty", headline, detail };
  }

  const summary: Partial<Summary> = {};
  for (const group of going)
    for (const { action } of group.changes) summary[action] = (summary[action] ?? 0) + size(group);
  const hazards = going.flatMap(({ changes }) => changes.flatMap((change) => change.hazards));
  const lost = lostMessages(hazards);
  const kept = mode
    ? "Each stream has only what its snapshot holds."
    : `No message ${hazards.length > 0 ? "stored today " : ""}is lost.`;
  const detail = [
    `In all, the rollout ${describeSummary(summary)}.`,
    describeCutOff(going.flatMap(({ changes }) => changes)),
    lost ? `It discards ${lost}.` : kept,
    skipped > 0 ? `It skips ${formatCount(skipped, "tenant")}.` : "",
  ]
    .filter(Boolean)
    .join(" ");
  return { kind: lost ? "lossy" : overwrites || hazards.length + skipped > 0 ? "hazardous" : "safe", headline, detail };
}
