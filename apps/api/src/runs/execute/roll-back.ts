import {
  BEHAVIOURS,
  type Config,
  equal,
  type Info,
  isParked,
  isUnfinishedCopy,
  metadataOf,
  normalOf,
  type ObjectName,
  OWNER_KEY,
  ownWrites,
  type RequestWrite,
  type Step,
  type StreamInfo,
  type Write,
  withIntake,
} from "@headgate/shared";
import type { Servers } from "../../nats/observer.ts";
import { readInfo } from "../../nats/read.ts";
import { sendWrite } from "../../nats/write.ts";
import { contentsOf, SnapshotFailure } from "../../snapshots/index.ts";
import type { Journal } from "../journal.ts";
import { failureOf, type Keeper, reporter } from "./keeper.ts";
import { type LongWait, mayPass, patiently } from "./patience.ts";
import type { Records } from "./records.ts";
import { HALF_REPLACED, STAYS_CLOSED, whereabouts } from "./standing.ts";
import { shortfall } from "./verify.ts";

/** A step that stops a stream's intake, fills one from a snapshot, or has a stand-in hold messages. */
export const movesData = ({ writes }: Step) =>
  writes.some((write) => write.op === "restore" || "aside" in write || (write.op === "update" && write.stopsIntake));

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
 * Gives publishers a whole stream again after such a step has failed, and waits for that as long as the run's timeout
 * allows. It goes by what it finds, so it can be repeated.
 */
export class RollBack {
  constructor(
    private readonly keeper: Keeper,
    private readonly journal: Journal,
    private readonly servers: Servers,
    private readonly records: Records,
    private readonly wait: LongWait,
  ) {}

  /** `unsure`: the write that failed may be under way still. */
  async run(index: number, step: Step, unsure: boolean): Promise<Standing> {
    this.wait.begin();
    for (;;) {
      try {
        const attempt = step.kind === "consumer" ? this.#handBack(index, step) : this.#attempt(index, step, unsure);
        return { sentence: await attempt, known: true };
      } catch (error) {
        const { detail } = failureOf("", "The stream could not be put back.", error);
        const passes = mayPass(error) || (error instanceof SnapshotFailure && error.code === "snapshot-store");
        if (passes) this.keeper.unsettled.add(index);
        if (!passes || !(await this.wait.pause(index, detail)))
          return { sentence: `${detail} ${this.#advice(index, step, error)}`, known: false };
      }
    }
  }

