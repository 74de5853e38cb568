import { setTimeout as sleep } from "node:timers/promises";
import {
  type Config,
  isUnfinishedCopy,
  isUsersConsumer,
  type ObjectName,
  type Place,
  type SnapshotContents,
  serverDoes,
  type Transfer,
  whileRestoring,
} from "@headgate/shared";
import { DRIVERS } from "../../nats/drivers/index.ts";
import { untilTrimmed } from "../../nats/drivers/trim.ts";
import { NatsFailure } from "../../nats/failure.ts";
import { patiently } from "../../nats/patience.ts";
import { hasCode, readInfo } from "../../nats/read.ts";
import type { Session } from "../../nats/session.ts";
import { withOnlyConsumers } from "../../nats/snapshot-filter.ts";
import { RestoreDropped, SLOWEST_BYTES_PER_MS, sendSnapshot } from "../../nats/snapshot-send.ts";
import { releasing } from "../../platform/garbage.ts";
import { contentsOf, type SnapshotRow } from "../snapshots.ts";
import { faultOf, isLeftWhole, marked, REASSIGN_MS } from "./copy-check.ts";
import type { SnapshotRun } from "./run.ts";

/** A server drops a restore after five silent seconds. Until then, its cleaning up could hit the next copy. */
export const STALL_MS = 6000;
const NAME_TAKEN = 10130;
const MOST_TRIES = 3;
/** How long a cluster may take to place a copy's consumers and fill its replicas. */
export const SETTLE_MS = 30_000;
const LOOK_MS = 50;
/** From NATS 2.15 it takes five. */
export const LATER_REASSIGN_MS = 6500;

export interface CopyRequest {
  row: SnapshotRow;
  place: Place;
  /** The config that it will be given afterwards. */
  config: Config;
  version: string;
  /** Only these consumers come with it. */
  consumers?: string[];
  /** An earlier restore under this name may have been cut short just now. */
  unsettled: boolean;
  report(transfer: Transfer): void;
}

/** Makes streams from snapshots. A copy is closed to publishers, and marked so, until an update opens it. */
export class Copier {
  #clustered = false;
  #mayReassignUntil = 0;

  constructor(private readonly run: SnapshotRun) {}

  /** Restores a snapshot, and holds the result against it. Throws `NatsFailure` or `SnapshotFailure`. */
  async make({ row, place, config, version, consumers: chosen, unsettled, report }: CopyRequest): Promise<void> {
    const saved = contentsOf(row);
    const consumers = chosen ?? safeConsumersOf(saved);
    const contents = { ...saved, consumers: saved.consumers.filter(({ name }) => consumers?.includes(name) ?? true) };
    const closed = whileRestoring(config, version, contents);
    const configOn = (session: Session) => marked(closed, `${this.run.id} ${row.id}`, session);
    // Applications may have consumed from a copy that this run has left, and would do those jobs again on a new one.
    const isThere = (session: Session) => isLeftWhole(session, configOn(session), contents);
    const send = (session: Session) => {
      const chunks = this.run.snapshots.read(row, report);
      const archive = consumers ? withOnlyConsumers(chunks, saved.archive, consumers) : releasing(chunks);
      return sendSnapshot(session, configOn(session), contents.state, archive);
    };
    await this.restore({ place, stream: String(config.name) }, unsettled, send, isThere);
    if (contents.consumers.length > 0) this.restoredConsumers(version);
    await this.#verify(place, closed, contents);
    await this.#trimSubjects(place, closed, config);
    this.#mayReassignWithin(REASSIGN_MS);
  }

