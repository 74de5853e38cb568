import { setTimeout as sleep } from "node:timers/promises";
import {
  type Int,
  isUnfinishedCopy,
  type ObjectName,
  placeKey,
  type RequestWrite,
  type Step,
  type Write,
} from "@headgate/shared";
import type { Outcome } from "../../nats/courier.ts";
import { NatsFailure, unlessNats } from "../../nats/failure.ts";
import { patiently } from "../../nats/patience.ts";
import { SLOWEST_BYTES_PER_MS } from "../../nats/snapshot-send.ts";
import { lazyLimit } from "../../platform/index.ts";
import { SETTLE_MS, STALL_MS } from "../steps/copier.ts";
import { isReplicated } from "../steps/copy-check.ts";
import type { SnapshotRun } from "../steps/run.ts";
import { failureOf, type SnapshotSteps } from "../steps/snapshot-steps.ts";
import type { Onlooker } from "../take.ts";
import { OriginalSide } from "./original.ts";
import { Party } from "./party.ts";
import { HELD, interruptionSoFar, pauseAll, pauseUntil } from "./pauses.ts";
import { dropRevenants } from "./positions.ts";
import { GivenUp, Relay, withParty } from "./relay.ts";
import { inFull, lookUntil, Side } from "./side.ts";

/** How many copy their bulk at once. Each large one holds a few megabytes. */
const [LARGE_AT_ONCE, SMALL_AT_ONCE] = [2, 8];
const LARGE_BYTES = 4 * 1024 * 1024;
const LOST_FROM_MEMORY =
  "The original was in memory, and its server does not show it. If that has restarted, bring the stream back from its newest snapshot with a recovery (headgate apply --recover), before you apply again.";
const WRITTEN: Outcome = { result: "written", info: null, faults: [] };

type Deliver = (write: RequestWrite, savedTo?: Int) => Promise<Outcome>;

const nameOf = ({ stream, place }: ObjectName) => `${stream} on "${place.profile}"`;

/**
 * Carries out an online migration: its snapshot, the restore that follows the original, the update that opens the copy,
 * and the original's delete. Until that update it can be taken back, and from then on it only goes forward.
 */
export class OnlineSteps {
  readonly #large = lazyLimit(LARGE_AT_ONCE);
  readonly #small = lazyLimit(SMALL_AT_ONCE);
  readonly #members = new Map<number, { party: Party; giveWay(): void }>();
  /** When a restore was cut short, by step. Its server holds on to it for some seconds. */
  readonly #cutShortAt = new Map<number, number>();

  constructor(
    private readonly steps: SnapshotSteps,
    private readonly run: SnapshotRun,
  ) {}

