// One stream's page of the ledger: the messages that it owes, and the ways of losing them that its owner has agreed to.
import { agreedLimits, crowdedOut, type Limits, limitsOf } from "./limits.ts";
import { matches, matchesAny, slotOf } from "./names.ts";
import { copiesOf, filtersOf, originsOf, type StreamView } from "./observe.ts";
import {
  changesIn,
  changesOfReader,
  inMemory,
  isHolder,
  lossesIn,
  type Period,
  wasRenewed,
  wasRestarted,
} from "./period.ts";
import type { Sent } from "./publishers.ts";
import type { Workers } from "./workers.ts";

export interface Entry {
  sent: Sent;
  seq: number;
  size: number;
  /** What it is stored under. More than one while it has not been seen, and a transform may have renamed it. */
  subjects: string[];
  /** When the stream was known to have it. */
  since: number;
  seen: boolean;
  /** Whether its Nats-TTL was in force when it came. */
  expires: boolean;
  /** A copy has taken it, and may tell its origin so only later. */
  copied?: boolean;
  /** Why it may go at any time, though the server has not come to it yet. */
  doomed?: string;
}

const SELF_ACKNOWLEDGING = ["none", "flow_control"];
const thresholdOf = (stream: StreamView, reader: string) =>
  stream.readers.get(reader)?.config.inactive_threshold || stream.config.consumer_limits?.inactive_threshold || 0;

export class Book {
  readonly owed = new Map<string, Entry>();
  /** Every message that the stream is known to have had, since it takes room from those before it. */
  known: Entry[] = [];
  limits: Limits | undefined;
  /** Consumers that the server may delete by itself, and whether their messages may go with them. */
  readonly mortal = new Map<string, { messages: boolean }>();
  purgesAtRestart = false;
  /** It was agreed that the stream obeys the delete markers of an origin, each of which erases its subject. */
  obeysMarkers = false;
  /** A limit for each subject whose trimming was announced. Some servers leave that until a restart. */
  lateLimit: Limits | undefined;

  constructor(
    readonly slot: string,
    readonly workers: Workers,
    /** The highest number among an origin's messages that a copy is known to have taken. */
    readonly takenBy: (copy: string) => number,
  ) {}

  add(entry: Entry) {
    this.owed.set(entry.sent.id, entry);
    this.known.push(entry);
  }

  /** The hazards that can excuse a lost message. On a protected stream there are none. */
  covers(period: Period) {
    if (period.protectedSlots.has(this.slot)) return [];
    return lossesIn(period, this.slot).filter(({ affects }) => affects.includes("stored") || affects.includes("later"));
  }

  /** Whether `limits` explain that a message is gone. */
  fellTo(limits: Limits, entry: Entry, period: Period) {
    if (period.after.to - entry.sent.sentAt >= limits.ageMs) return true;
    const [before, after] = this.#views(period);
    // The end of a stream that has since been deleted was never seen.
    const unseen = before && originsOf(before.config).length + Number(before.config.no_ack ?? 0) > 0 ? Infinity : 0;
    const last = wasRenewed(period, this.slot) || !after ? unseen : 0;
    return crowdedOut(entry, limits, this.known, Math.max(last, after?.lastSeq ?? 0));
  }

