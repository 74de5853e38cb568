// The rules for a stream's own stored messages. They need no more than the stream, so a run can count again.

import type { Place } from "../../../contract/index.ts";
import { type Config, type Rule, serverDoes } from "../../../fields/index.ts";
import { type Found, rulesBetween, type StreamInfo } from "../../../plan/index.ts";
import { formatCount, formatDuration, formatSize, type Int } from "../../../values/index.ts";
import { bucketPath, isBucket } from "../../bucket/fields.ts";
import { originsOf, streamBehaviour } from "../behaviour.ts";
import { intakeOf } from "../intake.ts";
import { type Accuracy, type Ask, counted, isLowered, type Loss } from "./loss.ts";

export interface StreamUpdate {
  place: Place;
  stream: string;
  version: string;
  state: StreamInfo["state"];
  before: Config;
  after: Config;
  /** How many bytes more each message takes in the new storage. */
  extra?: number;
  /** A bucket calls two of the limits something else. */
  label(key: string): string;
}

export function describeUpdate(
  kind: string,
  { place, stream, info, config }: Pick<Found, "place" | "stream" | "info" | "config">,
  version: string,
  after: Config,
): StreamUpdate {
  const label = (key: string) => (isBucket(kind) && bucketPath(kind, key)) || key;
  return { place, stream, version, state: (info as StreamInfo).state, before: config, after, label };
}

interface Trim {
  /** It takes the oldest messages first. */
  oldest?: true;
  count(update: StreamUpdate, ask: Ask): (Loss | undefined)[];
}

export const TRIMS = {
  age: { oldest: true, count: (update, ask) => [byAge(update, ask)] },
  limit: {
    oldest: true,
    count: (update, ask) => [byLimit(update, "max_msgs", ask), byLimit(update, "max_bytes", ask)],
  },
  history: { count: (update, ask) => [byHistory(update, ask) ?? byReplacing(update)] },
  "first-seq": { count: (update) => [byFirstSeq(update)] },
  interest: { count: (update) => [byInterest(update)] },
  headers: { count: (update, ask) => HEADERS.map((header) => byHeader(update, header, ask)) },
} satisfies Partial<Record<Rule, Trim>>;

export type TrimRule = keyof typeof TRIMS;
export const isTrim = (rule: Rule): rule is TrimRule => rule in TRIMS;

/** What an update in place discards, now or later. Undefined if nothing. */
export function lossOfUpdate(update: StreamUpdate, ask: Ask): Loss | undefined {
  const [oldest, others]: [Loss[], Loss[]] = [[], []];
  for (const rule of rulesBetween(streamBehaviour, update.before, update.after).filter(isTrim)) {
    const trim: Trim = TRIMS[rule];
    (trim.oldest ? oldest : others).push(...trim.count(update, ask).filter((loss) => loss !== undefined));
  }
  const all = [...oldest, ...others];
  if (all.length === 0) return undefined;
  // Of those that take the oldest messages, the largest covers the others. The rest may overlap.
  const parts = [...oldest.sort((a, b) => b.messages - a.messages).slice(0, 1), ...others].filter(
    ({ messages }) => messages > 0,
  );
  return {
    messages: Math.min(
      update.state.messages,
      parts.reduce((sum, { messages }) => sum + messages, 0),
    ),
    accuracy: parts.length > 1 ? "at-most" : (parts[0]?.accuracy ?? "exact"),
    detail: all.map(({ detail }) => detail).join(" "),
  };
}

function loss(cause: string, messages: number, accuracy: Accuracy, total: number): Loss {
  if (messages === 0)
    return {
      messages,
      accuracy: "exact",
      detail: `${cause} discards nothing today, but will discard messages that are kept now.`,
    };
  return { messages, accuracy, detail: `${cause} discards ${counted(messages, accuracy, total)}.` };
}

function byAge({ before, after, state, place, stream, label }: StreamUpdate, ask: Ask): Loss | undefined {
  if (!isLowered(before, after, "max_age")) return undefined;
  const age = after.max_age as Int;
  const older = state.messages > 0 ? ask({ ask: "older", place, stream, age }) : undefined;
  const cause = `Lowering ${label("max_age")} to ${formatDuration(age)}`;
  return loss(cause, older?.messages ?? 0, older?.exact ? "exact" : "at-most", state.messages);
}

function byLimit(update: StreamUpdate, key: "max_msgs" | "max_bytes", ask: Ask): Loss | undefined {
  const { before, after, state, version, place, stream, extra = 0 } = update;
  const limit = after[key] as Int | undefined;
  const lowered = isLowered(before, after, key);
  const refusesInstead = after.discard === "new" && serverDoes(version, "holdsLimitBack");
  const startsDiscarding = before.discard === "new" && after.discard !== "new";
  if (limit === undefined || refusesInstead || !(lowered || startsDiscarding)) return undefined;
  const shown = key === "max_bytes" ? formatSize(limit) : formatCount(limit);
  const cause = lowered ? `Lowering ${key} to ${shown}` : `With ${key} at ${shown}, discard: old`;
  if (key === "max_msgs") return loss(cause, Math.max(0, state.messages - Number(limit)), "exact", state.messages);
  const over = state.bytes > limit ? ask({ ask: "overflow", place, stream, bytes: limit, extra }) : undefined;
  const exact = over?.exact && before.storage === after.storage;
  return loss(cause, over?.messages ?? 0, exact ? "exact" : "at-most", state.messages);
}

