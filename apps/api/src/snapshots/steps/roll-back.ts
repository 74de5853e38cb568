import { setTimeout as sleep } from "node:timers/promises";
import {
  behaviourOf,
  type Config,
  equal,
  formatCount,
  HALF_REPLACED,
  type Info,
  isParked,
  isUnfinishedCopy,
  metadataOf,
  migratesOnline,
  normalOf,
  type ObjectName,
  OWNER_KEY,
  type RequestWrite,
  STAYS_CLOSED,
  type Step,
  type StreamInfo,
  stopsIntake,
  type Write,
  withIntake,
} from "@headgate/shared";
import type { PatientLine } from "../../nats/drivers/driver.ts";
import { DRIVERS } from "../../nats/drivers/index.ts";
import { mayPass, patiently } from "../../nats/patience.ts";
import { readInfo } from "../../nats/read.ts";
import type { OnlineSteps } from "../online/online-steps.ts";
import { contentsOf, type SnapshotRow } from "../snapshots.ts";
import { SnapshotFailure } from "../store/store.ts";
import { STALL_MS } from "./copier.ts";
import type { SnapshotRun } from "./run.ts";
import { failureOf, type SnapshotSteps } from "./snapshot-steps.ts";

/** Where a stream's messages are. A delete that was cut short can leave the stream there, and its messages gone. */
export function whereabouts(live: StreamInfo | null, snapshot: SnapshotRow): string {
  const { stream, state } = contentsOf(snapshot);
  const closed = live && isParked(live.config) ? ", and is closed to publishers" : "";
  const now = live ? `holds ${formatCount(live.state.messages, "message")} now${closed}` : "is gone";
  const kept = snapshot.expiresAt ? "" : ", which does not expire,";
  return `${stream} ${now}. Snapshot ${snapshot.id}${kept} holds the ${formatCount(state.messages)} that it had before: restore it if any are missing.`;
}

function nameTaken({ stream }: ObjectName, snapshot: string, isHeld: boolean): string {
  return (
    `The stream could not be put back: after it was deleted, something else created a new ${stream}. ` +
    `Its messages are now only in snapshot ${snapshot}${isHeld ? ", which does not expire" : ""}. ` +
    `Copy them to another place with "headgate snapshots copy", or delete the new stream and restore the snapshot.`
  );
}

export interface Standing {
  sentence: string;
  /** The server has been asked, so the sentence is what it says. */
  known: boolean;
}

/**
 * Gives publishers a whole stream again after a step that moves data has failed, and waits for that as long as the run's timeout
 * allows. It goes by what it finds, so it can be repeated.
 */
export class RollBack {
  constructor(
    private readonly steps: SnapshotSteps,
    private readonly online: OnlineSteps,
    private readonly run: SnapshotRun,
  ) {}

