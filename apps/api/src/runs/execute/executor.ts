import {
  beginsWithRestore,
  does,
  type Failure,
  isHeldForTrim,
  isIntakeWrite,
  listSome,
  type ManagedRecord,
  migratesOnline,
  movesData,
  needsRollBack,
  restores,
  SCHEMAS,
  type Step,
  standingAfter,
  trims,
  UNKNOWN,
  type Write,
} from "@headgate/shared";
import { Courier, type Outcome } from "../../nats/courier.ts";
import { NatsFailure } from "../../nats/failure.ts";
import type { Servers } from "../../nats/observer.ts";
import { PASSING, patiently } from "../../nats/patience.ts";
import { beginsLoss, discardedSince, endsLoss, tallyVictims } from "../../nats/tally.ts";
import type { Foresight } from "../../plans/index.ts";
import { batched, lazyLimit } from "../../platform/index.ts";
import { OnlineSteps, RollBack, type SnapshotRun, SnapshotSteps } from "../../snapshots/index.ts";
import type { Journal } from "../journal.ts";
import type { EndStatus } from "../progress.ts";
import { LongWait } from "./long-wait.ts";
import { Records } from "./records.ts";

/** Writes whose intents are journalled together. */
const BATCH = 256;
/** Writes of one run that are in flight at once. */
const PIPELINE = 16;
/** Each large transfer holds a few megabytes, and more of them at once would only lengthen each interruption. */
const LARGE_AT_ONCE = 2;
const LARGE_BYTES = 4 * 1024 * 1024;
/** Of the steps that change only a record. */
const LAST_PHASE = Number.POSITIVE_INFINITY;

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
  run: Pick<SnapshotRun, "id" | "tenantId" | "author" | "erases" | "snapshots">;
  /** How long a step waits for a server or the store, to finish or to put a stream back. */
  timeoutMs: number;
  foresight?: Foresight;
}

/** Carries out every step that is not deferred: phase by phase, intent first, and read back after. */
export class Executor {
  readonly #courier: Courier;
  readonly #records: Records;
  readonly #snapshots: SnapshotSteps;
  readonly #online: OnlineSteps;
  readonly #rollBack: RollBack;
  readonly #wait: LongWait;
  readonly #large = lazyLimit(LARGE_AT_ONCE);
  /** Steps that are ready for their next write at the same time share one commit. */
  readonly #flush = batched<void, void>(() => this.execution.journal.flushAtOnce().then(() => []));
  /** Once the run is to stop: the steps that must still be finished. */
  #owed: Set<number> | undefined;
  #stale: boolean;
  #done = 0;

  constructor(private readonly execution: Execution) {
    const { journal, servers, records, steps, run, signal, timeoutMs } = execution;
    const holdLease = () => journal.holdLease();
    this.#courier = new Courier(servers, journal.inRollout, holdLease);
    this.#records = new Records(journal, records);
    this.#wait = new LongWait(journal, timeoutMs, signal);
    const snapshotRun: SnapshotRun = {
      ...run,
      inRollout: journal.inRollout,
      servers,
      records,
      holdLease,
      note: (index, facts) => journal.note({ facts: [[index, facts]] }),
      flush: () => this.#flush(),
      factsOf: (index) => journal.progress.facts.get(index),
      writesDone: (index) => journal.progress.written.get(index) ?? 0,
      mayGiveUp: (index) => this.#mayGiveUp(index),
      pause: (index, why) => this.#wait.pause(index, why),
      recordCopy: (step, wanted, info) => this.#records.copied(step, wanted, info),
      recordPutBack: (step, info) => this.#records.putBack(step, info),
    };
    this.#snapshots = new SnapshotSteps(snapshotRun);
    this.#online = new OnlineSteps(this.#snapshots, snapshotRun);
    this.#rollBack = new RollBack(this.#snapshots, this.#online, snapshotRun);
    this.#stale = [...journal.progress.ended.values()].some(({ status }) => status === "stale");
    for (const index of journal.progress.ended.keys()) this.#done += steps[index]?.changes.length ?? 0;
  }