  /** Why a message would be gone even if Headgate had done nothing. */
  ordinaryEnd(entry: Entry, period: Period): string | undefined {
    const [before, after] = this.#views(period);
    const { sentAt, ttlMs } = entry.sent;
    if (entry.doomed) return entry.doomed;
    if (entry.expires && period.after.to - sentAt >= ttlMs) return "limit";
    if (this.limits && this.fellTo(this.limits, entry, period)) return "limit";
    // The server's markers are the messages that the ledger does not know.
    const later = () => new Set(this.known.filter(({ seq }) => seq > entry.seq).map(({ seq }) => seq)).size;
    if (this.obeysMarkers && after && after.lastSeq - entry.seq > later()) return "limit";
    const isNew = after && !entry.seen && (!before || wasRenewed(period, this.slot));
    if (isNew && this.fellTo(limitsOf(after.config), entry, period)) return "limit";
    if (wasRestarted(period)) {
      if (inMemory(period, this.slot)) return "limit";
      if (this.purgesAtRestart || (this.lateLimit && this.fellTo(this.lateLimit, entry, period))) return "hazard";
    }
    return entry.subjects.map((subject) => this.#endByRetention(entry, subject, period)).find(Boolean);
  }

  /** The consumers of `view` that have yet to finish with a message. */
  waitingFor(entry: Entry, subject: string, view: StreamView | undefined, period: Period) {
    return [...(view?.readers ?? [])]
      .filter(([reader, { config, delivered }]) => {
        const ahead = entry.seq > delivered.stream_seq && !(entry.seen && config.deliver_policy === "last_per_subject");
        const isFor = ahead || this.workers.of(this.slot, reader).received.has(entry.sent.id);
        return matchesAny(filtersOf(config), subject) && isFor && !this.#finished(reader, entry, period);
      })
      .map(([reader]) => reader);
  }

  /** Takes in what the period's changes have been agreed to do from now on. */
  agree(period: Period) {
    const [before, after] = this.#views(period);
    const announced = this.covers(period).length > 0;
    const isNew = !before || wasRenewed(period, this.slot);
    if (isNew || !after) {
      this.known = [...this.owed.values()];
      this.mortal.clear();
      this.purgesAtRestart = false;
    }
    if (!after) {
      this.limits = undefined;
      return;
    }
    const { max_msgs_per_subject } = after.config;
    if (isNew || max_msgs_per_subject !== before.config.max_msgs_per_subject) {
      this.lateLimit = announced && !isNew ? limitsOf({ max_msgs_per_subject }) : undefined;
    }
    const limits = limitsOf(after.config);
    this.limits = isNew ? limits : agreedLimits(this.limits, limitsOf(before.config), limits, announced);
    if (announced && after.config.first_seq > 0 && (isNew || after.config.first_seq !== before.config.first_seq)) {
      this.purgesAtRestart = true;
    }
    const marking = originsOf(after.config)
      .map(({ name }) => name)
      .filter((name) => period.after.streams.get(slotOf(name))?.config.subject_delete_marker_ttl);
    const isGained = (name) => !originsOf(before.config).some((origin) => origin.name === name);
    this.obeysMarkers =
      after.config.allow_rollup_hdrs &&
      marking.length > 0 &&
      (this.obeysMarkers || isNew || announced || marking.some(isGained));
    // From 2.14, the consumer behind a copy can make a restart empty an interest stream.
    const isCopied = (view) =>
      view?.config.retention === "interest" && view.consumerNames.some((name) => name.startsWith("JS_"));
    const joined = [...after.readers.keys()].some((reader) => !before?.readers.has(reader));
    const copiedNow =
      after.config.retention === "interest" &&
      period.after.all.some(({ config }) => originsOf(config).some(({ name }) => name === after.config.name));
    if (announced && copiedNow && (isNew || joined || !isCopied(before))) this.purgesAtRestart = true;
    if (announced && after.config.allow_msg_ttl && !before?.config.allow_msg_ttl) {
      for (const entry of this.owed.values()) entry.expires = true;
    }
    for (const reader of after.readers.keys()) {
      const agreed = this.mortalityOf(reader, period);
      if (agreed && (thresholdOf(after, reader) || after.readers.get(reader).config.mem_storage)) {
        this.mortal.set(reader, agreed);
      } else this.mortal.delete(reader);
    }
  }

  /** Whether it was agreed, by the end of the period, that the server may delete a consumer. */
  mortalityOf(reader: string, period: Period) {
    const [before] = this.#views(period);
    const own = changesOfReader(period, this.slot, reader);
    const hazards = lossesIn(period, this.slot).filter(({ change }) => isHolder(change) || own.includes(change));
    const fields = [...own, ...changesIn(period, this.slot).filter(isHolder)].flatMap((change) => change.fields);
    if (!before?.readers.has(reader) || wasRenewed(period, this.slot)) return { messages: true };
    const earlier = this.mortal.get(reader);
    const touched = fields.some(({ path }) => /inactive_threshold|consumer_limits|mem_storage|retention/.test(path));
    if (!touched || hazards.length === 0) return earlier;
    const covered = this.covers(period).some(({ change }) => isHolder(change) || own.includes(change));
    return { messages: covered || Boolean(earlier?.messages) };
  }

  /** The subjects that a message may be stored under, when a transform may have been at work. */
  subjectsOf(subject: string, period: Period) {
    const renamed = this.#views(period)
      .filter(Boolean)
      .map(({ config: { subject_transform: to } }) => (to && matches(to.src || ">", subject) ? to.dest : subject));
    return renamed.length > 0 ? [...new Set(renamed)] : [subject];
  }

  #views({ before, after }: Period) {
    return [before.streams.get(this.slot), after.streams.get(this.slot)];
  }