/**
 * A file store counts each subject once, and then removes that many. If a publish, an expiry or an acknowledgement takes
 * some of those meanwhile, it goes on into the newest, and may leave none.
 */
export function mayTrimTooMany(before: Config, after: Config, version: string): boolean {
  const key = "max_msgs_per_subject";
  const isLate = before[key] === undefined && serverDoes(version, "trimsSubjectsLate");
  return isLowered(before, after, key) && after.storage !== "memory" && !isLate;
}

/** What an update that discards messages has to add about the time that this takes. */
export function whileTrimming(before: Config, after: Config, version: string): string {
  if (!mayTrimTooMany(before, after, version)) return "";
  const closed = intakeOf(before, version) ? " Publishers get no answer while the server trims, and must retry." : "";
  const read = before.retention ? " For each of them that is acknowledged meanwhile, NATS drops a newer one." : "";
  return read + closed;
}

/** What goes on changing a stream that is closed and has no `max_age`. */
function unstoppableIn(config: Config): string | undefined {
  if (originsOf(config).length > 0) return "an origin sends a message";
  if (config.allow_msg_schedules) return "a schedule stores a message";
  return config.allow_msg_ttl ? "a message reaches its own TTL" : undefined;
}

function byHistory({ before, after, state, place, stream, version, label }: StreamUpdate, ask: Ask): Loss | undefined {
  const key = "max_msgs_per_subject";
  if (!isLowered(before, after, key)) return undefined;
  const limit = Number(after[key]);
  const subjects = state.messages > limit ? ask({ ask: "subjects", place, stream }) : undefined;
  const { counts = [], complete = true } = subjects ?? {};
  const meanwhile = mayTrimTooMany(before, after, version) ? unstoppableIn(before) : undefined;
  const isExposed = meanwhile !== undefined;
  const keptOf = (count: number) => (isExposed && count > limit ? 0 : Math.min(count, limit));
  const kept = counts.reduce((sum, [, count]) => sum + keptOf(count), 0);
  const excess = counts.reduce((sum, [, count]) => sum + count - keptOf(count), 0);
  const result = loss(
    `Lowering ${label(key)} to ${formatCount(limit)}`,
    complete ? excess : state.messages - kept,
    complete && !isExposed ? "exact" : "at-most",
    state.messages,
  );
  if (result.messages > 0 && isExposed)
    result.detail += ` If ${meanwhile} meanwhile, NATS may drop the newest on its subject too.`;
  if (result.messages > 0 && before[key] === undefined && serverDoes(version, "trimsSubjectsLate")) {
    result.detail += " This server drops them at later publishes, or at its next restart.";
  }
  return result;
}

function byReplacing({ before, after, state }: StreamUpdate): Loss | undefined {
  if (!before.discard_new_per_subject || after.discard_new_per_subject || !after.max_msgs_per_subject) return undefined;
  return loss("Turning discard_new_per_subject off", 0, "exact", state.messages);
}

function byFirstSeq({ before, after, state, version }: StreamUpdate): Loss | undefined {
  const first = after.first_seq as Int | undefined;
  if (first === undefined || first === before.first_seq || after.storage === "memory") return undefined;
  if (first < state.first_seq || (first === state.first_seq && !serverDoes(version, "purgesAtFirstSeq")))
    return undefined;
  const detail = `With first_seq at ${first}, the server's next restart purges the stream: ${formatCount(state.messages, "message")} today.`;
  return { messages: state.messages, accuracy: "exact", detail };
}

function byInterest({ before, after, state }: StreamUpdate): Loss | undefined {
  if (after.retention !== "interest" || before.retention !== undefined) return undefined;
  const result = loss("Changing retention to interest", state.messages, "at-most", state.messages);
  return { ...result, detail: `${result.detail} A message goes once no consumer still needs it.` };
}

/** A stream refuses a publish with one of these until its flag is on, but it takes them from an origin, as older servers do. */
const HEADERS = [
  { flag: "allow_msg_ttl", header: "Nats-TTL", actsOnStored: true },
  { flag: "allow_msg_schedules", header: "Nats-Schedule", actsOnStored: true },
  { flag: "allow_rollup_hdrs", header: "Nats-Rollup", actsOnStored: false },
];

function byHeader(update: StreamUpdate, { flag, header, actsOnStored }: (typeof HEADERS)[number], ask: Ask) {
  const { before, after, state, place, stream } = update;
  if (before[flag] || !after[flag]) return undefined;
  const carrying = actsOnStored && state.messages > 0 ? ask({ ask: "carrying", place, stream, header }) : undefined;
  if (!carrying?.messages && originsOf(after).length === 0) return undefined;
  const cause = `With ${flag}, the server obeys the header ${header} that copied or earlier messages carry. That`;
  return loss(cause, carrying?.messages ?? 0, "at-most", state.messages);
}
