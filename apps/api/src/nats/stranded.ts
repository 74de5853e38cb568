import { setTimeout as sleep } from "node:timers/promises";
import {
  type ConsumerInfo,
  filtersOf,
  isPaced,
  overlapsAny,
  type Questions,
  type StreamInfo,
  SubjectIndex,
  subjectCovers,
  unclaimed,
} from "@headgate/shared";
import { NatsFailure } from "./failure.ts";
import { countSubjects, getMessage, listConsumers, type StoredMessage } from "./read.ts";
import type { Session } from "./session.ts";

type Stranded = Questions["stranded"]["answer"];

const MOST_READS = 3000;
/** A cluster removes an acknowledged message a moment after the consumer has moved on. */
const REMOVAL_MS = 250;

const deliveredTo = ({ delivered }: ConsumerInfo) => BigInt(delivered?.stream_seq ?? 0);
const deliveriesOf = ({ delivered }: ConsumerInfo) => delivered?.consumer_seq ?? 0;
const mayGiveUp = ({ config }: ConsumerInfo) => Number(config.max_deliver) > 0 || isPaced(config);

/** Gives the way to find the consumers that read all of a subject, without going through a thousand for each. */
function readersAmong(consumers: ConsumerInfo[]): (subject: string) => ConsumerInfo[] {
  const index = new SubjectIndex<ConsumerInfo>();
  for (const consumer of consumers) for (const filter of filtersOf(consumer.config)) index.add(filter, consumer);
  return (subject) =>
    [...index.overlapping(subject)].flatMap(({ subject: filter, owner }) =>
      subjectCovers(filter, subject) ? owner : [],
    );
}

/** No figure of the server's shows the messages that consumers have given up on, so they are looked for. */
export async function countStranded(session: Session, stream: string): Promise<Stranded> {
  // The consumers come first, so that a message which is acknowledged in between does not count.
  const consumers = [...(await listConsumers(session, stream)).found.values()];
  const { config, state } = await session.request<StreamInfo>(`STREAM.INFO.${stream}`);
  const retention = config.retention ?? "limits";
  if (retention === "limits" || state.messages === 0 || consumers.length === 0) return { messages: 0, subjects: [] };

  const passed = await passedByAll(session, stream, consumers, BigInt(state.first_seq));
  if (!passed) return { messages: unclaimed(state, consumers, retention === "workqueue"), subjects: [">"] };
  const count = async (stored: Passed[]) =>
    givenUp(stored, stored.length > 0 ? await stillWaiting(session, stream, consumers) : consumers);
  let given = await count(passed);
  if (given.messages > 0) {
    await sleep(REMOVAL_MS);
    const still = await Promise.all(passed.map(({ seq }) => getMessage(session, stream, { seq })));
    given = await count(passed.filter((_, index) => still[index]));
  }
  const readersOf = readersAmong(consumers);
  if (retention === "workqueue" || readersOf(">").length > 0) return given;
  const { counts } = await countSubjects(session, stream);
  const unread = counts.filter(([subject]) => readersOf(subject).length === 0);
  return {
    messages: unread.reduce((sum, [, count]) => sum + count, given.messages),
    subjects: [...given.subjects, ...unread.map(([subject]) => subject)],
  };
}

/** One that is acknowledged since the consumers were listed must not hide one that was given up, so they are asked again. */
async function stillWaiting(session: Session, stream: string, consumers: ConsumerInfo[]): Promise<ConsumerInfo[]> {
  if (!consumers.some((each) => each.num_ack_pending > 0) || !consumers.some(mayGiveUp)) return consumers;
  const { found } = await listConsumers(session, stream);
  return consumers.map((was) => {
    const now = found.get(was.name) ?? { ...was, num_ack_pending: 0 };
    const newer = Math.min(Number(deliveredTo(now) - deliveredTo(was)), deliveriesOf(now) - deliveriesOf(was));
    return { ...was, num_ack_pending: Math.max(0, now.num_ack_pending - Math.max(0, newer)) };
  });
}

type Passed = Pick<StoredMessage, "seq" | "subject">;

/** The stored messages that each of their consumers has been given. Undefined if there are too many to read. */
async function passedByAll(session: Session, stream: string, consumers: ConsumerInfo[], first: bigint) {
  const passed = new Map<unknown, Passed>();
  const readersOf = readersAmong(consumers);
  let left = MOST_READS;
  for (const consumer of consumers.filter((each) => deliveredTo(each) >= first)) {
    for (const filter of filtersOf(consumer.config)) {
      // What a slower consumer of the same subjects has yet to get is held for that one.
      const slowest = readersOf(filter).reduce((a, b) => (deliveredTo(b) < deliveredTo(a) ? b : a));
      const last = deliveredTo(slowest);
      for (let seq = first; seq <= last; ) {
        if (left-- === 0) return undefined;
        const message = await getMessage(session, stream, { seq, next_by_subj: filter }).catch((error) => {
          if (!(error instanceof NatsFailure && error.code === "permission")) throw error;
          return null;
        });
        if (message === null) return undefined;
        if (!message || message.seq > last) break;
        const { subject } = message;
        if (readersOf(subject).every((each) => deliveredTo(each) >= message.seq))
          passed.set(message.seq, { seq: message.seq, subject });
        seq = BigInt(message.seq) + 1n;
      }
    }
  }
  return [...passed.values()];
}

/** Of `passed`, those below every floor, and as many of the others as no consumer waits to have acknowledged. */
function givenUp(passed: Passed[], consumers: ConsumerInfo[]): Stranded {
  const readersOf = readersAmong(consumers);
  const isBelowFloors = ({ seq, subject }: Passed) =>
    readersOf(subject).every((each) => (each.ack_floor?.stream_seq ?? 0) >= seq);
  const below = passed.filter(isBelowFloors);
  const above = Math.max(0, passed.length - below.length - leastAwaited(consumers));
  return {
    messages: below.length + above,
    subjects: [...new Set((above > 0 ? passed : below).map(({ subject }) => subject))],
  };
}

/** At least how many of the messages that all their consumers have been given are waiting for an acknowledgement. */
function leastAwaited(consumers: ConsumerInfo[]): number {
  const waiting = consumers.filter((each) => each.num_ack_pending > 0);
  // Where none lets go of a message unacknowledged, counting one twice hides nothing.
  if (!consumers.some(mayGiveUp)) return waiting.reduce((sum, each) => sum + each.num_ack_pending, 0);
  const overlap = (a: ConsumerInfo, b: ConsumerInfo) => overlapsAny(filtersOf(a.config), filtersOf(b.config));
  const counts = waiting.map((consumer) => {
    // It may be waiting for messages that a slower consumer has yet to get.
    const leads = consumers.map((other) => (overlap(consumer, other) ? deliveredTo(consumer) - deliveredTo(other) : 0));
    return { consumer, count: Math.max(0, consumer.num_ack_pending - Math.max(...leads.map(Number))) };
  });
  // Two that overlap may be waiting for the same messages.
  const apart: typeof counts = [];
  for (const each of counts.sort((a, b) => b.count - a.count))
    if (!apart.some(({ consumer }) => overlap(consumer, each.consumer))) apart.push(each);
  return apart.reduce((sum, { count }) => sum + count, 0);
}
