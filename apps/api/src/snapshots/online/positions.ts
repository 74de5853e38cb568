// An archive names its consumers before its messages. So the copy has them as they stood at the start, and they are moved on at the end.
import {
  backlogOf,
  behaviourOf,
  type Config,
  type ConsumerInfo,
  canBeReset,
  equal,
  floorOf,
  type Int,
  isUsersConsumer,
  normalOf,
  userMetadataOf,
} from "@headgate/shared";
import { NatsFailure } from "../../nats/failure.ts";
import type { ArchivedConsumer } from "../../nats/message-archive.ts";
import { LATER_REASSIGN_MS, SETTLE_MS } from "../steps/copier.ts";
import type { CutOver } from "../steps/run.ts";
import { HELD, isHeld } from "./pauses.ts";
import { inFull, lookUntil, type Side, unfit, unlessGone } from "./side.ts";

/** What a worker has in hand is worth a short wait, since it need not be delivered again. */
const IN_HAND_MS = 100;
/** One that cannot be reset has to finish everything. */
const DRAIN_MS = 2000;
const RESET_REFUSED = 10204;

/** A consumer for an archive's head, where the snapshot's own cannot be used. */
export function archived(info: ConsumerInfo): ArchivedConsumer {
  const counted = info.num_ack_pending > 0 ? info.ack_floor : info.delivered;
  const floor = { consumer_seq: counted?.consumer_seq ?? 0, stream_seq: floorOf(info) };
  return { name: info.name, config: info.config, state: { delivered: floor, ack_floor: floor } };
}

export const held = ({ name, config, state }: ArchivedConsumer): ArchivedConsumer => ({
  name,
  config: { ...config, name, ...HELD },
  state,
});

function isSameConfig(a: Config, b: Config): boolean {
  const compared = (config: Config) => [
    normalOf(behaviourOf("consumer"), { ...config, ...HELD }),
    userMetadataOf(config),
  ];
  return equal(compared(a), compared(b));
}

/** Makes the copy's consumers those of the original, each at its floor. They stay paused. */
export class Positions {
  constructor(
    private readonly original: Side,
    private readonly copy: Side,
    /** What the archive's head had, by name. */
    private readonly archived: ReadonlyMap<string, Config>,
    /** The copy's last sequence. */
    private readonly last: Int,
    private readonly replicas: number,
  ) {}

  /** Gives the original's durable consumers, as they stood. */
  async carryOver({ at }: CutOver): Promise<ConsumerInfo[]> {
    const restored = new Map(
      await inFull([...this.archived.keys()].map(async (name) => [name, await this.#placed(name)] as const)),
    );
    const look = async () => (await this.original.consumers()).filter(({ config }) => isUsersConsumer(config));
    const isStill = (each: ConsumerInfo) =>
      this.#canFollow(each, restored.get(each.name)) && (each.num_ack_pending === 0 || Date.now() > at + IN_HAND_MS);
    const standing = await lookUntil(DRAIN_MS, look, (all) => all.every(isStill));
    const stuck = standing.find((each) => !this.#canFollow(each, restored.get(each.name)));
    if (stuck) {
      throw unfit(
        `NATS cannot set the position of the consumer ${stuck.name}, which has deliver_policy: ${stuck.config.deliver_policy}, and has not finished its messages. Let it catch up, or stop its workers for the move.`,
      );
    }

    // On a work queue, what has gone may overlap with what has come.
    const staying = new Set(standing.flatMap((each) => (this.#isAsArchived(each) ? each.name : [])));
    const gone = [...restored.keys()].filter((name) => !staying.has(name));
    await inFull(gone.map((name) => this.copy.insist("CONSUMER.DELETE", name).catch(unlessGone)));
    await inFull(
      standing.map((each) => this.#move(each, staying.has(each.name) ? restored.get(each.name) : undefined)),
    );
    return standing;
  }

  #isAsArchived({ name, config }: ConsumerInfo): boolean {
    const before = this.archived.get(name);
    return before !== undefined && isSameConfig(before, config);
  }

  /** The state from the start is as good as today's, if the floor has not moved since. */
  #isInPlace(now: ConsumerInfo, restored: ConsumerInfo | undefined): boolean {
    if (!restored || !this.#isAsArchived(now)) return false;
    if (floorOf(now) === floorOf(restored)) return true;
    // Its floor also moves past what its filter leaves out, and what is purged.
    return !canBeReset(now.config) && now.ack_floor?.consumer_seq === restored.ack_floor?.consumer_seq;
  }

  #canFollow(now: ConsumerInfo, restored: ConsumerInfo | undefined): boolean {
    const startsAtEnd = now.config.deliver_policy === "new" && backlogOf(now) === 0;
    return canBeReset(now.config) || startsAtEnd || this.#isInPlace(now, restored);
  }

  async #move(now: ConsumerInfo, restored: ConsumerInfo | undefined): Promise<void> {
    if (this.#isInPlace(now, restored)) return;
    const { name, config } = now;
    let floor = floorOf(now);
    // It may have read markers that the original wrote after it was closed.
    if (floor > this.last) floor = this.last;
    const reset = async () => canBeReset(config) && (await this.#reset(name, floor));
    if (restored && (await reset())) return;
    if (restored) await this.copy.insist("CONSUMER.DELETE", name).catch(unlessGone);
    const placed = await this.#create(now);
    if (floorOf(placed) >= floor || (await reset())) return;
    throw unfit(`The copy's consumer ${name} stands at ${floorOf(placed)}, not at ${floor}.`);
  }

  #create({ name, config }: ConsumerInfo): Promise<ConsumerInfo> {
    const body = { stream_name: this.copy.stream, config: { ...config, ...HELD }, action: "create" };
    return this.copy.insist<ConsumerInfo>("CONSUMER.CREATE", name, body);
  }

  /** False if that is before its start, where a new one begins. */
  async #reset(name: string, floor: Int): Promise<boolean> {
    return this.copy.insist("CONSUMER.RESET", name, { seq: BigInt(floor) + 1n }).then(
      () => true,
      (error) => (error instanceof NatsFailure && error.natsCode === RESET_REFUSED ? false : Promise.reject(error)),
    );
  }

  /** A cluster places a restored consumer some time after its stream. Undefined if it has lost it, as a busy one may. */
  async #placed(name: string): Promise<ConsumerInfo | undefined> {
    const replicas = Number(this.archived.get(name)?.num_replicas) || this.replicas;
    // At first it answers from its one server, and would lose what it is told there.
    const isLed = (info?: ConsumerInfo & { cluster?: { leader?: string; raft_group?: string } }) =>
      info !== undefined && (replicas === 1 || Boolean(info.cluster?.leader && info.cluster.raft_group));
    const look = () => this.copy.insist<ConsumerInfo>("CONSUMER.INFO", name).catch(unlessGone);
    if (!(await lookUntil(LATER_REASSIGN_MS, look, Boolean))) return undefined;
    const info = await lookUntil(SETTLE_MS, look, (seen) => !seen || isLed(seen));
    if (info && !isLed(info)) throw unfit(`The cluster has elected no leader for the copy's consumer ${name}.`);
    return info;
  }
}

/** Deletes those that a cluster has made again from the archive, after they were deleted on the copy. */
export async function dropRevenants(copy: Side, names: string[]): Promise<void> {
  const back = (await copy.consumers()).filter(({ name, config }) => names.includes(name) && isHeld(config));
  await inFull(back.map(({ name }) => copy.insist("CONSUMER.DELETE", name).catch(unlessGone)));
}
