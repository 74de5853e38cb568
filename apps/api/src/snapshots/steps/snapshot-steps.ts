import { createHash } from "node:crypto";
import {
  beginsWithRestore,
  does,
  type Failure,
  type Int,
  movesData,
  placeKey,
  type RequestWrite,
  restores,
  type Step,
  stopsIntake,
  strandedMessages,
  type Write,
} from "@headgate/shared";
import type { Outcome } from "../../nats/courier.ts";
import { NatsFailure } from "../../nats/failure.ts";
import { patiently } from "../../nats/patience.ts";
import { readInfo } from "../../nats/read.ts";
import { offerEarlier } from "../candidates.ts";
import { keepMessage, readKeptMessage } from "../kept-message.ts";
import { contentsOf, type SnapshotRow } from "../snapshots.ts";
import { SnapshotFailure } from "../store/store.ts";
import { type Onlooker, takeSnapshot } from "../take.ts";
import { Copier } from "./copier.ts";
import { reporter, type SnapshotRun } from "./run.ts";

class Cancelled extends Error {}

/** Carries out the writes that move a snapshot, and holds a delete against the one that was taken for it. */
export class SnapshotSteps {
  readonly copier: Copier;
  /** Snapshots that this worker has taken or read through, by id. */
  readonly #checked = new Map<string, Promise<SnapshotRow>>();
  /** Those that it has restored, and that are never held. */
  readonly #backups = new Set<string>();
  /** Steps whose restore the server may still be waiting on. */
  readonly unsettled = new Set<number>();

  constructor(private readonly run: SnapshotRun) {
    this.copier = new Copier(run);
  }

  /** Does the write if it is one of these. Any other is made ready, and left to `deliver`. */
  async carryOut(
    index: number,
    step: Step,
    write: Write,
    unsure: boolean,
    deliver: (write: RequestWrite, savedTo?: Int) => Promise<Outcome>,
  ): Promise<Outcome> {
    const { run } = this;
    if (write.op === "snapshot" && write.seq !== undefined) return this.#keepMessage(index, write, write.seq);
    if (write.op === "snapshot") return this.save(index, step, write);
    if (write.op === "republish") return this.#republish(write, deliver);
    if (write.op === "restore") return this.#restore(index, step, write, unsure);
    if (write.op === "delete" && write.onCopy) await this.copier.outwaitReassignment();
    const [stops, removes] = [stopsIntake(write), does(write, "removes")];
    if ((stops || (removes && movesData(step))) && !unsure && run.mayGiveUp(index)) return { result: "cancelled" };
    if ((stops || write.op === "close") && !unsure) run.note(index, { stoppedAt: Date.now() });
    const saved = removes ? await this.#savedTo(index, step) : {};
    const outcome = "result" in saved ? saved : await deliver(write, saved.savedTo);
    if (write.op === "open" && outcome.result === "written") this.#noteInterruption(index);
    return outcome;
  }

  /** After a step's last write. */
  async finish(index: number, step: Step): Promise<void> {
    if (!restores(step)) return;
    this.#noteInterruption(index);
    await this.release(index, step, true);
  }

