import type { Place, SnapshotCause } from "../../contract/index.ts";
import type { Config } from "../../fields/index.ts";
import type { Int } from "../../values/index.ts";
import type { Future } from "../future.ts";
import type { Findings, Item } from "../item.ts";
import type { StreamInfo } from "../live.ts";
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
  /** The original stays until the copy is verified. */
  copyFirst: boolean;
  /** For a restore: the existing stream's last sequence when its loss was counted. */
  countedTo?: Int;
  savedTo?: Int;
}

/** What the plan has decided about keeping data. */
export class Keeping {
  readonly snapshots = new Map<Item, WantedSnapshot[]>();
  readonly carries = new Map<Item, Carry>();
  /** Consumers that come over with their stream, position and all. */
  readonly carried = new Set<Item>();
  /** Replaces that could be migrations. */
  readonly hinted = new Set<Item>();
}

export interface Assessing {
  future: Future;
  findings: Findings;
  keeping: Keeping;
  input: NonNullable<KeepingInput["keeping"]>;
  consumersOf(stream: Item): Item[];
}

/** Why the login or the installation rules a transfer out. */
export function refusalOf(
  { future, findings, input }: Assessing,
  asker: Item,
  question: { place: Place; stream: string },
  way: "snapshot" | "restore",
): string | undefined {
  return (way !== "restore" && input.storeFault) || future.ask({ ask: way, ...question }, asker, findings)?.refusal;
}

/** Takes back what the ordinary checks said of an item that is not recreated empty after all. */
export function withdrawLoss(item: Item, findings: Findings): void {
  const risks = findings.risks.get(item) ?? [];
  findings.risks.set(
    item,
    risks.filter(({ code, victim, lasting }) => code !== "data-loss" || victim || lasting),
  );
}
