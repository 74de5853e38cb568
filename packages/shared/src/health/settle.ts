// Turns what the rules see in one look into findings that are raised once, and cleared once.
import type { HealthCode, Remedy, Severity } from "../contract/index.ts";
import { type Facts, isUnread } from "./facts.ts";
import { type Readings, readingsOf } from "./readings.ts";
import { RULES } from "./rules/index.ts";
import type { Trouble } from "./rules/rule.ts";

export interface OpenFinding {
  address: string;
  code: HealthCode;
  severity: Severity;
  detail: string;
  remedy: Remedy;
  path: string;
  basis: string;
  since: number;
}

/** A trouble that has to last before it counts. */
interface Suspect {
  since: number;
  basis: string;
  isRipe: boolean;
  /** It is ripe, or follows right on one that was, and so keeps that one's finding open. */
  holds: boolean;
}

/** What one look leaves for the next. The maps are by `findingKey`. */
export interface HealthMemory {
  readings: Readings;
  suspects: Record<string, Suspect>;
  /** When each was cleared within the last hour. */
  cleared: Record<string, number[]>;
  /** Since when each finding that flaps has had no trouble. */
  calm: Record<string, number>;
}

export interface Settled {
  memory: HealthMemory;
  findings: OpenFinding[];
  /** When another look would decide something. */
  lookAgainAt?: number;
}

/** A finding that has been cleared this often within an hour has to stay away for a while before it is again. */
const FLAPPING = { times: 2, withinMs: 60 * 60_000, calmMs: 15 * 60_000 };
const CALM = "It is gone for now, but keeps coming back. ";

export const findingKey = ({ address, code }: { address: string; code: string }) => `${code} ${address}`;

export function settle(facts: Facts, open: readonly OpenFinding[], was?: HealthMemory, rules = RULES): Settled {
  const { at } = facts;
  const readings = readingsOf(facts, was?.readings);
  const memory: HealthMemory = { readings, suspects: {}, cleared: {}, calm: {} };
  const left = new Map(open.map((finding) => [findingKey(finding), finding]));
  const findings = new Map<string, OpenFinding>();
  const turnedOff = new Set<string>();
  let lookAgainAt: number | undefined;
  const lookAgain = (time: number) => {
    lookAgainAt = Math.min(lookAgainAt ?? time, time);
  };

  function suspect(key: string, basis: string, afterMs: number): Suspect {
    const before = was?.suspects[key];
    const isSame = before?.basis === basis;
    const since = isSame ? before.since : at;
    const isRipe = (isSame && before.isRipe) || at - since >= afterMs;
    // One that is always there on another basis, as a consumer that retries and moves on, is left to the schedule.
    if (!isRipe && (!before || isSame || before.isRipe)) lookAgain(since + afterMs);
    memory.suspects[key] = { since, basis, isRipe, holds: isRipe || Boolean(isSame ? before.holds : before?.isRipe) };
    return memory.suspects[key];
  }

  function weigh({ on, code, severity, detail, remedy, basis = "", afterMs, lingering }: Trouble): void {
    const { address, path, alerts } = on;
    const key = findingKey({ address, code });
    if (alerts[code] === false) turnedOff.add(key);
    if (alerts[code] === false || findings.has(key)) return;
    const before = left.get(key);
    if (lingering && before?.basis !== basis) return;
    const { since = at, isRipe = true, holds = true } = afterMs ? suspect(key, basis, afterMs) : {};
    if (before ? holds || before.basis === basis : isRipe)
      findings.set(key, { address, code, severity, detail, remedy, path, basis, since: before?.since ?? since });
  }

  for (const rule of rules) for (const trouble of rule({ facts, is: readings, was: was?.readings })) weigh(trouble);

  for (const [key, times] of Object.entries(was?.cleared ?? {})) {
    const recent = times.filter((time) => at - time < FLAPPING.withinMs);
    if (recent.length > 0) memory.cleared[key] = recent;
  }
  for (const [key, finding] of left) {
    if (findings.has(key) || turnedOff.has(key)) continue;
    const calmSince = was?.calm[key] ?? at;
    const cleared = memory.cleared[key] ?? [];
    if (isUnread(facts, finding.path)) findings.set(key, finding);
    else if (cleared.length >= FLAPPING.times && at - calmSince < FLAPPING.calmMs) {
      memory.calm[key] = calmSince;
      lookAgain(calmSince + FLAPPING.calmMs);
      findings.set(key, { ...finding, severity: "warning", detail: CALM + finding.detail.replace(CALM, "") });
    } else memory.cleared[key] = [...cleared, at];
  }
  return { memory, findings: [...findings.values()], lookAgainAt };
}
