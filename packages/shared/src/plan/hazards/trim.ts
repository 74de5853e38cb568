import type { Hazard, Place } from "../../contract/index.ts";
import type { Config } from "../../fields/index.ts";
import { atLeast, formatCount, formatDuration, formatSize, type Int } from "../../values/index.ts";
import type { Question, Questions, StreamInfo } from "../live.ts";

export type Accuracy = NonNullable<Hazard["accuracy"]>;

export interface Loss {
  messages: number;
  accuracy: Accuracy;
  detail: string;
}

export type Ask = <K extends keyof Questions>(question: Question<K> & { ask: K }) => Questions[K]["answer"] | undefined;

export interface StreamUpdate {
  place: Place;
  stream: string;
  version: string;
  state: StreamInfo["state"];
  before: Config;
  after: Config;
  /** A bucket calls two of the limits something else. */
  label(key: string): string;
}

const QUALIFIER: Record<Accuracy, string> = { exact: "", estimate: "about ", "at-most": "up to " };

export function counted(messages: number, accuracy: Accuracy, total: number): string {
  return `${QUALIFIER[accuracy]}${formatCount(messages)} of ${formatCount(total, "message")}`;
}

/** An unset limit is no limit. */
export function isLowered(before: Config, after: Config, key: string): boolean {
  return after[key] !== undefined && (before[key] === undefined || (after[key] as Int) < (before[key] as Int));
}

/** On these versions, a restart purges a file stream whose first message still has the configured `first_seq`. */
export function purgesAtFirstSeq(version: string): boolean {
  return !atLeast(version, "2.10.29") || (atLeast(version, "2.11") && !atLeast(version, "2.11.9"));
}

/** What an update in place discards, now or later. Undefined if nothing. */
export function lossOfUpdate(update: StreamUpdate, ask: Ask): Loss | undefined {
  const oldest = [byAge(update, ask), byLimit(update, "max_msgs"), byLimit(update, "max_bytes")].filter(
    (loss) => loss !== undefined,
  );
  const others = [byHistory(update, ask), byFirstSeq(update), byInterest(update)].filter((loss) => loss !== undefined);
  const all = [...oldest, ...others];
  if (all.length === 0) return undefined;
  // The first three all take the oldest messages, so the largest covers the others. The rest may overlap.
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

function byLimit({ before, after, state, version }: StreamUpdate, key: "max_msgs" | "max_bytes"): Loss | undefined {
  const limit = after[key] as Int | undefined;
  const lowered = isLowered(before, after, key);
  const refusesInstead = after.discard === "new" && atLeast(version, "2.10");
  const startsDiscarding = before.discard === "new" && after.discard !== "new";
  if (limit === undefined || refusesInstead || !(lowered || startsDiscarding)) return undefined;
  const shown = key === "max_bytes" ? formatSize(limit) : formatCount(limit);
  const cause = lowered ? `Lowering ${key} to ${shown}` : `With ${key} at ${shown}, discard: old`;
  if (key === "max_msgs") return loss(cause, Math.max(0, state.messages - Number(limit)), "exact", state.messages);
  const excess = Math.max(0, state.bytes - Number(limit));
  return loss(cause, excess && Math.ceil((excess * state.messages) / state.bytes), "estimate", state.messages);
}

function byHistory({ before, after, state, place, stream, version, label }: StreamUpdate, ask: Ask): Loss | undefined {
  const key = "max_msgs_per_subject";
  if (!isLowered(before, after, key)) return undefined;
  const limit = Number(after[key]);
  const subjects = state.messages > limit ? ask({ ask: "subjects", place, stream }) : undefined;
  const { counts = [], complete = true } = subjects ?? {};
  const kept = counts.reduce((sum, [, count]) => sum + Math.min(count, limit), 0);
  const excess = counts.reduce((sum, [, count]) => sum + Math.max(0, count - limit), 0);
  const result = loss(
    `Lowering ${label(key)} to ${formatCount(limit)}`,
    complete ? excess : state.messages - kept,
    complete ? "exact" : "at-most",
    state.messages,
  );
  if (result.messages > 0 && before[key] === undefined && !atLeast(version, "2.11")) {
    result.detail += " This server drops them at later publishes, or at its next restart.";
  }
  return result;
}

function byFirstSeq({ before, after, state, version }: StreamUpdate): Loss | undefined {
  const first = after.first_seq as Int | undefined;
  if (first === undefined || first === before.first_seq || after.storage === "memory") return undefined;
  if (first < state.first_seq || (first === state.first_seq && !purgesAtFirstSeq(version))) return undefined;
  const detail = `With first_seq at ${first}, the server's next restart purges the stream: ${formatCount(state.messages, "message")} today.`;
  return { messages: state.messages, accuracy: "exact", detail };
}

function byInterest({ before, after, state }: StreamUpdate): Loss | undefined {
  if (after.retention !== "interest" || before.retention !== undefined) return undefined;
  const result = loss("Changing retention to interest", state.messages, "at-most", state.messages);
  return { ...result, detail: `${result.detail} A message goes once no consumer still needs it.` };
}