  /** `unsure`: the write that failed may be under way still. */
  async of(index: number, step: Step, unsure: boolean): Promise<Standing> {
    for (;;) {
      try {
        const line: PatientLine = { read: (name) => this.#read(name), send: (write) => this.#send(step, write) };
        const attempt = migratesOnline(step)
          ? this.online.takeBack(index, step, unsure)
          : (DRIVERS[step.kind].takeBack?.(step, this.run.writesDone(index), line) ??
            this.#attempt(index, step, unsure));
        return { sentence: await attempt, known: true };
      } catch (error) {
        const { detail } = failureOf("", "The stream could not be put back.", error);
        const passes = mayPass(error) || (error instanceof SnapshotFailure && error.code === "snapshot-store");
        if (passes) this.steps.unsettled.add(index);
        if (!passes || !(await this.run.pause(index, detail)))
          return { sentence: `${detail} ${this.#advice(index, step, error)}`, known: false };
      }
    }
  }

  async #attempt(index: number, step: Step, unsure: boolean): Promise<string> {
    const { done, at, restore, deletion, saved } = this.#standing(index, step);
    const dropCopy = () => (restore && done >= at("restore") ? this.#dropCopy(restore) : "");
    const isCopied = restore?.op === "restore" && done > Math.max(at("restore"), at("delete"));
    // One in memory does not outlive its server.
    const copy = isCopied && (await this.#read(restore));
    if (isCopied && copy) {
      // It may have been opened and have taken messages, so it stays.
      this.run.recordCopy(step, restore.body, copy);
      await this.steps.release(index, step, true);
      return "The copy is whole, but may still be closed to publishers: plan and apply again.";
    }
    const creation = step.writes[at("create")];
    const made = creation && done > at("delete") && (await this.#read(creation));
    // An earlier attempt at this may have put the original back.
    const isOriginal = ({ config }: Info) =>
      isUnfinishedCopy(config) || equal(normalOf(behaviourOf(step.kind), config), step.seen?.config);
    if (made && (done > at("create") || !isOriginal(made)))
      return done > at("create") ? STAYS_CLOSED : "It has been deleted, and a stream of its name exists again.";
    const live = deletion && (await this.#read(deletion));
    if (deletion && live && !isUnfinishedCopy(live.config)) {
      if (saved && !(await this.#isOriginal(step, live as StreamInfo, saved)))
        return nameTaken(deletion, saved, restore !== undefined);
      await this.#reopen(step, live);
      if (done > at("delete")) this.run.recordPutBack(step, live);
      else if (saved && unsure) {
        const [now, snapshot] = [(await this.#read(deletion)) as StreamInfo | null, await this.steps.find(saved)];
        if ((now?.state.messages ?? 0) < contentsOf(snapshot).state.messages)
          return `${whereabouts(now, snapshot)} ${await dropCopy()}`.trim();
      }
    } else if (deletion && saved && (restore || creation)) {
      // A verified copy stays until the original is back. Any other only takes room.
      if (done <= at("restore")) await dropCopy();
      await this.#restoreOriginal(index, step, saved, unsure || this.steps.unsettled.has(index));
    } else if (creation) return HALF_REPLACED;
    else {
      // The server's own cleaning up after a restore that broke off must not hit the next run's copy.
      if (this.steps.unsettled.has(index)) await sleep(STALL_MS);
      return `${saved ? `Its messages are in snapshot ${saved}.` : ""} ${await dropCopy()}`.trim();
    }
    this.run.note(index, { discarded: null });
    const left = await dropCopy();
    // A delete that got no answer may take effect yet.
    if (!unsure || done !== at("delete")) {
      await this.steps.release(index, step, false);
      this.run.note(index, { unchanged: true });
    }
    return `The stream is as it was. ${left}`.trim();
  }

  /** An application that makes sure of its own stream may have created one in the moment when there was none. */
  async #isOriginal(step: Step, { created, config, state }: StreamInfo, id: string): Promise<boolean> {
    if (created === step.seen?.created || isParked(config)) return true;
    const saved = contentsOf(await this.steps.find(id));
    const isRenumbered =
      state.last_seq < saved.state.last_seq ||
      (state.messages > 0 &&
        state.first_seq <= saved.state.last_seq &&
        Date.parse(state.first_ts) > Date.parse(saved.state.last_ts));
    return !isRenumbered && metadataOf(config)[OWNER_KEY] === metadataOf(saved.config)[OWNER_KEY];
  }

  #standing(index: number, step: Step) {
    const done = this.run.writesDone(index);
    const at = (op: Write["op"]) => step.writes.findIndex((write) => write.op === op);
    const saved = done >= at("delete") ? this.steps.ownId(index, step) : undefined;
    return { done, at, restore: step.writes[at("restore")], deletion: step.writes[at("delete")], saved };
  }

  #advice(index: number, step: Step, error: unknown): string {
    if (migratesOnline(step)) return this.online.advice(index, step);
    const { restore, deletion, saved } = this.#standing(index, step);
    if (error instanceof SnapshotFailure && error.code === "snapshot-damaged")
      return `It is no longer on the server. Snapshot ${saved} can be restored only once its file is back in the store, whole.`;
    if (saved)
      return `If it is gone, restore snapshot ${saved}${restore ? ", which does not expire" : ""}. Do the same if it is an unfinished copy.`;
    return restore && !deletion
      ? "If it is gone or an unfinished copy, repeat the recovery or the restore."
      : "If it takes no messages, apply its definition again.";
  }

  #read(name: ObjectName): Promise<Info | null> {
    return patiently(() => this.run.servers.use(name.place, (session) => readInfo(session, name)));
  }

  #update(step: Step, { place, stream }: ObjectName, body: Config): Promise<Info | null> {
    return this.#send(step, { place, stream, phase: 0, op: "update", body });
  }

  #send({ kind }: Step, write: RequestWrite): Promise<Info | null> {
    const send = () =>
      this.run.servers.use(write.place, async (session) => {
        await this.run.holdLease();
        return DRIVERS[kind].send(session, write, this.run.servers);
      });
    return patiently(send);
  }

  /** Takes back only what stopping the intake changed, so that nobody else's change is overwritten. */
  async #reopen(step: Step, live: Info): Promise<void> {
    const stop = step.writes.find(stopsIntake);
    if (!stop?.undo) return;
    const { body, undo } = stop;
    if (DRIVERS[step.kind].shortfall(step, stop, live).length === 0) await this.#update(step, stop, undo);
    else if (isParked(live.config)) {
      const stopped = Object.keys({ ...body, ...undo }).filter((key) => !equal(body[key], undo[key]));
      const intake = Object.fromEntries(stopped.map((key) => [key, undo[key] ?? null]));
      await this.#update(step, stop, withIntake(live.config, intake));
    }
  }

  async #restoreOriginal(index: number, step: Step, id: string, unsettled: boolean): Promise<void> {
    const row = await this.steps.own(index, id);
    const { place, stream, config, version } = contentsOf(row);
    const report = this.steps.reporterOf(index);
    let tries = 0;
    await patiently(() =>
      this.steps.copier.make({ row, place, config, version, report, unsettled: unsettled || tries++ > 0 }),
    );
    const info = await this.#update(step, { place, stream }, config);
    if (info) this.run.recordPutBack(step, info);
  }

  async #dropCopy({ place, stream }: ObjectName): Promise<string> {
    return this.steps.copier.discard(place, stream).then(
      () => "",
      (error) =>
        failureOf(
          "",
          `An unfinished copy may be left as ${stream} on "${place.profile}". A recovery, a restore or a migration replaces it.`,
          error,
        ).detail,
    );
  }
}
