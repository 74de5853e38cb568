import { type Failure, listSome, type ManagedRecord, PHASE, type Step, type Write } from "@headgate/shared";
import pLimit from "p-limit";
import type { Servers } from "../../nats/observer.ts";
import { batched } from "../../platform/batched.ts";
import type { Journal } from "../journal.ts";
import type { EndStatus } from "../progress.ts";
import { Courier, type Outcome } from "./deliver.ts";
import { Keeper, type KeepingRun } from "./keeper.ts";
import { Records } from "./records.ts";
import { movesData, RollBack } from "./roll-back.ts";

/** Writes whose intents are journalled together. */
const BATCH = 256;
/** Writes of one run that are in flight at once. */
const PIPELINE = 16;
/** Each large transfer holds a few megabytes, and more of them at once would only lengthen each interruption. */
const LARGE_AT_ONCE = 2;
const LARGE_BYTES = 4 * 1024 * 1024;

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
  run: KeepingRun;
}

/** Carries out every step that is not deferred: phase by phase, intent first, and read back after. */
export class Executor {
  readonly #courier: Courier;
  readonly #records: Records;
  readonly #keeper: Keeper;
  readonly #rollBack: RollBack;
  readonly #large = pLimit(LARGE_AT_ONCE);
  /** Steps that are ready for their next write at the same time share one commit. */
  readonly #flush = batched<void, void>(() => this.execution.journal.flushAtOnce().then(() => []));
  /** Once the run is to stop: the steps that must still be finished. */
  #owed: Set<number> | undefined;
  #stale: boolean;
  #done = 0;

  constructor(private readonly execution: Execution) {
    const { journal, servers, records, steps, run, signal } = execution;
    this.#courier = new Courier(servers, journal.inRollout, () => journal.holdLease());
    this.#records = new Records(journal, records);
    this.#keeper = new Keeper(run, journal, servers, records);
    this.#rollBack = new RollBack(this.#keeper, journal, servers, this.#records, { timeoutMs: run.timeoutMs, signal });
    this.#stale = [...journal.progress.ended.values()].some(({ status }) => status === "stale");
    for (const index of journal.progress.ended.keys()) this.#done += steps[index]?.changes.length ?? 0;
  }