  async run(): Promise<void> {
    const { journal, steps } = this.execution;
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
        if (!batch.every((index) => onlyReads(steps[index] as Step))) await journal.flush();
        // That commit may bring the first news of a cancel, which is in time for the steps that have sent nothing.
        if (journal.cancelRequested) this.#owed ??= this.#unfinished(untouched);
        const due = batch.filter((index) => this.#owed?.has(index) ?? true);
        const write = (index: number) => this.#writePhase(index, unsure.has(index));
        const online = new Map(
          due.map((index) => [index, steps[index] as Step] as const).filter(([, step]) => migratesOnline(step)),
        );
        const queue = due.filter((index) => !online.has(index)).values();
        const worker = async () => {
          for (const index of queue) await write(index);
        };
        const workers = Array.from({ length: Math.min(PIPELINE, batch.length) }, worker);
        await allOf([...workers, ...this.#online.together(online, write)]);
      }
    }
    // Whoever comes next may delete a consumer at once.
    await this.#snapshots.copier.outwaitReassignment();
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
      for (const phase of left.length > 0 ? new Set(left) : [LAST_PHASE]) {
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
      // What is left of a step that has changed its object is to tidy up, whatever has become of the others.
      const isTidying =
        step.writes.slice(progress.written.get(index) ?? 0).every(({ aside }) => aside) && progress.hasBegun(index);
      if (failed !== undefined && !progress.inFlight.has(index) && !isTidying) {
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

  /** Stopping must not leave a replace half done, a stream closed, or a new parent without what belongs to it. */
  #unfinished(untouched?: Set<number>): Set<number> {
    const { steps, journal } = this.execution;
    const owed = new Set(
      [...steps.keys()].filter((index) => journal.progress.hasBegun(index) && !untouched?.has(index)),
    );
    for (const index of owed) for (const needed of steps[index]?.needs ?? []) owed.add(needed);
    for (const [index, { needs, kind, action, writes }] of steps.entries()) {
      const leavesByItself = writes.some((write) => does(write, "removes") && !write.onCopy);
      const isCarried = writes.some(({ onCopy }) => onCopy);
      const goesWithParent =
        SCHEMAS[kind].parent && (isCarried || action === "replace" || action === "delete") && !leavesByItself;
      if (goesWithParent && needs.some((needed) => owed.has(needed))) owed.add(index);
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
          // Saving twice does no harm.
          if (!does(write, "saves")) await (beginsWithRestore(steps[index] as Step) ? journal.flush() : this.#flush());
        }
        await this.#write(index, write, unsure && write === left[0]);
        if (journal.progress.ended.has(index)) return;
      }
    };
    const isLarge = writes.some((write) => "bytes" in write && write.bytes > LARGE_BYTES);
    // Online migrations wait for each other, so they take their turns among themselves.
    return isLarge && !migratesOnline(steps[index] as Step) ? this.#large(send) : send();
  }

  async #write(index: number, write: Write, unsure: boolean): Promise<void> {
    const { steps, journal } = this.execution;
    const step = steps[index] as Step;
    const outcome = await this.#persist(index, step, write, unsure);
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
    if (isLast) await this.#snapshots.finish(index, step);
    await this.#count(index, step, write, outcome.info?.discarded);
    journal.note({ wrote: [index] });
    this.#records.written(step, write, outcome.info);
    this.execution.foresight?.note(write, outcome.info);
    if (outcome.faults.length > 0) {
      const error = { code: "read-back", detail: `The server took the change, but ${listSome(outcome.faults)}.` };
      if (!isLast && (movesData(step) || trims(write))) await this.#abandon(index, "failed", error);
      else this.end(index, "failed", error);
    } else if (isLast) this.end(index, "succeeded");
  }

  /** Once its object may be gone or is held for a trim, or its copy open, a step waits for a silent server, and goes on when that is back. */
  async #persist(index: number, step: Step, write: Write, unsure: boolean): Promise<Outcome> {
    const at = step.writes.indexOf(write);
    const deletion = step.writes.findIndex((each) => does(each, "removes"));
    const goesOn = deletion >= 0 && step.writes.length > 1 && !restores(step);
    const isPastReturn = (mayHaveLanded: boolean) =>
      migratesOnline(step)
        ? mayHaveLanded || write.op === "delete"
        : isHeldForTrim(step, at, mayHaveLanded) || (goesOn && (at > deletion || (at === deletion && mayHaveLanded)));
    let outcome = await this.#send(index, step, write, unsure, false);
    while (outcome.result === "failed" && PASSING.has(outcome.error.code) && isPastReturn(outcome.unsure)) {
      const why = `${outcome.unsure && (at === deletion || trims(write)) ? UNKNOWN : standingAfter(step, at)} ${outcome.error.detail}`;
      if (!(await this.#wait.pause(index, why.trim()))) break;
      outcome = await this.#send(index, step, write, outcome.unsure, true);
    }
    return outcome;
  }

  /** Notes what a write has discarded. If the server does not say, the step shows no count. */
  async #count(index: number, step: Step, write: Write, reported?: number): Promise<void> {
    const { journal, servers } = this.execution;
    if (reported !== undefined) return journal.note({ facts: [[index, { discarded: reported }]] });
    const before = journal.progress.facts.get(index)?.tallies;
    if (!before || !endsLoss(step, write)) return;
    try {
      journal.note({ facts: [[index, { discarded: await patiently(() => discardedSince(servers, step, before)) }]] });
    } catch (error) {
      if (!(error instanceof NatsFailure)) throw error;
    }
  }

  #send(index: number, step: Step, write: Write, unsure: boolean, insists: boolean): Promise<Outcome> {
    const { journal, servers, resumed } = this.execution;
    const guarded = resumed || step.loses !== undefined || movesData(step);
    // The count is in the journal before the write, so that it outlives the process.
    const tally = async () => {
      journal.note({ facts: [[index, { tallies: await tallyVictims(servers, step) }]] });
      await this.#flush();
    };
    const prepare = beginsLoss(step, write) ? tally : undefined;
    return (migratesOnline(step) ? this.#online : this.#snapshots).carryOut(
      index,
      step,
      write,
      unsure,
      (request, savedTo) => this.#courier.deliver({ step, write: request, unsure, guarded, insists, prepare, savedTo }),
    );
  }

