import type { HealthCode, Remedy, Severity } from "../../contract/index.ts";
import type { Facts, Watched } from "../facts.ts";
import type { Readings } from "../readings.ts";

/** What a rule sees wrong in one look. `settle` decides whether that makes a finding. */
export interface Trouble {
  on: Watched;
  code: HealthCode;
  severity: Severity;
  detail: string;
  remedy: Remedy;
  /** What it rests on, such as a threshold or a position. A trouble on another basis starts afresh. */
  basis?: string;
  /** It counts only once looks this far apart have seen it. */
  afterMs?: number;
  /** Enough to keep a finding open, and too little to raise one. */
  lingering?: boolean;
}

export interface Look {
  facts: Facts;
  is: Readings;
  was: Readings | undefined;
}

export type Rule = (look: Look) => Iterable<Trouble>;

/** Long enough for an election, a reconnect or a retry. */
export const A_MOMENT_MS = 5000;
