import { hash } from "node:crypto";
import {
  type Age,
  backlogOf,
  type ConsumerInfo,
  canonicalJson,
  type Deadline,
  type Int,
  isUsersConsumer,
  type ManagedRecord,
  type Place,
  placeKey,
  type SavedConsumer,
  SCHEMAS,
  type StreamInfo,
  type StreamState,
} from "@headgate/shared";
import { NatsFailure } from "../nats/failure.ts";
import { getMessage, listConsumers } from "../nats/read.ts";
import { headerOf, scan } from "../nats/scan.ts";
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
  const [first] = silent;
  if (first) throw new NatsFailure("not-ready", `Its consumer ${first[0]} ${first[1]}.`);
  return { info, consumers: found };
}

/** Equal while neither the stream nor a durable consumer of it has changed. */
export function fingerprintOf({ info: { created, config, state }, consumers }: Survey): string {
  const positions = [...consumers.values()]
    .filter((each) => isUsersConsumer(each.config))
    .map(({ delivered: sent, ack_floor: floor, ...each }) => {
      const sequences = [sent?.consumer_seq, sent?.stream_seq, floor?.consumer_seq, floor?.stream_seq];
      return canonicalJson([each.config, each.created, each.num_ack_pending, each.num_redelivered, sequences]);
    });
  const stored = [state.messages, state.bytes, state.first_seq, state.last_seq, (state as StreamState).last_ts];
  return hash("sha256", canonicalJson([created, config, stored, positions.sort()]), "base64url");
}

/** The records of a stream and of what belongs to it. */
export function recordsOf(records: Iterable<ManagedRecord>, place: Place, { config, created }: StreamInfo) {
  const named = [...records].filter(({ definition }) => definition.stream === config.name);
  const stream = named.find(
    (record) =>
      SCHEMAS[record.definition.kind].holdsMessages &&
      (record.created === created || placeKey(record.definition.place) === placeKey(place)),
  );
  const places = [place, stream?.definition.place ?? place].map(placeKey);
  const within = named.map(({ definition }) => definition).filter(({ place }) => places.includes(placeKey(place)));
  const consumers = new Map(within.flatMap((each) => (each.consumer ? [[each.consumer, each]] : [])));
  return { stream, consumers, entries: within.filter(({ member }) => member !== undefined) };
}

/** Those that were there throughout. */
export function consumersOf(before: Survey, after: Survey): SavedConsumer[] {
  return [...before.consumers.values()]
    .filter(({ name }) => after.consumers.has(name))
    .map(({ name, config, ack_floor: floor }) => ({
      name,
      config,
      acknowledged: floor?.consumer_seq ?? 0,
      floor: floor?.stream_seq,
    }));
}

/** What is still there afterwards, and did not arrive meanwhile, must be in the snapshot. */
export function countsOf(lastSeq: Int, { info: { state }, consumers }: Survey) {
  const arrived = Number(BigInt(state.last_seq) - BigInt(lastSeq));
  const least = Math.max(0, state.messages - arrived);
  // The consumers that serve a stream's copies do not come back with it.
  const users = [...consumers.values()].filter(({ config }) => isUsersConsumer(config));
  const open = users.reduce((most, each) => Math.max(most, backlogOf(each)), 0);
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

/** When its messages expire, where each may have a TTL of its own. Undefined if none has, or they are too many to read. */
export async function readDeadlines(session: Session, info: StreamInfo): Promise<Deadline[] | undefined> {
  const { config, state } = info;
  if (!config.allow_msg_ttl || state.messages === 0 || state.bytes > MOST_BYTES_FOR_AGES) return undefined;
  const maxAge = Number(config.max_age) / 1e6 || Number.POSITIVE_INFINITY;
  const times: number[] = [];
  const isWhole = await scan(session, info, [state.first_seq, state.last_seq], (message) => {
    const ttl = headerOf(message, "Nats-TTL");
    const life = ttl?.toLowerCase() === "never" ? Number.POSITIVE_INFINITY : Math.min(maxAge, millisecondsOf(ttl));
    if (Number.isFinite(life)) times.push(Date.parse(message.time) + life);
  });
  const every = Math.ceil(times.length / MOST_AGES);
  const all = times.sort((a, b) => a - b).map((at, index): Deadline => [index + 1, at]);
  return isWhole ? all.filter(([count]) => count === 1 || count % every === 0 || count === all.length) : undefined;
}

/** A TTL is whole seconds, or a duration as Go writes it. */
export function millisecondsOf(ttl = ""): number {
  const units: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, "": 1000, ms: 1 };
  const parts = [...ttl.matchAll(/([\d.]+)([^\d.]*)/g)];
  return (
    parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (units[unit] ?? 0), 0) ||
    Number.POSITIVE_INFINITY
  );
}