  /** Opens a consumer's stream, and removes its stand-in, unless its subjects would be left unread. */
  async #handBack(index: number, step: Step): Promise<string> {
    const own = ownWrites(step).filter(({ op }) => op !== "snapshot");
    const create = own.find(({ op }) => op === "create");
    const found = await Promise.all(own.map((write) => this.#read(write)));
    const sent = step.writes.slice(0, (this.journal.progress.written.get(index) ?? 0) + 1);
    const standIn = step.writes.find((write) => write.op === "delete" && write.aside);
    const isUnread = create !== undefined && found.every((info) => !info);
    const open = sent.some(({ op }) => op === "close") && step.writes.find(({ op }) => op === "open");
    if (open && (!isUnread || standIn)) await this.#send(open as RequestWrite);
    if (isUnread) {
      const meanwhile = standIn ? `${standIn.consumer} holds its messages` : "its stream stays closed to publishers";
      return `${HALF_REPLACED} Until it is applied again, ${meanwhile}.`;
    }
    if (standIn) await this.#send(standIn as RequestWrite);
    return "";
  }

  async #attempt(index: number, step: Step, unsure: boolean): Promise<string> {
    const { done, at, restore, deletion, saved } = this.#standing(index, step);
    const dropCopy = () => (restore && done >= at("restore") ? this.#dropCopy(restore) : "");
    const isCopied = restore?.op === "restore" && done > Math.max(at("restore"), at("delete"));
    // One in memory does not outlive its server.
    const copy = isCopied && (await this.#read(restore));
    if (isCopied && copy) {
      // It may have been opened and have taken messages, so it stays.
      this.records.copied(step, restore.body, copy);
      await this.keeper.release(index, step, true);
      return "The copy is whole, but may still be closed to publishers: plan and apply again.";
    }
    const creation = step.writes[at("create")];
    const made = creation && done > at("delete") && (await this.#read(creation));
    // An earlier attempt at this may have put the original back.
    const isOriginal = ({ config }: Info) =>
      isUnfinishedCopy(config) || equal(normalOf(BEHAVIOURS[step.kind], config), step.seen?.config);
    if (made && (done > at("create") || !isOriginal(made)))
      return done > at("create") ? STAYS_CLOSED : "It has been deleted, and a stream of its name exists again.";
    const live = deletion && (await this.#read(deletion));
    if (deletion && live && !isUnfinishedCopy(live.config)) {
      if (saved && !(await this.#isOriginal(step, live as StreamInfo, saved)))
        return nameTaken(deletion, saved, restore !== undefined);
      await this.#reopen(step, live);
      if (done > at("delete")) this.records.putBack(step, live);
      else if (saved && unsure) {
        const [now, snapshot] = [(await this.#read(deletion)) as StreamInfo | null, await this.keeper.find(saved)];
        if ((now?.state.messages ?? 0) < contentsOf(snapshot).state.messages)
          return `${whereabouts(now, snapshot)} ${await dropCopy()}`.trim();
      }
    } else if (deletion && saved && (restore || creation)) {
      // A verified copy stays until the original is back. Any other only takes room.
      if (done <= at("restore")) await dropCopy();
      await this.#restoreOriginal(index, step, saved, unsure || this.keeper.unsettled.has(index));
    } else if (creation) return HALF_REPLACED;
    else return `${saved ? `Its messages are in snapshot ${saved}.` : ""} ${await dropCopy()}`.trim();
    this.journal.note({ facts: [[index, { discarded: null }]] });
    const left = await dropCopy();
    // A delete that got no answer may take effect yet.
    if (!unsure || done !== at("delete")) await this.keeper.release(index, step, false);
    return `The stream is as it was. ${left}`.trim();
  }

  /** An application that makes sure of its own stream may have created one in the moment when there was none. */
  async #isOriginal(step: Step, { created, config, state }: StreamInfo, id: string): Promise<boolean> {
    if (created === step.seen?.created || isParked(config)) return true;
    const saved = contentsOf(await this.keeper.find(id));
    const isRenumbered =
      state.last_seq < saved.state.last_seq ||
      (state.messages > 0 &&
        state.first_seq <= saved.state.last_seq &&
        Date.parse(state.first_ts) > Date.parse(saved.state.last_ts));
    return !isRenumbered && metadataOf(config)[OWNER_KEY] === metadataOf(saved.config)[OWNER_KEY];
  }

  #standing(index: number, step: Step) {
    const done = this.journal.progress.written.get(index) ?? 0;
    const at = (op: Write["op"]) => step.writes.findIndex((write) => write.op === op);
    const saved = done >= at("delete") ? this.keeper.ownId(index, step) : undefined;
    return { done, at, restore: step.writes[at("restore")], deletion: step.writes[at("delete")], saved };
  }

  #advice(index: number, step: Step, error: unknown): string {
    const { restore, saved } = this.#standing(index, step);
    if (error instanceof SnapshotFailure && error.code === "snapshot-damaged")
      return `It is no longer on the server. Snapshot ${saved} can be restored only once its file is back in the store, whole.`;
    return saved
      ? `If it is gone, restore snapshot ${saved}${restore ? ", which does not expire" : ""}.`
      : "If it takes no messages, apply its definition again.";
  }

  #read(name: ObjectName): Promise<Info | null> {
    return patiently(() => this.servers.use(name.place, (session) => readInfo(session, name)));
  }

  #update({ place, stream }: ObjectName, body: Config): Promise<Info | null> {
    return this.#send({ place, stream, phase: 0, op: "update", body });
  }

  #send(write: RequestWrite): Promise<Info | null> {
    const send = () =>
      this.servers.use(write.place, async (session) => {
        await this.journal.holdLease();
        return sendWrite(session, write);
      });
    return patiently(send);
  }

  /** Takes back only what stopping the intake changed, so that nobody else's change is overwritten. */
  async #reopen(step: Step, live: Info): Promise<void> {
    const stop = step.writes.find((write) => write.op === "update" && write.stopsIntake);
    if (stop?.op !== "update" || !stop.undo) return;
    const { body, undo } = stop;
    if (shortfall(step, stop, live).length === 0) await this.#update(stop, undo);
    else if (isParked(live.config)) {
      const stopped = Object.keys({ ...body, ...undo }).filter((key) => !equal(body[key], undo[key]));
      await this.#update(
        stop,
        withIntake(live.config, Object.fromEntries(stopped.map((key) => [key, undo[key] ?? null]))),
      );
    }
  }

  async #restoreOriginal(index: number, step: Step, id: string, unsettled: boolean): Promise<void> {
    const row = await this.keeper.own(index, id);
    const { place, stream, config, version } = contentsOf(row);
    const report = reporter(this.journal, index);
    let tries = 0;
    await patiently(() =>
      this.keeper.copier.make({ row, place, config, version, report, unsettled: unsettled || tries++ > 0 }),
    );
    const info = await this.#update({ place, stream }, config);
    if (info) this.records.putBack(step, info);
  }

  async #dropCopy({ place, stream }: ObjectName): Promise<string> {
    return this.keeper.copier.discard(place, stream).then(
      () => "",
      (error) =>
        failureOf("", `An unfinished copy may be left as ${stream} on "${place.profile}"; delete it.`, error).detail,
    );
  }
}
