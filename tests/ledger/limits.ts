// The limits at which a stream drops messages by itself.
import { LARGEST } from "./publishers.ts";

/** Infinity where nothing is dropped. */
export type Limits = Record<"ageMs" | "messages" | "bytes" | "perSubject", number>;

export function limitsOf(config): Limits {
  const limit = (value, refuses = false) => (value > 0 && !refuses ? value : Infinity);
  const refuses = config.discard === "new";
  return {
    ageMs: limit(config.max_age) / 1e6,
    messages: limit(config.max_msgs, refuses),
    bytes: limit(config.max_bytes, refuses),
    perSubject: limit(config.max_msgs_per_subject, refuses && config.discard_new_per_subject),
  };
}

/** A limit that a change has tightened counts as being there only if the change was `announced` as a loss. */
export function agreedLimits(agreed: Limits, before: Limits, after: Limits, announced: boolean): Limits {
  const each = (key) => (announced && after[key] !== before[key] ? after[key] : Math.max(agreed[key], after[key]));
  return Object.fromEntries(Object.keys(agreed).map((key) => [key, each(key)])) as Limits;
}

interface Sized {
  seq: number;
  size: number;
  subjects: string[];
}

/** Whether later messages can have pushed one out. Those that the ledger never saw are taken at their worst. */
export function crowdedOut(message: Sized, limits: Limits, known: Sized[], lastSeq: number) {
  const later = known.filter(({ seq }) => seq > message.seq);
  const seen = new Set(later.map(({ seq }) => seq).filter((seq) => seq <= lastSeq));
  const unseen = Math.max(0, lastSeq - message.seq - seen.size);
  const alike = later.filter(({ subjects }) => subjects.some((subject) => message.subjects.includes(subject)));
  const reaches = (amount, limit) => limit !== Infinity && amount >= limit;
  return (
    reaches(later.length + unseen, limits.messages) ||
    reaches(alike.length + unseen, limits.perSubject) ||
    reaches(
      later.reduce((sum, { size }) => sum + size, message.size + unseen * LARGEST),
      limits.bytes,
    )
  );
}
