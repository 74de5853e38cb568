import type { Place, SnapshotCause } from "../../../contract/index.ts";
import { type Config, serverDoes } from "../../../fields/index.ts";
import { normalOf, type StreamInfo } from "../../../plan/index.ts";
import type { Definition } from "../../../resolve/index.ts";
import type { Int } from "../../../values/index.ts";
import { streamBehaviour } from "../behaviour.ts";
import type { Sourced } from "../questions.ts";

export type StreamState = StreamInfo["state"] & { last_ts: string };

/** Times to the nanosecond, as text that sorts. */
export const sortableTime = (time: string) =>
  time.replace(/(?:\.(\d+))?Z$/, (_, digits = "") => `.${digits.padEnd(9, "0")}`);

/** Before NATS 2.15 a snapshot is a tar of the stream's files. From then on it lists the messages. */
export type Archive = "files" | "messages";

export const archiveOf = (version: string): Archive => (serverDoes(version, "archivesMessages") ? "messages" : "files");

export interface SavedConsumer {
  name: string;
  /** As the server gave it. */
  config: Config;
  /** How many deliveries it had acknowledged when the snapshot began. */
  acknowledged: number;
  /** The same position, as a sequence of the stream. */
  floor?: Int;
  /** If Headgate managed it. */
  definition?: Definition;
}

/** A message's time and sequence number, with about how many messages there are up to it. */
export type Age = [messages: number, time: string, seq: Int];

/** By this time, in milliseconds, that many messages have expired. It is exact where the counts rise by one. */
export type Deadline = [messages: number, at: number];

/** What is known of a snapshot without opening it. It is stored, so later releases must read this format. */
export interface SnapshotContents {
  format: 1;
  archive: Archive;
  version: string;
  place: Place;
  stream: string;
  /** As the server gave it, before its intake was stopped. */
  config: Config;
  state: StreamState;
  /** Limits and consumers remove messages meanwhile, so only this many are sure to be in it. */
  least: number;
  /** Of those, how many some consumer had yet to acknowledge. */
  owed: number;
  /** At most how many were in no consumer's backlog, which a restore as a queue drops. */
  stranded?: number;
  /** At most how many have a Nats-TTL that the stream ignored, and that a restore obeys. */
  timed?: number;
  consumers: SavedConsumer[];
  /** If Headgate managed it. */
  definition?: Definition;
  /** The entries that Headgate managed in it. */
  entries?: Definition[];
  /** Sampled where the stream has a `max_age`. */
  ages?: Age[];
  /** Better than `ages`, where messages carry their own TTL and all could be read. */
  deadlines?: Deadline[];
  /** How far it had got in its sources. */
  sourced?: Sourced;
  /** The stream's own `created`, which tells it from an earlier one of its name. */
  created?: string;
  /** Of the stream and its consumers, just before it was taken. */
  fingerprint?: string;
}

/** What a restore plan was asked to bring back. */
export interface Restoring {
  id: string;
  address: string;
  contents: SnapshotContents;
  /** The profile that was asked for, if any. */
  connection?: string;
  /** The stream that the definition had at another place is deleted. Without it, that one is left alone. */
  move?: true;
  /** No other snapshot has been restored since this one was taken, so a stream that is still there has gone on from it. */
  isLatestPast?: true;
  /** When it was planned, in milliseconds. */
  at: number;
}

/** What a plan was asked to make an unmanaged copy of, and where. */
export interface Copying extends Pick<Restoring, "id" | "contents" | "at"> {
  /** Whose snapshot it is. */
  tenant: string;
  connection: string;
  name: string;
}

/** A snapshot that a recovery can use. */
export interface Candidate extends Pick<Restoring, "id" | "contents"> {
  cause: SnapshotCause;
  /** When the stream was last known to stand as the snapshot has it. */
  asOf: string;
}

/** Where an origin's messages will end once a recovery is over. */
export interface End {
  lastSeq: Int;
  /** It comes from a snapshot, and has all that it had at this time. */
  asOf?: string;
  /** It is on its server, and stays as it is. */
  live?: true;
}

/** What the store holds for a recovery. Its maps are by address. */
export interface Recovery {
  /** When it was planned, in milliseconds. */
  at: number;
  /** The server names of the streams that it covers. */
  covered: string[];
  /** Newest first. Only a copy has more than one. */
  candidates: Record<string, Candidate[]>;
  /** What is wrong with each snapshot that is newer than those. */
  unusable: Record<string, string[]>;
  /** The store did not say whether its snapshots are there. */
  unanswered: Record<string, string>;
  /** Other tenants' streams that this one copies, by the name of their feed. */
  shared: Record<string, End>;
}

