import { type Failure, listSome, type ManagedRecord, PHASE, type Step, type Write } from "@headgate/shared";
import type { Servers } from "../../nats/observer.ts";
import type { Journal } from "../journal.ts";
import type { EndStatus } from "../progress.ts";
import { Courier } from "./deliver.ts";
import { Records } from "./records.ts";

/** Writes whose intents are journalled together. */
const BATCH = 256;
/** Writes of one run that are in flight at once. */
const PIPELINE = 16;

export interface Execution {
  /** The plan's steps, with the deferred ones that have been planned again. */
  steps: Step[];
  journal: Journal;
  servers: Servers;
  records: ReadonlyMap<string, ManagedRecord>;
  /** Time has passed since the checks, so every change to an existing object is checked again. */
  resumed: boolean;
  /** The process is stopping. */
  signal: AbortSignal;
}

/** Carries out every step that is not deferred: phase by phase, intent first, and read back after. */
export class Executor {
  readonly #courier: Courier;
  readonly #records: Records;
  /** Once the run is to stop: the steps that must still be finished. */
  #owed: Set<number> | undefined;
  #stale: boolean;
  #done = 0;

  constructor(private readonly execution: Execution) {
    const { journal, servers, records, steps } = execution;
    this.#courier = new Courier(servers, () => journal.holdLease());
    this.#records = new Records(journal, records);
    this.#stale = [...journal.progress.ended.values()].some(({ status }) => status === "stale");
    for (const index of journal.progress.ended.keys()) this.#done += steps[index]?.changes.length ?? 0;
  }

  async run(): Promise<void> {
    const { journal } = this.execution;
    for (const indexes of this.#phases()) {
      for (let at = 0; at < indexes.length; at += BATCH) {
        const batch = await this.#admit(indexes.slice(at, at + BATCH));
        if (batch.length === 0) continue;
        const unsure = new Set(batch.filter((index) => journal.progress.inFlight.has(index)));
        journal.note({ begun: batch });
        await journal.flush();
        const queue = batch.values();
        const worker = async () => {
          for (const index of queue) await this.#write(index, unsure.has(index));
        };
        // Every worker is waited for, so that none is still writing when the turn passes on.
        const results = await Promise.allSettled(Array.from({ length: Math.min(PIPELINE, batch.length) }, worker));
        for (const result of results) if (result.status === "rejected") throw result.reason;
      }
    }
  }

  end(index: number, status: EndStatus, error?: Failure): void {
    const { journal, steps } = this.execution;
    journal.note({ ended: [error ? [index, status, error] : [index, status]] });
    this.#done += steps[index]?.changes.length ?? 0;
    journal.update({ done: this.#done });
    if (status === "stale") this.#stale = true;
  }

  /** The steps that have a write in each phase, in the order of the phases. */
  #phases(): number[][] {
    const { steps, journal } = this.execution;
    const phases = new Map<number, number[]>();
    for (const [index, step] of steps.entries()) {
      if (step.deferred || journal.progress.ended.has(index)) continue;
      const left = step.writes.slice(journal.progress.written.get(index) ?? 0).map(({ phase }) => phase);
      for (const phase of left.length > 0 ? left : [PHASE.records]) {
        const indexes = phases.get(phase) ?? [];
        phases.set(phase, indexes);
        indexes.push(index);
      }
    }
    return [...phases].sort(([a], [b]) => a - b).map(([, indexes]) => indexes);
  }

  /** Settles the steps that need no write, or can have none, and gives the rest. */
  async #admit(indexes: number[]): Promise<number[]> {
    const { steps, journal, signal } = this.execution;
    const { progress } = journal;
    if (journal.cancelRequested || signal.aborted || this.#stale) this.#owed ??= this.#unfinished();
    const admitted: number[] = [];
    for (const index of indexes) {
      const step = steps[index] as Step;
      if (progress.ended.has(index) || (this.#owed && !this.#owed.has(index))) continue;
      const failed = step.needs.find((needed) => (progress.ended.get(needed)?.status ?? "succeeded") !== "succeeded");
      if (failed !== undefined && !progress.inFlight.has(index)) {
        await this.#abandon(index, "skipped", {
          code: "dependency",
          detail: `It depends on ${steps[failed]?.address}, which did not succeed.`,
        });
      } else if (step.writes.length > 0) admitted.push(index);
      else {
        this.#records.finished(step, step.seen);
        this.end(index, "succeeded");
      }
    }
    return admitted;
  }

  /** Stopping must not leave a replace half done, a subject parked, or a new stream without its consumers. */
  #unfinished(): Set<number> {
    const { steps, journal } = this.execution;
    const owed = new Set([...steps.keys()].filter((index) => journal.progress.hasBegun(index)));
    for (const index of owed) for (const needed of steps[index]?.needs ?? []) owed.add(needed);
    for (const [index, { needs, action, writes }] of steps.entries()) {
      const goesWithStream = (action === "replace" || action === "delete") && writes[0]?.op !== "delete";
      if (goesWithStream && needs.some((needed) => owed.has(needed))) owed.add(index);
    }
    return owed;
  }

  async #write(index: number, unsure: boolean): Promise<void> {
    const { steps, journal, resumed } = this.execution;
    const step = steps[index] as Step;
    const at = journal.progress.written.get(index) ?? 0;
    const write = step.writes[at] as Write;
    const outcome = await this.#courier.deliver({ step, at, unsure, guarded: resumed || step.loses !== undefined });
    if (outcome.result === "stale")
      return this.#abandon(index, "stale", { code: "plan-stale", detail: outcome.detail });
    if (outcome.result === "failed") {
      if (outcome.unsure) this.#records.perhapsCreated(step, write);
      return this.#abandon(index, "failed", outcome.error);
    }
    const isLast = at === step.writes.length - 1;
    journal.note({ wrote: [index] });
    this.#records.written(step, write, outcome.info, isLast);
    if (outcome.faults.length > 0) {
      this.end(index, "failed", {
        code: "read-back",
        detail: `The server took the change, but ${listSome(outcome.faults)}.`,
      });
    } else if (isLast) this.end(index, "succeeded");
  }

  async #abandon(index: number, status: EndStatus, error: Failure): Promise<void> {
    const { steps, journal } = this.execution;
    const last = steps[index]?.writes[(journal.progress.written.get(index) ?? 0) - 1];
    if (last) await this.#courier.undo(last);
    this.end(index, status, error);
  }
}
