// What differs between NATS versions, from the server's source. When a field first appears is in its table's row.
import { atLeast } from "../values/index.ts";

export const OLDEST_SERVER = "2.9";
/** The first release line that these tables do not know. */
export const UNKNOWN_FROM = "2.16";

/** A fix reaches each release line at another patch, so one behaviour may have several ranges. */
type Range = { from?: string; before?: string };

const TRAITS = {
  storesMetadata: [{ from: "2.10" }],
  readsLastOfMany: [{ from: "2.11" }],
  updatesRetention: [{ from: "2.10" }],
  updatesRepublish: [{ from: "2.10" }],
  updatesMaxConsumers: [{ from: "2.12.5" }],
  promotesMirrors: [{ from: "2.12" }],
  leavesSourcesWithoutDuplicateWindow: [{ from: "2.14" }],
  /** Only in a cluster. */
  dropsMirrorsDuplicateWindow: [{ from: "2.15" }],
  /** A restart moves an object's `created` by a moment. */
  shiftsCreated: [{ before: "2.12.3" }],

  /** With `discard: new`, a lower `max_msgs` or `max_bytes` refuses new messages, and trims none. */
  holdsLimitBack: [{ from: "2.10.6" }],
  /** A first `max_msgs_per_subject` takes effect at later publishes, or at the next restart. */
  trimsSubjectsLate: [{ before: "2.12.10" }, { from: "2.14", before: "2.14.2" }],
  /** A restart purges a file stream whose first message still has the configured `first_seq`. */
  purgesAtFirstSeq: [
    { from: "2.10", before: "2.10.29" },
    { from: "2.11", before: "2.11.9" },
  ],
  /**
   * A single server loads an interest stream's consumers by name, and as it loads the one behind a copy it drops
   * what those before it do not need.
   */
  dropsInterestAtRestart: [{ from: "2.14" }],
  /** An update that takes a consumer's last filter away leaves it matching no new message. */
  breaksUnfilteredConsumers: [{ from: "2.10" }],
  /** A filtered copy of a work queue removes the messages outside its filter too. */
  drainsBeyondFilter: [{ from: "2.14", before: "2.15" }],
  /** A mirror whose origin starts again at a lower sequence goes back there, over its own messages. */
  rewindsMirrors: [{ from: "2.10", before: "2.12" }],
  /** A source notices that its origin has started again, where it used to skip up to its old sequence. */
  restartsSources: [{ from: "2.15" }],
  /** A narrower filter lets an interest stream's messages go at once. */
  trimsOnNarrowing: [{ from: "2.10" }],
  resetsConsumers: [{ from: "2.14" }],
  /** A purge by subject moves a consumer that lists the subject among others to its next message there, or to the end. */
  purgeMovesListingConsumers: [{ before: "2.15.1" }],
  /** The same for every consumer that reads the subject. */
  purgeMovesWiderConsumers: [{ before: "2.10.8" }],
  /** An acknowledgement of a message that a consumer has not delivered moves it there. */
  followsLateAcks: [{ from: "2.10.17", before: "2.10.26" }],

  /** Writing an account closes the server's own JetStream clients too, where they take it over `limits.conn`. */
  closesOwnClients: [{ before: "2.10.28" }, { from: "2.11", before: "2.11.2" }],
  /** A restart loads only as many of a stream's consumers as its account allows. Seen on 2.10, and not on 2.15. */
  dropsExcessConsumers: [{ before: "2.15" }],

  /** A snapshot lists the messages, where it was a tar of the stream's files. Memory streams can then have one. */
  archivesMessages: [{ from: "2.15" }],
  pausesConsumers: [{ from: "2.11" }],
  /** Restoring as a work queue removes what a consumer has acknowledged. */
  trimsRestoredQueue: [{ from: "2.10" }],

  /** A filter, of a consumer or a source, that lies outside the stream's subjects. */
  refusesStrayFilters: [{ before: "2.10" }],
  /** Two streams that source each other, even with disjoint filters. */
  refusesEveryCycle: [{ before: "2.10" }],
  /** The server's own subjects, even with `no_ack`. */
  refusesApiSubjects: [{ before: "2.10" }],
  /** A consumer's filters that overlap in part. One that covers another is refused everywhere. */
  refusesOverlappingFilters: [{ from: "2.10.14", before: "2.12.5" }],
  refusesOverlappingMirrorTransforms: [{ from: "2.10.14" }],
  refusesBackoffWithoutMaxDeliver: [{ before: "2.10.14" }],
  refusesBackoffAsLongAsMaxDeliver: [{ before: "2.10.23" }],
  refusesUpdatesWithStartTime: [{ before: "2.10.12" }],
  /** In `consumer_limits`, a key that is not set counts as a limit of 0. */
  refusesUnsetConsumerLimits: [{ before: "2.12.12" }, { from: "2.14", before: "2.14.3" }],
  /** Changing to interest while a consumer has other replicas than its stream. The change then lands at an election. */
  refusesInterestWithOddReplicas: [{ from: "2.10", before: "2.15" }],
  refusesTurningOnTtl: [{ from: "2.11", before: "2.11.2" }],
  refusesSchedulesWithDiscardNew: [{ from: "2.12.10", before: "2.14" }, { from: "2.14.2" }],
} satisfies Record<string, Range[]>;

export type Trait = keyof typeof TRAITS;

export function serverDoes(version: string, trait: Trait): boolean {
  const ranges: Range[] = TRAITS[trait];
  return ranges.some(({ from, before }) => (!from || atLeast(version, from)) && !(before && atLeast(version, before)));
}

/** A server's version. Behind a domain or a prefix it is known only to lie between `version` and `newest`. */
export interface ServerVersion {
  version: string;
  newest?: string;
}

/** A plan is blocked only for what the server is sure to refuse. */
export function serverRefuses(
  { version, newest = version }: ServerVersion,
  trait: Trait & `refuses${string}`,
): boolean {
  return serverDoes(version, trait) && serverDoes(newest, trait);
}

/** By JetStream API level. */
const LEVELS: ServerVersion[] = [
  { version: "2.10.0", newest: "2.10.99" },
  { version: "2.11.0", newest: "2.11.99" },
  { version: "2.12.0", newest: "2.12.4" },
  { version: "2.12.5", newest: "2.12.99" },
  { version: "2.14.0", newest: "2.14.99" },
  { version: "2.15.0", newest: "2.15.99" },
];

/** What an account's info gives away of the server that stores its streams. */
export function versionBehind(account: { api?: { level?: number }; reserved_storage?: unknown }): ServerVersion {
  const level = account.api?.level ?? 0;
  if (level === 0 && account.reserved_storage === undefined) return { version: "2.9.0", newest: "2.9.99" };
  return LEVELS[level] ?? { version: `${UNKNOWN_FROM}.0` };
}