  /**
   * Clears the name of an unfinished copy, and has `send` restore under it. It begins again if the server drops that.
   * It does neither if an `unsettled` restore turns out to have left the copy whole, as `isThere` tells.
   */
  async restore(
    { place, stream }: ObjectName,
    unsettled: boolean,
    send: (session: Session) => Promise<void>,
    isThere?: (session: Session) => Promise<boolean>,
  ): Promise<void> {
    if (unsettled) await sleep(STALL_MS);
    if (unsettled && isThere && (await patiently(() => this.#use(place, isThere)))) return;
    for (let tries = 1; ; tries++) {
      await patiently(() => this.discard(place, stream));
      try {
        return await this.#use(place, async (session) => {
          await this.run.holdLease();
          await send(session);
        });
      } catch (error) {
        // The copy of a worker that died may have appeared only now, and a cluster frees a name a moment late.
        const dropped = error instanceof RestoreDropped;
        if (!(dropped || hasCode(error, NAME_TAKEN)) || tries === MOST_TRIES) throw error;
        await sleep(dropped ? STALL_MS : tries * 500);
      }
    }
  }

  #use<T>(place: Place, work: (session: Session) => Promise<T>): Promise<T> {
    return this.run.servers.use(place, (session) => {
      this.#clustered ||= session.server.cluster !== undefined;
      return work(session);
    });
  }

  /** Call it as a restore with consumers ends. */
  restoredConsumers(version: string): void {
    this.#mayReassignWithin(serverDoes(version, "archivesMessages") ? LATER_REASSIGN_MS : REASSIGN_MS);
  }

  #mayReassignWithin(ms: number): void {
    if (this.#clustered) this.#mayReassignUntil = Math.max(this.#mayReassignUntil, performance.now() + ms);
  }

  /** Some seconds after a restore, a cluster makes each of its consumers again if it is not there. A delete must come later. */
  async outwaitReassignment(): Promise<void> {
    const left = this.#mayReassignUntil - performance.now();
    if (left > 0) await sleep(left);
  }

  /** Deletes the stream only if it is an unfinished copy, which holds nothing that its snapshot does not. */
  discard(place: Place, stream: string): Promise<void> {
    return this.#use(place, async (session) => {
      const info = await readInfo(session, { stream });
      if (!info || !isUnfinishedCopy(info.config)) return;
      await this.run.holdLease();
      await DRIVERS.stream.send(session, { op: "delete", place, stream, phase: 0 }, this.run.servers);
    });
  }

  /** While no message is published or expires, or NATS would trim too many. */
  async #trimSubjects(place: Place, closed: Config, { max_msgs_per_subject: limit }: Config): Promise<void> {
    if (!(Number(limit) > 0) || limit === closed.max_msgs_per_subject) return;
    const body = { ...closed, max_msgs_per_subject: limit as number, max_age: 0 };
    const write = { op: "update" as const, place, stream: String(closed.name), phase: 0, body };
    let tries = 0;
    const trim = async (session: Session) => {
      await this.run.holdLease();
      const isRepeat = tries++ > 0;
      await DRIVERS.stream.send(session, write, this.run.servers);
      // A repeat is answered at once, while the first may still trim.
      if (isRepeat) await untilTrimmed(() => readInfo(session, write));
    };
    await patiently(() => this.#use(place, trim));
  }

  /** A server may report success and restore nothing. */
  async #verify(place: Place, config: Config, contents: SnapshotContents): Promise<void> {
    const madeAt = performance.now();
    const giveUpAt = madeAt + SETTLE_MS + contents.state.bytes / SLOWEST_BYTES_PER_MS;
    for (;;) {
      const look = (session: Session) => faultOf(session, config, contents, performance.now() - madeAt);
      const fault = await patiently(() => this.#use(place, look));
      if (!fault) return;
      if (!fault.mayPass || performance.now() > giveUpAt)
        throw new NatsFailure("api", `The server reported success, but the copy ${fault.detail}.`);
      await sleep(LOOK_MS);
    }
  }
}

/** All, but where loading the consumer behind a copy would empty an interest stream, as it does at a restart. */
function safeConsumersOf({ archive, version, config, consumers }: SnapshotContents): string[] | undefined {
  const isExposed =
    archive === "files" && config.retention === "interest" && serverDoes(version, "dropsInterestAtRestart");
  return isExposed ? consumers.filter((each) => isUsersConsumer(each.config)).map(({ name }) => name) : undefined;
}