  #noteInterruption(index: number): void {
    const stoppedAt = this.run.factsOf(index)?.stoppedAt;
    if (stoppedAt) this.run.note(index, { interruptedMs: Date.now() - stoppedAt });
  }

  reporterOf(index: number) {
    return reporter((facts) => this.run.note(index, facts));
  }

  async save(index: number, step: Step, write: Write<"snapshot">, onlooker?: Onlooker): Promise<Outcome> {
    const { run } = this;
    const { servers, records } = run;
    const { place, stream, cause, version, doomed, intake } = write;
    const id = this.#idOf(index, write);
    const note = this.reporterOf(index);
    const take = async () => {
      await patiently(() => servers.use(place, (session) => readInfo(session, write)));
      return takeSnapshot(run.snapshots, servers, {
        id,
        tenantId: run.tenantId,
        runId: run.id,
        author: run.author,
        ...{ place, stream, cause, version, records, intake, ...doomed },
        held: doomed !== undefined && (cause === "migrate" || cause === "restore"),
        mayGoOn: run.holdLease,
        onlooker,
        report(transfer) {
          if (run.mayGiveUp(index)) throw new Cancelled();
          note(transfer);
        },
      });
    };
    const taking = this.#checked.get(id) ?? take();
    this.#checked.set(id, taking);
    try {
      const { stranded, state } = contentsOf(await taking);
      const tallies = [{ messages: state.messages, last_seq: state.last_seq }];
      if (cause === "migrate" && step.victims) run.note(index, { tallies });
      if (write.whole && stranded && !run.erases)
        return {
          result: "stale",
          detail: `${stream} now holds ${strandedMessages(stranded)}. A restore would drop them.`,
        };
    } catch (error) {
      if (error instanceof Cancelled) return { result: "cancelled" };
      return failed("snapshot-failed", `No snapshot of ${stream} could be taken, so nothing was discarded.`, error);
    }
    run.note(index, { snapshotId: run.erases ? undefined : id, transfer: null });
    return { result: "written", info: null, faults: [] };
  }

  async #keepMessage(index: number, write: Write<"snapshot">, seq: Int): Promise<Outcome> {
    const { snapshots, servers, records, id: runId, tenantId, author, holdLease: mayGoOn } = this.run;
    const { place, stream, cause, version } = write;
    const request = {
      id: this.#idOf(index, write),
      runId,
      tenantId,
      author,
      place,
      stream,
      cause,
      version,
      records,
      mayGoOn,
    };
    try {
      const row = await patiently(() => keepMessage(snapshots, servers, request, seq));
      this.run.note(index, { snapshotId: row?.id });
    } catch (error) {
      return failed("snapshot-failed", "The message could not be kept, so nothing was discarded.", error);
    }
    return { result: "written", info: null, faults: [] };
  }

  async #republish(write: Write<"republish">, deliver: (write: RequestWrite) => Promise<Outcome>): Promise<Outcome> {
    try {
      return await deliver({
        ...write,
        message: await readKeptMessage(this.run.snapshots, await this.find(write.snapshotId)),
      });
    } catch (error) {
      return failed("restore-failed", "The message was not published.", error);
    }
  }

  async #restore(index: number, step: Step, write: Write<"restore">, unsure: boolean): Promise<Outcome> {
    const { place, body: config, version, consumers } = write;
    let given: SnapshotRow | undefined;
    try {
      const row = await this.find(write.snapshotId ?? this.ownId(index, step));
      if (write.snapshotId) given = row;
      if (row.cause === "backup") this.#backups.add(row.id);
      const report = this.reporterOf(index);
      const make = () => this.copier.make({ row, place, config, version, consumers, unsettled: unsure, report });
      const { snapshots, servers, inRollout } = this.run;
      await (beginsWithRestore(step) ? snapshots.restoreTurns.take(servers.serverAt(place), inRollout, make) : make());
    } catch (error) {
      if (!(error instanceof NatsFailure && error.code === "api")) this.unsettled.add(index);
      const isDamage = error instanceof SnapshotFailure && error.code === "snapshot-damaged";
      return isDamage && given ? this.#damaged(given, error) : failed("restore-failed", "The copy failed.", error);
    }
    this.run.note(index, { transfer: null });
    return { result: "written", info: null, faults: [] };
  }

  /** Has the damage noted, so that no recovery chooses this snapshot again. */
  async #damaged(row: SnapshotRow, { code, message }: SnapshotFailure): Promise<Outcome> {
    const { snapshots } = this.run;
    await snapshots.examine(row).catch(() => undefined);
    const earlier = await offerEarlier(snapshots, row);
    const detail = `Snapshot ${row.id} could not be restored. ${message} ${earlier} The next recovery goes on without it.`;
    return { result: "failed", error: { code, detail }, unsure: false };
  }

  /** The id of the snapshot of the stream that a step deletes. */
  ownId(index: number, { writes }: Step): string | undefined {
    const write = writes.find((each) => each.op === "snapshot" && each.doomed);
    return write?.op === "snapshot" ? this.#idOf(index, write) : undefined;
  }

  /** Before a stream is deleted: the last sequence that its snapshot holds, if none may come after that. */
  async #savedTo(index: number, step: Step): Promise<{ savedTo?: Int } | Outcome> {
    const id = this.ownId(index, step);
    try {
      const row = id && (await this.own(index, id));
      const still = step.writes.some((write) => write.op === "snapshot" && write.doomed?.still);
      return row && still ? { savedTo: contentsOf(row).state.last_seq } : {};
    } catch (error) {
      return failed("snapshot-failed", "The step stopped, since its snapshot cannot be read.", error);
    }
  }

  /** The snapshot of the stream that a step deletes. One that an earlier worker took is read through first. Throws `SnapshotFailure`. */
  own(index: number, id: string): Promise<SnapshotRow> {
    const check = async () => {
      const row = await this.find(id);
      await this.run.snapshots.check(row, this.reporterOf(index));
      return row;
    };
    const checking = this.#checked.get(id) ?? check();
    this.#checked.set(id, checking);
    checking.catch(() => this.#checked.delete(id));
    return checking;
  }

  /** The stream is whole on a server again, so the snapshots that carried it may expire. */
  async release(index: number, step: Step, restored: boolean): Promise<void> {
    const write = step.writes.find((each) => each.op === "restore");
    const own = write && this.ownId(index, step);
    const { rows } = this.run.snapshots;
    if (own) await (this.run.erases ? rows.erase(own) : rows.release(own));
    const given = restored && !step.unmanaged && write?.snapshotId;
    if (given && !this.#backups.has(given)) await rows.release(given);
  }

  async find(id: string | undefined): Promise<SnapshotRow> {
    const row = id ? await this.run.snapshots.rows.byId(id) : undefined;
    if (row?.status !== "ready") throw new SnapshotFailure("snapshot-damaged", `The snapshot ${id} is gone.`);
    return row;
  }

  /** The same after a crash, and for the steps of one phase that discard messages of one stream. */
  #idOf(index: number, { place, stream, phase, doomed }: Write<"snapshot">): string {
    const key = [this.run.id, doomed ? `step ${index}` : phase, stream, placeKey(place)].join(" ");
    const hex = createHash("sha256").update(key).digest("hex");
    return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
  }
}

function failed(code: string, lead: string, error: unknown): Outcome {
  return { result: "failed", error: failureOf(code, lead, error), unsure: false };
}

/** Throws whatever is neither the server's nor the store's doing. */
export function failureOf(code: string, lead: string, error: unknown): Failure {
  if (error instanceof NatsFailure) return { code, detail: `${lead} ${error.message}`, natsCode: error.natsCode };
  if (!(error instanceof SnapshotFailure)) throw error;
  return { code: error.code === "snapshot-damaged" ? error.code : code, detail: `${lead} ${error.message}` };
}