  /** Has `work` carry out each of the steps. They take turns with their bulk, and then wait for each other. */
  together(steps: Map<number, Step>, work: (index: number) => Promise<void>): Promise<void>[] {
    const parties = new Map<string, Party>();
    return [...steps].map(async ([index, step]) => {
      const { restore, original, copy } = this.#parts(index, step);
      if (this.run.writesDone(index) > step.writes.indexOf(restore)) return work(index);
      const [from, to] = [placeKey(original.place), placeKey(copy.place)];
      // Applications follow a new name one by one.
      const key = from === to ? step.address : `${from} ${to}`;
      const party = parties.get(key) ?? new Party();
      parties.set(key, party);
      party.join(index);
      // A worker that died may have left it closed, which must not last until its turn. If this fails, so will its write.
      await original.reopen().catch(unlessNats);
      const giveWay = await new Promise<() => void>((begin) => {
        void (restore.bytes > LARGE_BYTES ? this.#large : this.#small)(() => new Promise<void>(begin));
      });
      this.#members.set(index, { party, giveWay });
      await work(index).finally(() => this.#leave(index, step));
    });
  }

  async carryOut(index: number, step: Step, write: Write, unsure: boolean, deliver: Deliver): Promise<Outcome> {
    // The restore takes the snapshot as it goes.
    if (write.op === "snapshot") return WRITTEN;
    if (write.op === "restore") {
      const outcome = await this.#copy(index, step, write, unsure);
      if (outcome.result !== "written") this.#leave(index, step);
      return outcome;
    }
    try {
      return await (write.op === "delete"
        ? this.#retire(index, step, write, deliver)
        : this.#open(index, step, write, unsure, deliver));
    } catch (error) {
      if (!(error instanceof NatsFailure)) throw error;
      return { result: "failed", error: { code: error.code, detail: error.message }, unsure };
    }
  }

  /** After a failure. It goes by what it finds, so it can be repeated. Gives where things stand. */
  async takeBack(index: number, step: Step, unsure: boolean): Promise<string> {
    const { run, steps } = this;
    const { restore, original, copy } = this.#parts(index, step);
    const [done, opening] = [run.writesDone(index), step.writes.indexOf(restore) + 1];
    // One of the two streams is whole.
    await steps.release(index, step, false);
    if (done > opening || (done === opening && unsure)) {
      const live = await copy.find();
      const isOpen = live !== null && !isUnfinishedCopy(live.config);
      if (isOpen && done === opening) run.recordCopy(step, restore.body, live);
      if (isOpen) return this.#takenOver(index, step);
      if (done > opening)
        return `${nameOf(copy)} took over, and has gone since. ${nameOf(original)} is closed and no longer managed, and holds all that came before.`;
      // The update must not open it after the original has been.
      await steps.copier.discard(copy.place, copy.stream);
    }
    await original.reopen();
    const isLost = step.seen?.config.storage === "memory" && !(await original.find().catch(unlessNats));
    run.note(index, isLost ? { lost: true } : { unchanged: true });
    const left = await this.#dropCopy(index, copy, unsure && done < opening);
    return `${isLost ? LOST_FROM_MEMORY : "The stream is as it was."} ${left}`.trim();
  }

  /** What to do when the servers did not answer for as long as the run could wait. */
  advice(index: number, step: Step): string {
    const { restore, original, copy } = this.#parts(index, step);
    const done = this.run.writesDone(index) - step.writes.indexOf(restore);
    if (done > 1) return this.#takenOver(index, step);
    const reopen = `${nameOf(original)} is whole, but may be closed to publishers: plan and apply again.`;
    return done === 1 ? `Unless ${nameOf(copy)} has been given its subjects, ${reopen}` : `Meanwhile ${reopen}`;
  }

  #takenOver(index: number, step: Step): string {
    const { original, copy } = this.#parts(index, step);
    return `${nameOf(copy)} has taken over. ${nameOf(original)} is left, and no longer managed: delete it once you need nothing from it.`;
  }

  #leave(index: number, step: Step): void {
    const member = this.#members.get(index);
    member?.party.fail(step.address);
    member?.giveWay();
  }

  async #copy(index: number, step: Step, write: Write<"restore">, unsure: boolean): Promise<Outcome> {
    const { run, steps } = this;
    const { party = new Party(), giveWay = () => {} } = this.#members.get(index) ?? {};
    if (party.failed && !run.mayGiveUp(index)) return withParty(party.failed);
    const { snapshot, original, copy } = this.#parts(index, step);
    const save = async (onlooker?: Onlooker) => {
      const outcome = await steps.save(index, step, snapshot, onlooker);
      if (outcome.result !== "written") throw new GivenUp(outcome);
      return steps.find(steps.ownId(index, step));
    };
    try {
      // An open restore does not outlive its worker, so this one begins again.
      await original.reopen();
      const [{ copier }, report] = [steps, steps.reporterOf(index)];
      const request = { run, copier, index, step, write, save, original, copy, party, report, onCaughtUp: giveWay };
      await new Relay(request).carry(unsure);
      return WRITTEN;
    } catch (error) {
      if (error instanceof GivenUp) return error.outcome;
      if (error instanceof NatsFailure && error.code !== "api") this.#cutShortAt.set(index, performance.now());
      return { result: "failed", error: failureOf("restore-failed", "The copy failed.", error), unsure: false };
    } finally {
      run.note(index, { transfer: null });
    }
  }

