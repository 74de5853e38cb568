import type { Hazard } from "../../../contract/index.ts";
import type { Config } from "../../../fields/index.ts";
import type { Findings, Found, Item, Question, Questions } from "../../../plan/index.ts";
import type { LocalName } from "../../../resolve/index.ts";
import { formatCount, type Int } from "../../../values/index.ts";
import type { Inventory } from "../inventory.ts";

export type Accuracy = "exact" | "at-most";

export interface Loss {
  messages: number;
  accuracy: Accuracy;
  detail: string;
}

export type Affects = NonNullable<Hazard["affects"]>;

export type Ask = <K extends keyof Questions>(question: Question<K> & { ask: K }) => Questions[K]["answer"] | undefined;

/** A change to an object that exists, as the rules see it. Configs are normalised. */
export interface Edit {
  item: Item;
  found: Found;
  before: Config;
  after: Config;
  inventory: Inventory;
  findings: Findings;
}

export function counted(messages: number, accuracy: Accuracy, total: number): string {
  const qualifier = accuracy === "at-most" ? "up to " : "";
  return `${qualifier}${formatCount(messages)} of ${formatCount(Math.max(total, messages), "message")}`;
}

/** Nothing is lost of nothing, exactly. */
export const atMost = (messages: number) => ({ messages, accuracy: messages > 0 ? "at-most" : "exact" }) as const;

/** An unset limit is no limit. */
export function isLowered(before: Config, after: Config, key: string): boolean {
  return after[key] !== undefined && (before[key] === undefined || (after[key] as Int) < (before[key] as Int));
}

/** How far a loss may grow beyond what was acknowledged, so that a busy stream can still be changed. */
export const toleratedLoss = (acknowledged: number) => (acknowledged > 0 ? 2 * acknowledged + 1000 : 0);

export const consumersOn = ({ stream }: LocalName, names: string[]) => names.map((consumer) => ({ stream, consumer }));
