import {
  type Age,
  type ConsumerInfo,
  type Int,
  type ManagedRecord,
  type Place,
  placeKey,
  type SavedConsumer,
  type StreamInfo,
} from "@headgate/shared";
import { NatsFailure } from "../nats/failure.ts";
import { getMessage, listConsumers } from "../nats/read.ts";
import type { Session } from "../nats/session.ts";

const MOST_AGES = 128;
const MOST_BYTES_FOR_AGES = 4 * 1024 * 1024;

/** A stream with its consumers, as seen before and after its snapshot. */
export interface Survey {
  info: StreamInfo;
  consumers: Map<string, ConsumerInfo>;
}

export async function survey(session: Session, stream: string): Promise<Survey> {
  const info = await session.request<StreamInfo>(`STREAM.INFO.${stream}`);
  if (info.state.consumer_count === 0) return { info, consumers: new Map() };
  const { found, silent } = await listConsumers(session, stream);
  const [unheard] = silent;
  if (unheard) throw new NatsFailure("not-ready", `Its consumer ${unheard[0]} ${unheard[1]}.`);
  return { info, consumers: found };
}

/** The records of a stream and of its consumers. */
export function recordsOf(records: Iterable<ManagedRecord>, place: Place, { config, created }: StreamInfo) {
  const named = [...records].filter(({ definition }) => definition.stream === config.name);
  const stream = named.find(
    (record) =>
      record.definition.kind !== "consumer" &&
      (record.created === created || placeKey(record.definition.place) === placeKey(place)),
  );
  const places = [place, stream?.definition.place ?? place].map(placeKey);
  const consumers = named.filter(
    ({ definition }) => definition.consumer && places.includes(placeKey(definition.place)),
  );
  return { stream, consumers: new Map(consumers.map(({ definition }) => [definition.consumer, definition])) };
}

/** Those that were there throughout. */
export function consumersOf(before: Survey, after: Survey): SavedConsumer[] {
  return [...before.consumers.values()]
    .filter(({ name }) => after.consumers.has(name))
    .map(({ name, config, ack_floor: floor }) => ({ name, config, acknowledged: floor?.consumer_seq ?? 0 }));
}

/** What is still there afterwards, and did not arrive meanwhile, must be in the snapshot. */
export function countsOf(lastSeq: Int, { info: { state }, consumers }: Survey) {
  const arrived = Number(BigInt(state.last_seq) - BigInt(lastSeq));
  const least = Math.max(0, state.messages - arrived);
  const open = [...consumers.values()].reduce(
    (most, each) => Math.max(most, each.num_pending + each.num_ack_pending),
    0,
  );
  return { least, owed: Math.max(0, Math.min(least, open - arrived)) };
}

/** Samples the messages' times, from which a later restore tells how many have expired. */
export async function sampleAges(session: Session, { config, state }: StreamInfo): Promise<Age[] | undefined> {
  if (!config.max_age || state.messages === 0) return undefined;
  const count = Math.min(MOST_AGES, state.messages, Math.ceil((MOST_BYTES_FOR_AGES * state.messages) / state.bytes));
  const span = Number(BigInt(state.last_seq) - BigInt(state.first_seq)) + 1;
  const samples = Array.from({ length: count }, async (_, index): Promise<Age[]> => {
    const upTo = (total: number) => Math.ceil(((index + 1) * total) / count);
    const seq = BigInt(state.first_seq) + BigInt(upTo(span) - 1);
    const message = await getMessage(session, String(config.name), { seq, next_by_subj: ">" });
    return message ? [[upTo(state.messages), message.time, message.seq]] : [];
  });
  // They only sharpen a warning, so a login that may not read messages does without.
  return (await Promise.all(samples).catch(() => [])).flat();
}