  async #open(index: number, step: Step, write: RequestWrite, unsure: boolean, deliver: Deliver): Promise<Outcome> {
    const { original, copy } = this.#parts(index, step);
    const { cutOver, copiedTo = 0, heldConsumers = [] } = this.run.factsOf(index) ?? {};
    if (!unsure && this.run.mayGiveUp(index)) return { result: "cancelled" };
    const opened = unsure ? await copy.find() : null;
    if (!opened || isUnfinishedCopy(opened.config)) {
      const live = await original.find();
      if (live && (await original.isAhead(live, copiedTo)))
        return {
          result: "stale",
          detail: `${step.address} has been reopened, or has stored messages, since its copy was made.`,
        };
      // Only now: until the journal has the restore, the next worker would drop this copy, and what was acknowledged on it.
      await inFull(heldConsumers.map(([name, until]) => pauseUntil(copy, name, until)));
    }
    const outcome = await deliver(write);
    if (outcome.result === "written" && cutOver) this.run.note(index, interruptionSoFar(cutOver));
    return outcome;
  }

  /** Deletes the original, once the copy would outlive the loss of a server as well as it is meant to. */
  async #retire(index: number, step: Step, write: RequestWrite, deliver: Deliver): Promise<Outcome> {
    const { restore, original, copy } = this.#parts(index, step);
    const { cutOver, copiedTo = 0, goneConsumers = [] } = this.run.factsOf(index) ?? {};
    const refuse = (detail: string): Outcome => ({
      result: "failed",
      error: { code: "original-kept", detail },
      unsure: false,
    });
    if (!(await original.find())) return WRITTEN;
    if (!isReplicated(await copy.info())) {
      if (cutOver) await pauseAll(original, cutOver, HELD.pause_until);
      const within = SETTLE_MS + restore.bytes / SLOWEST_BYTES_PER_MS;
      if (!isReplicated(await lookUntil(within, () => copy.info(), isReplicated)))
        return refuse("The copy has not reached its replicas.");
    }
    const live = await original.find();
    if (live && (await original.isAhead(live, copiedTo)))
      return refuse("The original has been reopened, or has stored messages, since its copy was made.");
    const outcome = await deliver(write);
    if (outcome.result === "written" && goneConsumers.length > 0) {
      await this.steps.copier.outwaitReassignment();
      // The move is done either way, and such a consumer stays paused.
      await dropRevenants(copy, goneConsumers).catch(unlessNats);
    }
    return outcome;
  }

  async #dropCopy(index: number, copy: Side, unsure: boolean): Promise<string> {
    const cutShortAt = this.#cutShortAt.get(index) ?? (unsure ? performance.now() : undefined);
    if (cutShortAt !== undefined) await sleep(Math.max(0, cutShortAt + STALL_MS - performance.now()));
    // The original is open again by now, so waiting for a server that restarts holds no publisher up.
    return patiently(() => this.steps.copier.discard(copy.place, copy.stream)).then(
      () => "",
      (error) =>
        failureOf("", `An unfinished copy may be left as ${nameOf(copy)}. Applying again replaces it.`, error).detail,
    );
  }

  #parts(index: number, { writes }: Step) {
    const restore = writes.find((write) => write.op === "restore");
    const snapshot = writes.find((write) => write.op === "snapshot");
    if (!restore?.follows || !snapshot) throw new Error("The step is no online migration.");
    const [original, copy] = [new OriginalSide(this.run, index, restore.follows), new Side(this.run, restore)];
    return { snapshot, restore, original, copy };
  }
}
