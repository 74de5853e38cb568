import { setTimeout as sleep } from "node:timers/promises";
import {
  type Config,
  formatCount,
  isUsersConsumer,
  replicasOf,
  type Step,
  type StreamInfo,
  type StreamState,
  serverDoes,
  type Transfer,
  toInt,
  type Write,
  whileFollowing,
} from "@headgate/shared";
import type { Outcome } from "../../nats/courier.ts";
import { NatsFailure } from "../../nats/failure.ts";
import { bytesOfHead, type Head, LastSequence } from "../../nats/message-archive.ts";
import { framed, keptAlive, withOpenEnd } from "../../nats/open-archive.ts";
import { getMessage } from "../../nats/read.ts";
import { decode, STREAM_START } from "../../nats/s2.ts";
import type { Session } from "../../nats/session.ts";
import { RestoreDropped, sendSnapshot } from "../../nats/snapshot-send.ts";
import { releasing } from "../../platform/garbage.ts";
import type { SnapshotRow } from "../snapshots.ts";
import type { Copier } from "../steps/copier.ts";
import type { CutOver, SnapshotRun } from "../steps/run.ts";
import type { Onlooker } from "../take.ts";
import { type Archive, Bulk } from "./bulk.ts";
import { matchGaps } from "./gaps.ts";
import type { OriginalSide } from "./original.ts";
import type { Party } from "./party.ts";
import { ownPauseOf, pauseAll, planCutOver } from "./pauses.ts";
import { archived, held, Positions } from "./positions.ts";
import { inFull, type Side, unfit } from "./side.ts";
import { Tail } from "./tail.ts";

/** A copy has caught up when it reads all that is new within this time. The last moment is then no longer. */
const ROUND_MS = 150;
/** It gives up when it has come no closer for this long, or for half the time that it has taken so far. */
const NO_CLOSER_MS = 10_000;
const ANSWER_MS = 10_000;
/** A closed stream still stores the publishes that were on their way. */
const QUIET_MS = 10;
const MOST_LAST_LOOKS = 20;
const NOTHING = new Uint8Array();

/** Ends the step with that outcome, and the original as it was. */
export class GivenUp extends Error {
  constructor(readonly outcome: Outcome) {
    super("An online migration was given up.");
  }
}

export interface RelayRequest {
  run: SnapshotRun;
  copier: Copier;
  index: number;
  step: Step;
  write: Write<"restore">;
  /** Takes the original's snapshot, unless an earlier worker has. */
  save(onlooker?: Onlooker): Promise<SnapshotRow>;
  original: OriginalSide;
  copy: Side;
  party: Party;
  report(transfer: Transfer): void;
  /** The bulk is over, so another may begin with its own. */
  onCaughtUp(): void;
}

/**
 * One restore that takes the original's snapshot, then all that it has stored since, and ends once its intake has stopped.
 * So no message is published again, and each keeps its sequence, its time and its headers to the byte.
 */
export class Relay {
  readonly #bulk: Bulk;
  readonly #startedAt = performance.now();
  #config: Config = {};
  #archived = new Map<string, Config>();
  #cutOver: CutOver | undefined;
  #last: bigint | undefined;

  constructor(private readonly request: RelayRequest) {
    const { run, step, save, original, report } = request;
    const read = (row: SnapshotRow) => run.snapshots.read(row, report);
    // A restart would lose a stream in memory, so its snapshot waits for no other server.
    const canPass = serverDoes(original.version, "archivesMessages") && step.seen?.config.storage !== "memory";
    this.#bulk = new Bulk(save, read, canPass);
  }