  #finished(reader: string, { sent, seq }: Entry, period: Period) {
    const work = this.workers.of(this.slot, reader);
    const policies = this.#views(period).map((view) => view?.readers.get(reader)?.config.ack_policy);
    if (work.acknowledgedAt.has(sent.id)) return true;
    if (policies.includes("all") && work.highestAcknowledged >= seq) return true;
    // A restart also takes what was on its way to a worker that does not acknowledge.
    const arrived = work.received.has(sent.id) || wasRestarted(period);
    return arrived && policies.some((policy) => SELF_ACKNOWLEDGING.includes(policy));
  }

  #endByRetention(entry: Entry, subject: string, period: Period) {
    const [before, after] = this.#views(period);
    const { id, number, slot: publishedTo } = entry.sent;
    const readers = [...new Set([before, after].flatMap((view) => [...(view?.readers.keys() ?? [])]))];
    const workOf = (reader) => this.workers.of(this.slot, reader);
    const retentions = new Set([before?.config.retention, after?.config.retention]);
    const wasKept = before?.config.retention === "limits";
    // A message that was read and kept until now does not go because it was read.
    if (wasKept && readers.some((reader) => workOf(reader).acknowledgedAt.get(id) < period.before.from)) return;

    const copies = copiesOf(period.before, before, subject).map(({ slot }) => slot);
    const copiesNow = copiesOf(period.after, after, subject).map(({ slot }) => slot);
    const stays = (copy) => copiesNow.includes(copy) && !wasRenewed(period, copy);
    // When a message that a full copy has refused expires, NATS takes those before it for acknowledged too.
    const expired = ({ seq, expires, sent }: Entry) =>
      seq > entry.seq && expires && sent.sentAt + sent.ttlMs <= period.after.to;
    const skipped = (copy) => period.before.streams.get(copy).config.discard === "new" && this.known.some(expired);
    const copied = (copy) =>
      (stays(copy) && !wasKept) || (publishedTo === this.slot && this.takenBy(copy) >= number) || skipped(copy);
    const read = readers.some((reader) => this.#finished(reader, entry, period)) || copies.some(copied);
    // NATS itself clears away what a consumer has given up on, at times of its own choosing.
    const untouched = changesIn(period, this.slot).length === 0 || wasRestarted(period);
    // A replicated interest stream does so on a timer, which may fire during a run.
    const isSwept = before?.config.retention === "interest" && before.config.num_replicas > 1;
    const wentFirst = entry.seen && period.planned?.streams.get(this.slot)?.messages.has(id) === false;
    const givenUp = (reader) => (untouched || isSwept || wentFirst) && workOf(reader).givenUp.has(id);

    if (retentions.has("workqueue") && (read || entry.copied || readers.some(givenUp))) return "consumed";
    if (retentions.has("workqueue") && !entry.seen && !wasKept && copies.length > 0) return "consumed";
    if (!retentions.has("interest")) return undefined;

    const reads = (view, reader) =>
      view?.readers.has(reader) && matchesAny(filtersOf(view.readers.get(reader).config), subject);
    const wasMadeAgain = (reader) =>
      changesOfReader(period, this.slot, reader).some(({ action }) => action === "create");
    const died = (reader) =>
      (!after?.readers.has(reader) || wasMadeAgain(reader)) &&
      !changesOfReader(period, this.slot, reader).some(({ action }) => action === "delete") &&
      after &&
      this.mortalityOf(reader, period)?.messages;
    const servesCopy = (reader) =>
      copies.length > 0 &&
      period.before.all.some(({ config }) => originsOf(config).some((it) => it.consumer?.name[0] === reader));
    const waiting = this.waitingFor(entry, subject, before, period).filter((reader) => !servesCopy(reader));
    // A consumer that left is owed what came before it did, and nobody can tell that of a message that another has read.
    const left = (reader) => !reads(after, reader) && !entry.seen && read && !this.wasHeld(entry, period, [reader]);
    const wronged = waiting.filter((reader) => !givenUp(reader) && !died(reader) && !left(reader));
    const wrongedCopies = copies.filter((copy) => !copied(copy) && (entry.seen || !read));
    if (wronged.length + wrongedCopies.length > 0) return undefined;
    if (read || waiting.some(givenUp)) return "consumed";
    if (waiting.length > 0) return "limit";
    if (entry.seen) return undefined;

    const wasDropping =
      before?.config.retention === "interest" && matchesAny(before.config.subjects ?? [], entry.sent.subject);
    if (wasDropping) return "unread";
    const isNew = !before || wasRenewed(period, this.slot) || before.config.retention === "interest";
    const isRead = this.waitingFor(entry, subject, after, period).length > 0;
    return isNew && after?.config.retention === "interest" && !isRead ? "unread" : undefined;
  }

  /** Whether a consumer that stays may have been working on a message when the period began, and then gave up. */
  wasGivenUpSince({ sent, seq }: Entry, period: Period) {
    const [before] = this.#views(period);
    return [...(before?.readers ?? [])].some(([reader, { delivered, ack_floor, num_ack_pending }]) => {
      const wasOpen = seq > (num_ack_pending > 0 ? ack_floor : delivered).stream_seq;
      const stays = changesOfReader(period, this.slot, reader).every(({ action }) => action === "update");
      return wasOpen && stays && this.workers.of(this.slot, reader).givenUp.has(sent.id);
    });
  }

  /** Whether one of `readers` was still there after the message had been acknowledged. */
  wasHeld(entry: Entry, period: Period, readers: string[]) {
    return readers.some((reader) => period.lastSeen.get(this.slot + reader) > entry.since);
  }
}
