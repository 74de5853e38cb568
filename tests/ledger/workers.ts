import { createInbox } from "@nats-io/transport-node";
import { slotOf, VIA } from "./names.ts";
import { ID_HEADER, type View } from "./observe.ts";
import { randomOf } from "./random.ts";

const PULL_MS = 250;
const PACES = ["keeps up", "keeps up", "keeps up", "lags", "is away", "is away"];

/** What one consumer's worker has done, by message id. */
class Work {
  readonly received = new Set<string>();
  readonly givenUp = new Set<string>();
  readonly acknowledgedAt = new Map<string, number>();
  highestAcknowledged = 0;
}

/** A worker for each consumer. Where `max_deliver` is set, it fails on every fourth message until NATS gives up. */
export class Workers {
  readonly #work = new Map<string, Work>();
  readonly #running = new Map<string, { stop(): void }>();
  readonly #highest = new Map<string, number>();
  #view: View | undefined;

  constructor(
    readonly seed: number,
    readonly accounts,
  ) {}

  of(slot: string, reader: string) {
    if (!this.#work.has(slot + reader)) this.#work.set(slot + reader, new Work());
    return this.#work.get(slot + reader);
  }

  /** The highest number among the messages of `origin` that have reached the workers of a copy. */
  highestFrom(copy: string, origin: string) {
    return this.#highest.get(copy + origin) ?? 0;
  }

  paceOf(slot: string, reader: string) {
    return randomOf(this.seed, "pace", slot, reader).pick(PACES);
  }

  follow(view: View) {
    this.#view = view;
    const wanted = new Map();
    for (const { slot, place, config: stream, readers } of view.all) {
      for (const [reader, { name, config }] of readers) {
        const pace = this.paceOf(slot, reader);
        if (name.startsWith(VIA) || pace === "is away") continue;
        const { deliver_subject, deliver_group, max_batch, max_expires, priority_groups } = config;
        const pull = {
          batch: pace === "lags" ? 1 : Math.min(max_batch || 100, 100),
          expires: Math.min(max_expires || Infinity, (PULL_MS + 50) * 1e6),
          group: priority_groups?.[0],
        };
        const job = { place, next: `${stream.name}.${name}`, deliver_subject, deliver_group, pull };
        wanted.set(JSON.stringify(job), job);
      }
    }
    for (const [key, worker] of this.#running) {
      if (wanted.has(key)) continue;
      worker.stop();
      this.#running.delete(key);
    }
    for (const [key, job] of wanted) if (!this.#running.has(key)) this.#running.set(key, this.#start(job));
  }

  stop() {
    for (const worker of this.#running.values()) worker.stop();
    this.#running.clear();
  }

  #start({ place, next, deliver_subject, deliver_group, pull }) {
    const { client } = this.accounts[place];
    const inbox = deliver_subject ?? createInbox();
    const callback = (error, message) => error || this.#handle(message);
    const subscription = client.subscribe(inbox, { queue: deliver_group, callback });
    const ask = () => client.publish(`$JS.API.CONSUMER.MSG.NEXT.${next}`, JSON.stringify(pull), { reply: inbox });
    const timer = deliver_subject ? undefined : setInterval(ask, PULL_MS);
    if (timer) ask();
    return {
      stop() {
        clearInterval(timer);
        subscription.drain().catch(() => {});
      },
    };
  }

  #handle(message) {
    if (!message.reply) return;
    if (!message.reply.startsWith("$JS.ACK.")) return message.respond();
    const tokens = message.reply.split(".");
    const [stream, consumer, , seq] = tokens.slice(tokens.length === 9 ? 2 : 4);
    const [slot, id] = [slotOf(stream), message.headers?.get(ID_HEADER)];
    const work = this.of(slot, consumer[0]);
    work.received.add(id);
    if (id) this.#highest.set(slot + slotOf(id), Math.max(this.highestFrom(slot, slotOf(id)), Number(id.slice(1))));
    const limited = this.#view.streams.get(slot)?.readers.get(consumer[0])?.config.max_deliver > 0;
    if (limited && Number(id?.slice(1)) % 4 === 0) {
      work.givenUp.add(id);
      return message.respond("-NAK");
    }
    if (!work.acknowledgedAt.has(id)) work.acknowledgedAt.set(id, Date.now());
    work.highestAcknowledged = Math.max(work.highestAcknowledged, Number(seq));
    message.respond("+ACK");
  }
}
