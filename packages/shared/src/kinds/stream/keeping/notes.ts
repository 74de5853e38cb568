import type { Place, SnapshotCause } from "../../../contract/index.ts";
import type { Config } from "../../../fields/index.ts";
import type { Analysis, Findings, Item, Step, StreamInfo } from "../../../plan/index.ts";
import type { Int } from "../../../values/index.ts";
import { Inventory } from "../inventory.ts";
import type { KeepingInput } from "./contents.ts";

export interface WantedSnapshot {
  place: Place;
  info: StreamInfo;
  version: string;
  cause: SnapshotCause;
  /** It is the step's own stream, which the step deletes. */
  doomed: boolean;
  /** A restore brings all of it back. */
  whole: boolean;
}

/** A stream that is filled from a snapshot. */
export interface Carry {
  /** Left out for a migration, which takes its own. */
  snapshotId?: string;
  bytes: number;
  /** The consumers that come with it. */
  consumers: ReadonlyMap<string, Config>;
  /** The names of those, where its snapshot holds others too. */
  only?: string[];
  /** The original stays until the copy is verified. */
  copyFirst: boolean;
  /** The original stays open until the copy has caught up. */
  online?: boolean;
  /** For a restore: the existing stream's last sequence when its loss was counted. */
  countedTo?: Int;
  savedTo?: Int;
  omits?: Step["omits"];
}

/** What the plan has decided about keeping data. */
export class Keeping {
  readonly snapshots = new Map<Item, WantedSnapshot[]>();
  readonly carries = new Map<Item, Carry>();
  /** Replaces that could be migrations. */
  readonly hinted = new Set<Item>();
}

export interface Assessing {
  inventory: Inventory;
  findings: Findings;
  keeping: Keeping;
  input: KeepingInput;
}

export function assessingOf(analysis: Analysis): Assessing {
  const { findings, input } = analysis;
  return {
    inventory: Inventory.of(analysis),
    findings,
    keeping: findings.notes(Keeping),
    input: input.keeping ?? { storeFault: "There is no snapshot store." },
  };
}

/** Why the login or the installation rules a transfer out. */
export function refusalOf(
  { inventory, input }: Assessing,
  asker: Item,
  question: { place: Place; stream: string },
  way: "snapshot" | "restore",
): string | undefined {
  return (way !== "restore" && input.storeFault) || inventory.ask({ ask: way, ...question }, asker)?.refusal;
}
