// The few figures that are kept of one look, so that the next can tell what has moved.
import { textsIn } from "../fields/index.ts";
import { type Facts, isUnread, type WatchedConsumer, type WatchedStream } from "./facts.ts";

export const DAY_MS = 86_400_000;

export interface StreamReading {
  created: number;
  last: number;
  messages: number;
  bytes: number;
}

export interface ConsumerReading {
  created: number;
  /** The last sequence that it has had, or can no longer have. */
  passed: number;
  deliveries: number;
  pending: number;
  floor: number;
  /** At least so many messages have used up their deliveries. */
  exhausted: number;
  /** Of those, the ones that it has moved on from. The server counts them for as long as it stores them, or longer. */
  excused: number;
}

/** Each by path. */
export interface Readings {
  at: number;
  streams: Record<string, StreamReading>;
  consumers: Record<string, ConsumerReading>;
  /** For what could not be read: when it last could. */
  unread?: Record<string, number>;
}

/** A restart may shift a creation time a little. */
const isSame = (was: { created: number } | undefined, created: string) =>
  was !== undefined && Math.abs(was.created - Date.parse(created)) < 1000;

/** The earlier reading of this very object, and not of a namesake. */
export function earlier<T extends { created: number }>(
  readings: Record<string, T> | undefined,
  { path, info }: WatchedStream | WatchedConsumer,
): T | undefined {
  return isSame(readings?.[path], info.created) ? readings?.[path] : undefined;
}

/** What could not be read keeps its earlier reading. */
export function readingsOf(facts: Facts, was: Readings | undefined): Readings {
  const readings: Readings = { at: facts.at, streams: {}, consumers: {} };
  for (const stream of facts.streams) {
    const { created, state } = stream.info;
    const { messages, bytes } = state;
    readings.streams[stream.path] = { created: Date.parse(created), last: Number(state.last_seq), messages, bytes };
    for (const consumer of stream.consumers) readings.consumers[consumer.path] = readConsumer(consumer, stream, was);
  }
  if (!was || facts.unread.length === 0) return readings;
  readings.unread = Object.fromEntries(facts.unread.map(({ path }) => [path, lastRead(was, path)]));
  const listed = new Set(Object.values(readings.streams).map(({ created, last }) => `${created} ${last}`));
  for (const [path, reading] of Object.entries(was.streams))
    if (isUnread(facts, path) && !listed.has(`${reading.created} ${reading.last}`)) readings.streams[path] ??= reading;
  for (const [path, reading] of Object.entries(was.consumers))
    if (isUnread(facts, path)) readings.consumers[path] ??= reading;
  return readings;
}

/** The last look that would have seen something at this path. */
function lastRead({ at, unread = {} }: Readings, path: string): number {
  return Math.min(at, ...Object.entries(unread).flatMap(([above, time]) => (path.startsWith(above) ? time : [])));
}

function readConsumer(consumer: WatchedConsumer, stream: WatchedStream, readings?: Readings): ConsumerReading {
  const { config, created, delivered, ack_floor, num_pending, num_ack_pending, num_redelivered } = consumer.info;
  const { state } = stream.info;
  const [was, streamWas] = [earlier(readings?.consumers, consumer), earlier(readings?.streams, stream)];
  const floor = Number(ack_floor?.stream_seq ?? 0);
  const wasCleaned = streamWas?.last === Number(state.last_seq) && state.messages < streamWas.messages;
  const excused = was && Math.max(was.excused, floor !== was.floor || wasCleaned ? was.exhausted : 0);
  return {
    created: Date.parse(created),
    passed: Math.max(Number(delivered?.stream_seq ?? 0), Number(state.first_seq) - 1),
    deliveries: delivered?.consumer_seq ?? 0,
    pending: num_pending,
    floor,
    exhausted: Number(config.max_deliver) > 0 ? Math.max(0, num_redelivered - num_ack_pending) : 0,
    excused: Math.min(excused ?? 0, num_redelivered),
  };
}

/** What one look adds to its day. */
export interface Use {
  bytes: number;
  /** How long that stands for. */
  ms: number;
  messages: number;
  streams: number;
  consumers: number;
}

/** Undefined if no server answered, which is not the same as storing nothing. */
export function useOf(facts: Facts, is: Readings, was: Readings | undefined): Use | undefined {
  if (facts.answered === 0) return undefined;
  const midnight = facts.at - (facts.at % DAY_MS);
  const streams = Object.values(is.streams);
  return {
    bytes: streams.reduce((sum, { bytes }) => sum + bytes, 0),
    ms: Math.max(1, facts.at - Math.max(was?.at ?? facts.at, midnight)),
    messages: facts.streams.reduce((sum, each) => sum + takenIn(each, was, midnight), 0),
    streams: streams.length,
    consumers: Object.keys(is.consumers).length,
  };
}

/** Where it is in doubt it counts too few, so that nobody pays twice for a stream that was migrated or restored. */
function takenIn({ path, info }: WatchedStream, readings: Readings | undefined, midnight: number): number {
  const { config, state, created } = info;
  const was = readings?.streams[path];
  if (config.mirror || textsIn(config.subjects).length === 0) return 0;
  const last = Number(state.last_seq);
  if (was && isSame(was, created)) return Math.max(0, last - was.last);
  const isAllNew = state.messages > 0 && Date.parse(state.first_ts) >= Date.parse(created);
  // A copy goes on with its namesake's sequences, where a stream that was made again starts over.
  if (was && last >= was.last && !(isAllNew && Number(state.first_seq) <= was.last)) return last - was.last;
  const since = readings ? lastRead(readings, path) : midnight;
  return isAllNew && Date.parse(created) >= since ? last - Math.max(0, Number(config.first_seq ?? 0) - 1) : 0;
}
