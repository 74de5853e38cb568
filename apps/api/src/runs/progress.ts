import type { Failure, RunStep, Step, StepStatus } from "@headgate/shared";
import type { OutlineEntry } from "../plans/index.ts";
import type { SnapshotFacts } from "../snapshots/index.ts";

export type EndStatus = Extract<StepStatus, "succeeded" | "failed" | "stale" | "skipped" | "cancelled" | "unknown">;

/** What is known of a step that moves or discards data. */

/** One row of a run's journal. Numbers are indexes of steps. The parts take effect in the order given here. */
export interface Entry {
  /** Writes that have taken effect. */
  wrote?: number[];
  /** Deferred steps, planned again now that they can go on. */
  replanned?: [number, Step][];
  waiting?: [number, string][];
  facts?: [number, SnapshotFacts][];
  /** Steps that are being rolled back, and how they will then end. */
  undoing?: [number, EndStatus, Failure][];
  ended?: [number, EndStatus, Failure?][];
  /** Steps whose overrides have been cleared from the tenant. */
  tidied?: number[];
  /** Intents: the next write of each of these steps is about to be sent. */
  begun?: number[];
}

/** Where each step of a run stands. It is what the journal adds up to, for the worker and for readers alike. */
export class Progress {
  /** How many of its writes are done. */
  readonly written = new Map<number, number>();
  /** Its next write may or may not have reached the server. */
  readonly inFlight = new Set<number>();
  readonly replanned = new Map<number, Step>();
  readonly waiting = new Map<number, string>();
  readonly ended = new Map<number, { status: EndStatus; error?: Failure }>();
  readonly facts = new Map<number, SnapshotFacts>();
  readonly undoing = new Map<number, { status: EndStatus; error: Failure }>();
  readonly tidied = new Set<number>();

  constructor(entries: Entry[] = []) {
    for (const entry of entries) this.add(entry);
  }

  add({
    wrote = [],
    replanned = [],
    waiting = [],
    facts = [],
    undoing = [],
    ended = [],
    tidied = [],
    begun = [],
  }: Entry): void {
    for (const index of wrote) {
      this.written.set(index, (this.written.get(index) ?? 0) + 1);
      this.inFlight.delete(index);
      this.waiting.delete(index);
    }
    for (const [index, step] of replanned) {
      this.replanned.set(index, step);
      this.waiting.delete(index);
    }
    for (const [index, reason] of waiting) this.waiting.set(index, reason);
    for (const [index, news] of facts) this.facts.set(index, { ...this.facts.get(index), ...news });
    for (const [index, status, error] of undoing) this.undoing.set(index, { status, error });
    for (const [index, status, error] of ended) {
      this.undoing.delete(index);
      this.ended.set(index, { status, error: error ?? undefined });
      this.inFlight.delete(index);
      this.waiting.delete(index);
    }
    for (const index of tidied) this.tidied.add(index);
    for (const index of begun) if (!this.ended.has(index)) this.inFlight.add(index);
  }

  hasBegun(index: number): boolean {
    return this.inFlight.has(index) || this.written.has(index);
  }

  /** `runEnded` shows a step that was never reached as skipped. */
  view([address, action, index]: OutlineEntry, runEnded: boolean): RunStep {
    const end = this.ended.get(index);
    const step = this.replanned.get(index);
    // A deferred create with `adopt` may turn out to be an import.
    const taken = step?.address === address ? step.action : action;
    const { transfer, snapshotId: saved, unchanged, interruptedMs, discarded } = this.facts.get(index) ?? {};
    const snapshotId = unchanged ? undefined : saved;
    const known = { address, action: taken, snapshotId, interruptedMs, discarded: discarded ?? undefined };
    if (end) return { ...known, status: end.status, error: end.error ?? null };
    if (runEnded) return { ...known, status: "skipped", error: null };
    const waitingFor = this.waiting.get(index);
    const status = waitingFor !== undefined ? "waiting" : this.hasBegun(index) || transfer ? "running" : "pending";
    return { ...known, status, error: null, waitingFor, transfer: transfer ?? undefined };
  }
}

export function stepsIn({
  wrote = [],
  replanned = [],
  waiting = [],
  facts = [],
  ended = [],
  begun = [],
}: Entry): number[] {
  return [...wrote, ...begun, ...[...replanned, ...waiting, ...facts, ...ended].map(([index]) => index)];
}
