import { setTimeout as sleep } from "node:timers/promises";
import { headers } from "@nats-io/transport-node";
import { kindOf, LEAVES, namesOf, PLACES, rootOf, SLOTS } from "./names.ts";
import { ID_HEADER, OVERHEAD, type View } from "./observe.ts";
import { randomOf } from "./random.ts";

const SIZES = [0, 10, 10, 10, 100, 100, 600, 3000];
/** No message takes more room than this, even in a copy, which adds a header. */
export const LARGEST = 3400;
/** After this many messages in one step, a publisher slows down, so that a long outage does not bury the chain. */
const BURST = 120;

export interface Sent {
  id: string;
  slot: string;
  /** Its place among the slot's messages. */
  number: number;
  subject: string;
  size: number;
  sentAt: number;
  ttlMs?: number;
}

/** A publisher for each stream. It follows the stream to another name or account, and never repeats a message. */
export class Publishers {
  readonly sent = new Map<string, Sent>();
  acknowledged = 0;
  #view: View | undefined;
  #hurried = new Set<string>();
  #paused = false;
  #stopped = false;
  readonly #inStep = new Map<string, number>();
  readonly #underWay = new Set<Promise<unknown>>();
  readonly #senders = new Map<string, () => Promise<unknown>>();
  readonly #loops: Promise<void>[];

  constructor(
    readonly seed: number,
    readonly accounts,
    readonly onAcknowledged: (message: Sent, seq: number) => void,
  ) {
    this.#loops = Object.values(SLOTS)
      .flat()
      .map((slot) => this.#loop(slot));
  }

  follow(view: View) {
    this.#view = view;
    this.#hurried.clear();
    this.#inStep.clear();
  }

  /** Publishes as fast as it matters to the streams that a run is about to change. */
  hurry(slots: string[]) {
    this.#hurried = new Set(slots);
  }

  /** Gives each stream that holds next to nothing something to lose. */
  async fill() {
    const empty = [...this.#view.streams.values()].filter(({ config, count }) => config.subjects && count < 5);
    await Promise.all(
      empty.map(async ({ slot, config }) => {
        for (let count = config.no_ack ? 2 : 15; count > 0; count--) await this.#senders.get(slot)();
      }),
    );
  }

  async pause(paused: boolean) {
    this.#paused = paused;
    if (paused) await Promise.all(this.#underWay);
  }

  async stop() {
    this.#stopped = true;
    await Promise.all(this.#loops);
  }

  async #loop(slot: string) {
    const names = kindOf(slot) === "stream" ? [slot] : namesOf(slot);
    const doors = PLACES.flatMap((place) => names.map((name) => ({ place, root: rootOf(slot, name) })));
    const random = randomOf(this.seed, "publisher", slot);
    let [number, door] = [0, 0];

    const send = async () => {
      const { place, root } = doors[door % doors.length];
      const config = this.#view.streams.get(slot)?.config ?? {};
      const id = `${slot}${++number}`;
      const [subject, size] = [`${root}.${random.pick(LEAVES)}`, random.pick(SIZES)];
      const ttl = config.allow_msg_ttl && random.chance(0.4) ? random.pick([1, 2, 3600]) : undefined;
      const own = headers();
      own.set(ID_HEADER, id);
      if (ttl) own.set("Nats-TTL", `${ttl}s`);
      if (config.allow_msg_counter) own.set("Nats-Incr", "+1");
      const message = { id, slot, number, subject, size: size + 100 + OVERHEAD, sentAt: Date.now() };
      this.sent.set(id, { ...message, ttlMs: ttl && ttl * 1000 });
      const body = config.allow_msg_counter ? "" : "m".repeat(size);
      try {
        const options = { headers: own, timeout: config.no_ack ? 100 : 3000 };
        const { seq, error } = (await this.accounts[place].client.request(subject, body, options)).json();
        if (error) return;
        this.acknowledged++;
        this.onAcknowledged(this.sent.get(id), seq);
      } catch (error) {
        if (error.isNoResponders?.()) door++;
      }
    };
    this.#senders.set(slot, send);

    while (!this.#stopped) {
      const hurried = this.#hurried.has(slot);
      const count = this.#inStep.get(slot) ?? 0;
      if (!this.#paused && (hurried || this.#view?.streams.get(slot)?.config.subjects)) {
        this.#inStep.set(slot, count + 1);
        const sending = send();
        this.#underWay.add(sending);
        await sending;
        this.#underWay.delete(sending);
      }
      await sleep(count > BURST ? 150 : hurried ? 6 : 70);
    }
  }
}
