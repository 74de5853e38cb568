import { type Config, objectsIn, textsIn } from "../../fields/index.ts";
import { atLeast, type Int } from "../../values/index.ts";
import type { SnapshotContents } from "./contents.ts";

/** The description of a copy that has taken no publish yet, and so may be thrown away. */
const UNFINISHED = "Headgate is restoring this stream.";
/** A stored message takes up to this much more room in a file than in memory. */
const FILE_OVERHEAD = 18;

export const parkedSubject = (stream: string) => `_headgate.parked.${stream}`;
export const isUnfinishedCopy = (config: Config) => config.description === UNFINISHED;

/** NATS 2.9 can neither change `republish` nor leave it without a subject to match. */
export function keepsItsSubjects(config: Config, version: string): boolean {
  const [republish] = objectsIn(config.republish);
  return !atLeast(version, "2.10") && republish !== undefined && (republish.src || ">") !== ">";
}

/** A stream's config with nothing coming in. Undefined for a mirror or a sealed stream, which take no publishes. */
export function withoutIntake(config: Config, version: string): Config | undefined {
  if (config.mirror || config.sealed) return undefined;
  const { sources: _, subject_transform: __, ...closed } = config;
  if (keepsItsSubjects(config, version)) return { ...closed, max_msg_size: 1 };
  if (atLeast(version, "2.10")) delete closed.republish;
  return { ...closed, subjects: [parkedSubject(String(config.name))] };
}

export function isParked(config: Config): boolean {
  return textsIn(config.subjects).includes(parkedSubject(String(config.name)));
}

export function bytesAfterCopy(from: Config, to: Config, state: { messages: number; bytes: number }): number {
  return state.bytes + (from.storage === "memory" && to.storage !== "memory" ? state.messages * FILE_OVERHEAD : 0);
}

/**
 * The config that a snapshot is restored under: closed to publishers, and with room for every message,
 * so that the copy can be counted. An ordinary update then gives it the `final` one.
 */
export function whileRestoring(final: Config, version: string, saved: SnapshotContents): Config {
  const { sealed: _, first_seq: __, max_msgs: ___, max_msg_size: ____, ...open } = final;
  for (const key of ["max_age", "max_msgs_per_subject"]) {
    const [wanted, had] = [(open[key] ?? 0) as Int, (saved.config[key] ?? 0) as Int];
    if (wanted > 0 && (had <= 0 || had > wanted)) open[key] = had;
  }
  if (!((open.max_msgs_per_subject as Int) > 0)) delete open.discard_new_per_subject;
  const bytes = bytesAfterCopy(saved.config, final, saved.state);
  if ((open.max_bytes as Int) > 0 && (open.max_bytes as Int) < bytes) open.max_bytes = bytes;

  const config: Config = { ...(withoutIntake(open, version) ?? open), description: UNFINISHED };
  // NATS 2.9 refuses a consumer whose filter is outside the subjects, unless the stream has an external source.
  if (!atLeast(version, "2.10") && isParked(config) && saved.consumers.some((each) => each.config.filter_subject)) {
    config.sources = [{ name: "_headgate_nothing", external: { api: "_headgate.nowhere", deliver: "" } }];
  }
  return config;
}