/** What a plan needs to know to keep data. Without it, nothing is recoverable. */
export interface KeepingInput {
  /** Why this installation cannot store snapshots now. */
  storeFault?: string;
  restore?: Restoring;
  copy?: Copying;
  recovery?: Recovery;
}

declare module "../../../plan/item.ts" {
  interface PlanInput {
    keeping?: KeepingInput;
  }

  interface Item {
    /** The snapshot that the stream is made from. */
    restoring?: Pick<Restoring, "id" | "contents" | "at" | "isLatestPast"> & Partial<Candidate>;
  }
}

/** The snapshot's normalised config, less a `first_seq` that would have the next restart purge it. */
export function restorableConfig({ config, state }: SnapshotContents): Config {
  const { first_seq: first, ...rest } = normalOf(streamBehaviour, config);
  return first !== undefined && (first as Int) < state.first_seq ? { ...rest, first_seq: first } : rest;
}

const LEFT_AS_DEFINED = ["name", "num_replicas", "placement"];
const INTAKE = ["subjects", "sources", "subject_transform"];

/** A restore puts every field back but those that say where a stream is and what reaches it today. */
export function isRestoredField(key: string, saved: Config, today: Config): boolean {
  if (INTAKE.includes(key)) return Boolean(saved.mirror ?? today.mirror);
  return !LEFT_AS_DEFINED.includes(key);
}

/** `count` says how far the number can be trusted. */
export function expiredIn(
  contents: SnapshotContents,
  now: number,
): { messages: number; count: "exact" | "about" | "at-most" } {
  const { config, deadlines } = contents;
  if (deadlines) {
    const passed = deadlines.findLast(([, at]) => at <= now)?.[0] ?? 0;
    const next = deadlines.find(([, at]) => at > now)?.[0] ?? passed;
    return { messages: passed, count: next <= passed + 1 ? "exact" : "about" };
  }
  const { messages, exact } = pastMaxAge(contents, now);
  // Some may carry Nats-TTL: never.
  return { messages, count: config.allow_msg_ttl ? "at-most" : exact ? "exact" : "about" };
}

function pastMaxAge({ config, state, ages = [] }: SnapshotContents, now: number) {
  const cutOff = now - Number(config.max_age) / 1e6;
  if (!config.max_age || state.messages === 0 || Date.parse(state.first_ts) > cutOff)
    return { messages: 0, exact: true };
  if (Date.parse(state.last_ts) <= cutOff) return { messages: state.messages, exact: true };
  const older = ages.findLast(([, time]) => Date.parse(time) <= cutOff);
  return { messages: older?.[0] ?? 1, exact: ages.length === state.messages };
}

/** No more than this many of its messages are gone by `now`. */
export const mostExpiredIn = (contents: SnapshotContents, now: number) =>
  Math.min(contents.state.messages, mostPastLimits(contents, now) + (contents.timed ?? 0));

function mostPastLimits(contents: SnapshotContents, now: number): number {
  const { config, state, ages = [], deadlines } = contents;
  if (deadlines) return (deadlines.find(([, at]) => at > now) ?? deadlines.at(-1))?.[0] ?? 0;
  // A restore from NATS 2.15 on obeys a copied message's TTL, whatever the config says.
  if (config.allow_msg_ttl || config.mirror || config.sources) return state.messages;
  if (expiredIn(contents, now).messages === 0) return 0;
  const young = ages.find(([, time]) => Date.parse(time) > now - Number(config.max_age) / 1e6);
  return young ? Math.max(0, Number(BigInt(young[2]) - BigInt(state.first_seq))) : state.messages;
}

/**
 * A restore obeys a Nats-TTL that the stream ignores. This asks how many messages have one. The stream refuses new ones, so
 * unless an origin hands them on, they are among the oldest: from before an upgrade or a migration, or from a former origin.
 */
export function timedQuestion({ config, state }: StreamInfo, archive: Archive, thorough = false) {
  if (archive !== "messages" || config.allow_msg_ttl || state.messages === 0) return undefined;
  return { stream: String(config.name), header: "Nats-TTL", ifOldest: !thorough };
}