  /** Until it deletes or trims, a step has lost nothing, so a cancel need not wait for it, unless another step does. */
  #mayGiveUp(index: number): boolean {
    const { steps, journal } = this.execution;
    if (!journal.cancelRequested) return false;
    return !steps.some(({ needs }, other) => journal.progress.hasBegun(other) && needs.includes(index));
  }

  async #abandon(index: number, status: EndStatus, error: Failure, unsure = false): Promise<void> {
    const { steps, journal } = this.execution;
    const step = steps[index] as Step;
    const done = journal.progress.written.get(index) ?? 0;
    const last = step.writes[done - 1];
    const triedRestore = status === "failed" && beginsWithRestore(step);
    const end = (sentence: string, isUnknown: boolean) =>
      this.end(index, isUnknown ? "unknown" : status, {
        ...error,
        detail: eachOnce([isUnknown ? UNKNOWN : "", error.detail, sentence]),
      });
    const mayHaveLanded = unsure && status === "failed" && PASSING.has(error.code);
    // Any other write that fails may have done a part of its work, and an earlier worker's may have landed.
    const hadNoEffect =
      !unsure && !this.execution.resumed && (status !== "failed" || step.writes[done]?.op === "update");
    const onlyPrepared = step.writes.slice(0, done).every((write) => does(write, "saves") || isIntakeWrite(write));
    if (last && hadNoEffect && onlyPrepared && !restores(step)) journal.note({ facts: [[index, { unchanged: true }]] });
    if (!needsRollBack(step, done) || !(last || unsure || triedRestore)) {
      const isUndone = last !== undefined && !mayHaveLanded && (await this.#courier.undo(step, last));
      return end(standingAfter(step, done, isUndone), mayHaveLanded);
    }
    // Once the original takes messages again, no worker may go on with the step.
    journal.note({ undoing: [[index, status, error]] });
    await this.#flush();
    this.#wait.begin();
    const { sentence, known } = await this.#rollBack.of(index, step, unsure);
    end(known ? sentence : `${standingAfter(step, done)} ${sentence}`.trim(), mayHaveLanded && !known);
  }
}

/** Putting a stream back often meets the same error as the write did. */
const eachOnce = (texts: string[]) => [...new Set(texts.flatMap((text) => text.split(/(?<=\.) /)))].join(" ").trim();

/** Such as a consumer that has come back with its stream. It needs no intent in the journal. */
const onlyReads = ({ writes }: Step) => writes.every(({ op }) => op === "read");

/** Waits for every one, so that none is still writing when the turn passes on. */
async function allOf(work: Promise<void>[]): Promise<void> {
  for (const result of await Promise.allSettled(work)) if (result.status === "rejected") throw result.reason;
}