  /** Leaves the original closed, and the copy whole, with its consumers held. Throws `GivenUp`, `NatsFailure` or `SnapshotFailure`. */
  async carry(unsettled: boolean): Promise<void> {
    const { run, copier, index, write, original, copy } = this.request;
    await this.#bulk.ready();
    await copier.restore(copy, unsettled, (session) => this.#send(session)).finally(() => this.#bulk.close());
    const [cutOver, last] = [this.#cutOver, this.#last];
    if (!cutOver || last === undefined) throw unfit("The server ended the restore early.");
    if (this.#archived.size > 0) copier.restoredConsumers(write.version);
    const positions = new Positions(original, copy, this.#archived, last, replicasOf(write.body));
    const consumers = await positions.carryOver(cutOver);
    // The server then drops what every consumer has passed, all at once.
    if (write.body.retention === "interest")
      await copy.send("STREAM.UPDATE", { ...this.#config, retention: "interest" });
    await matchGaps(original, copy, last, consumers);
    const heldConsumers: CutOver["paused"] = consumers.map((each) => [each.name, ownPauseOf(each, cutOver)]);
    const goneConsumers = [...this.#archived.keys()].filter((name) => !consumers.some((each) => each.name === name));
    run.note(index, { copiedTo: toInt(last), goneConsumers, heldConsumers });
  }

  /** An archive that breaks off is still ended, or the server would hold on to the name for seconds. */
  async #send(session: Session): Promise<void> {
    const { run, write } = this.request;
    const archive = await this.#bulk.open();
    await run.holdLease();
    this.#config = whileFollowing(write.body, write.version, archive);
    let broken: unknown;
    const chunks = async function* (frames: AsyncGenerator<Uint8Array>) {
      try {
        yield* keptAlive(frames);
      } catch (error) {
        broken = error;
      }
    };
    try {
      await sendSnapshot(session, this.#config, archive.state, chunks(this.#frames(session, archive)), ANSWER_MS);
    } catch (error) {
      // It must not begin again while the original is closed.
      broken ??= this.#cutOver && error instanceof RestoreDropped ? new NatsFailure("closed", error.message) : error;
    }
    if (broken) throw broken;
  }

  async *#frames(session: Session, { state, chunks }: Archive): AsyncGenerator<Uint8Array> {
    const tail = yield* chunks ? this.#whole(state, chunks) : this.#headOnly(state);
    yield* this.#rest(session, tail);
  }

  async *#whole(state: StreamState, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array, Tail> {
    const { original } = this.request;
    for await (const frames of withOpenEnd(chunks, (head) => this.#head(head))) {
      this.#requireWanted();
      yield frames;
    }
    const last = BigInt(state.last_seq);
    // Where the last message has gone before a snapshot gets to it, that takes the next one, which may be any.
    const endsThere =
      last > 0 && (await original.read((session) => getMessage(session, original.stream, { seq: last })));
    const written = endsThere ? last : (await this.#lastInArchive()) || BigInt(state.first_seq || 1) - 1n;
    return new Tail(original, written > last ? written : last, written);
  }

  async #lastInArchive(): Promise<bigint> {
    const found = new LastSequence();
    for await (const content of decode(releasing(await this.#bulk.again()))) {
      this.#requireWanted();
      found.add(content);
    }
    return found.seq;
  }

  /** Without a snapshot to go on from, every message is read singly. */
  async *#headOnly(state: StreamState): AsyncGenerator<Uint8Array, Tail> {
    const { original } = this.request;
    const before = BigInt(state.first_seq || 1) - 1n;
    const head = this.#head({ state, consumers: (await original.consumers()).map(archived) });
    yield Buffer.concat([STREAM_START, framed(bytesOfHead(head))]);
    return new Tail(original, before, before);
  }

  #head({ state, consumers }: Head): Head {
    const durable = consumers.filter(({ config }) => isUsersConsumer(config));
    this.#archived = new Map(durable.map(({ name, config }) => [name, config]));
    // A restore that begins at 0 takes no message.
    return { state: { ...state, first_seq: state.first_seq || 1 }, consumers: durable.map(held) };
  }

  async *#rest(session: Session, tail: Tail): AsyncGenerator<Uint8Array> {
    const { run, index, original } = this.request;
    yield* this.#catchUp(tail);
    // No publisher is stopped for a server that has gone away, or has yet to store what it was sent.
    const [info, consumers] = await Promise.all([original.info(), original.consumers(), session.request("INFO")]);
    await this.#requireAsPlanned();
    this.#requireWanted();
    const cutOver = {
      ...planCutOver(consumers, original.version, Date.parse(info.ts ?? "") || Date.now()),
      earlierMs: run.factsOf(index)?.interruptedMs,
    };
    this.#cutOver = cutOver;
    run.note(index, { cutOver });
    await run.flush();
    yield* tail.read(await original.info());

    this.#cutOver = { ...cutOver, at: Date.now() };
    run.note(index, { cutOver: this.#cutOver });
    await inFull([original.close(), pauseAll(original, cutOver)]);
    for (let looks = 0; looks < MOST_LAST_LOOKS; looks++) {
      const now = await original.info();
      if (looks > 0 && BigInt(now.state.last_seq) === tail.seq) break;
      const quiet = sleep(QUIET_MS);
      yield* tail.read(now);
      await quiet;
    }
    this.#last = tail.seq;
    yield tail.end();
  }

  /** Until this copy, and each that moves with it, is within a moment of its original, and has its snapshot saved. */
  async *#catchUp(tail: Tail): AsyncGenerator<Uint8Array> {
    const { run, index, original, party, report, onCaughtUp } = this.request;
    let closest = { lag: Number.POSITIVE_INFINITY, at: performance.now() };
    for (let isChecked = false; ; ) {
      this.#requireWanted();
      await run.holdLease();
      const askedAt = performance.now();
      const info = await original.info();
      const [lag, now] = [tail.lag(info), performance.now()];
      if (lag < closest.lag) closest = { lag, at: now };
      if (now - closest.at > Math.max(NO_CLOSER_MS, (closest.at - this.#startedAt) / 2)) throw tooSlow(lag);
      yield* tail.read(info, now + ROUND_MS);
      // A distant server takes its round trips whatever the lag.
      const hasCaughtUp = tail.lag(info) === 0 && performance.now() - now <= ROUND_MS + 2 * (now - askedAt);
      if (hasCaughtUp && !isChecked) {
        await this.#requireAsPlanned();
        isChecked = true;
        onCaughtUp();
      }
      const isSaved = await this.#bulk.isSaved();
      const total = tail.bytes + bytesOf(tail.lag(info), info);
      if (isSaved) report({ activity: "catching-up", bytes: tail.bytes, total });
      const isReady = hasCaughtUp && isSaved;
      if (party.mayChangeOver(index, isReady) && isReady) return;
      if (!hasCaughtUp) continue;
      closest = { lag: Number.POSITIVE_INFINITY, at: performance.now() };
      await party.rest(isSaved ? undefined : this.#bulk.saving);
      yield NOTHING;
    }
  }

  async #requireAsPlanned(): Promise<void> {
    const detail = await this.request.original.changeSincePlan(this.request.step);
    if (detail) throw new GivenUp({ result: "stale", detail });
  }

  #requireWanted(): void {
    const { run, index, party } = this.request;
    if (run.mayGiveUp(index)) throw new GivenUp({ result: "cancelled" });
    if (party.failed) throw new GivenUp(withParty(party.failed));
  }
}

const bytesOf = (count: number, { state }: StreamInfo) =>
  Math.round((Math.min(count, state.messages) * state.bytes) / (state.messages || 1));

function tooSlow(lag: number): GivenUp {
  const detail = `The copy cannot catch up: it stays ${formatCount(lag, "message")} behind. Apply again when less is published.`;
  return new GivenUp({ result: "failed", error: { code: "cannot-catch-up", detail }, unsure: false });
}

export function withParty(failed: string): Outcome {
  const detail = `It was to change over together with ${failed}, which did not succeed.`;
  return { result: "failed", error: { code: "dependency", detail }, unsure: false };
}