  async run(): Promise<void> {
    const { journal } = this.execution;
    await allOf(
      [...journal.progress.undoing].map(([index, { status, error }]) => this.#abandon(index, status, error, true)),
    );
    for (const indexes of this.#phases()) {
      for (let at = 0; at < indexes.length; at += BATCH) {
        const batch = await this.#admit(indexes.slice(at, at + BATCH));
        if (batch.length === 0) continue;
        const unsure = new Set(batch.filter((index) => journal.progress.inFlight.has(index)));
        const untouched = new Set(batch.filter((index) => !journal.progress.hasBegun(index)));
        journal.note({ begun: batch });
        await journal.flush();
        // That commit may bring the first news of a cancel, which is in time for the steps that have sent nothing.
        if (journal.cancelRequested) this.#owed ??= this.#unfinished(untouched);
        const queue = batch.filter((index) => this.#owed?.has(index) ?? true).values();
        const worker = async () => {
          for (const index of queue) await this.#writePhase(index, unsure.has(index));
        };
        await allOf(Array.from({ length: Math.min(PIPELINE, batch.length) }, worker));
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
      for (const phase of left.length > 0 ? new Set(left) : [PHASE.records]) {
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
  #unfinished(untouched?: Set<number>): Set<number> {
    const { steps, journal } = this.execution;
    const owed = new Set(
      [...steps.keys()].filter((index) => journal.progress.hasBegun(index) && !untouched?.has(index)),
    );
    for (const index of owed) for (const needed of steps[index]?.needs ?? []) owed.add(needed);
    for (const [index, { needs, kind, action, writes }] of steps.entries()) {
      const leavesByItself = writes.some((write) => write.op === "delete" && !write.onCopy);
      const isCarried = writes.some((write) => "onCopy" in write);
      const goesWithStream =
        kind === "consumer" && (isCarried || action === "replace" || action === "delete") && !leavesByItself;
      if (goesWithStream && needs.some((needed) => owed.has(needed))) owed.add(index);
    }
    return owed;
  }

  /** Sends a step's writes of one phase. A large transfer waits for its turn before it stops any publisher. */
  #writePhase(index: number, unsure: boolean): Promise<void> {
    const { steps, journal } = this.execution;
    const left = steps[index]?.writes.slice(journal.progress.written.get(index) ?? 0) ?? [];
    const writes = left.filter(({ phase }) => phase === left[0]?.phase);
    const send = async () => {
      for (const write of writes) {
        if (write !== left[0]) {
          journal.note({ begun: [index] });
          // Taking a snapshot twice does no harm.
          if (write.op !== "snapshot") await this.#flush();
        }
        await this.#write(index, write, unsure && write === left[0]);
        if (journal.progress.ended.has(index)) return;
      }
    };
    return writes.some((write) => "bytes" in write && write.bytes > LARGE_BYTES) ? this.#large(send) : send();
  }

  async #write(index: number, write: Write, unsure: boolean): Promise<void> {
    const { steps, journal } = this.execution;
    const step = steps[index] as Step;
    const outcome = await this.#send(index, step, write, unsure);
    if (outcome.result === "cancelled")
      return this.#abandon(index, "cancelled", {
        code: "cancelled",
        detail: "It was given up before it discarded anything.",
      });
    if (outcome.result === "stale")
      return this.#abandon(index, "stale", { code: "plan-stale", detail: outcome.detail });
    if (outcome.result === "failed") {
      if (outcome.unsure) this.#records.perhapsCreated(step, write);
      return this.#abandon(index, "failed", outcome.error, outcome.unsure);
    }
    const isLast = write === step.writes.at(-1);
    const restores = step.writes.some(({ op }) => op === "restore");
    if (isLast && restores) await this.#carriedOver(index, step);
    journal.note({ wrote: [index] });
    this.#records.written(step, write, outcome.info, isLast);
    if (outcome.faults.length > 0) {
      const error = { code: "read-back", detail: `The server took the change, but ${listSome(outcome.faults)}.` };
      if (!isLast && movesData(step)) await this.#abandon(index, "failed", error);
      else this.end(index, "failed", error);
    } else if (isLast) this.end(index, "succeeded");
  }

  async #send(index: number, step: Step, write: Write, unsure: boolean): Promise<Outcome> {
    const { journal, resumed } = this.execution;
    if (write.op === "snapshot") return this.#keeper.snapshot(index, write, () => this.#mayGiveUp(index));
    if (write.op === "restore") return this.#keeper.restore(index, step, write, unsure);
    if (write.op === "update" && write.stopsIntake && !unsure) {
      if (this.#mayGiveUp(index)) return { result: "cancelled" };
      journal.note({ facts: [[index, { stoppedAt: Date.now() }]] });
    }
    if (write.op === "delete" && !unsure && movesData(step) && this.#mayGiveUp(index)) return { result: "cancelled" };
    const saved = write.op === "delete" ? await this.#keeper.savedTo(index, step) : {};
    if ("result" in saved) return saved;
    const guarded = resumed || step.loses !== undefined || movesData(step);
    return this.#courier.deliver({ step, write, unsure, guarded, ...saved });
  }

  /** Until it deletes or trims, a step has lost nothing, so a cancel need not wait for it, unless another step does. */
  #mayGiveUp(index: number): boolean {
    const { steps, journal } = this.execution;
    if (!journal.cancelRequested) return false;
    return !steps.some(({ needs }, other) => journal.progress.hasBegun(other) && needs.includes(index));
  }

  async #carriedOver(index: number, step: Step): Promise<void> {
    const { journal } = this.execution;
    const stoppedAt = journal.progress.facts.get(index)?.stoppedAt;
    if (stoppedAt) journal.note({ facts: [[index, { interruptedMs: Date.now() - stoppedAt }]] });
    await this.#keeper.release(index, step, true);
  }

  async #abandon(index: number, status: EndStatus, error: Failure, unsure = false): Promise<void> {
    const { steps, journal } = this.execution;
    const step = steps[index] as Step;
    const done = journal.progress.written.get(index) ?? 0;
    const last = step.writes[done - 1];
    const triedRestore = status === "failed" && step.writes[0]?.op === "restore";
    if (!movesData(step) || !(last || unsure || triedRestore)) {
      if (last) await this.#courier.undo(last);
      return this.end(index, status, error);
    }
    // Once the original takes messages again, no worker may go on with the step.
    journal.note({ undoing: [[index, status, error]] });
    await this.#flush();
    const standing = await this.#rollBack.run(index, step, unsure);
    this.end(index, status, { ...error, detail: `${error.detail} ${standing}`.trim() });
  }
}

/** Waits for every one, so that none is still writing when the turn passes on. */
async function allOf(work: Promise<void>[]): Promise<void> {
  for (const result of await Promise.allSettled(work)) if (result.status === "rejected") throw result.reason;
}
