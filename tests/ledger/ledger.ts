// Accounts for every message that a stream has acknowledged or been seen to hold.
import { Book, type Entry } from "./book.ts";
import { limitsOf } from "./limits.ts";
import { matchesAny, readerOf, slotOf } from "./names.ts";
import { copiesOf, filtersOf, type StreamView } from "./observe.ts";
import { changesIn, isHolder, lossesIn, type Period, type Report, wasRenewed, wasRestarted } from "./period.ts";
import { checkPositions } from "./positions.ts";
import type { Sent } from "./publishers.ts";
import type { Workers } from "./workers.ts";

/** Messages that went under a hazard which called them recoverable. */
export interface Promised {
  slot: string;
  entries: Entry[];
  before: StreamView;
}

export function listOf(entries: Entry[]) {
  const named = entries.slice(0, 12).map(({ sent, seq, subjects }) => `${sent.id} (#${seq} ${subjects.join("|")})`);
  return `${entries.length}: ${named.join(", ")}${entries.length > named.length ? ", …" : ""}`;
}

export class Ledger {
  /** How many messages came to each end. */
  readonly ends: Record<string, number> = {};
  readonly #books = new Map<string, Book>();
  readonly #taken = new Map<string, number>();

  constructor(
    readonly workers: Workers,
    readonly report: Report,
  ) {}

  get stored() {
    return [...this.#books.values()].reduce((sum, { owed }) => sum + owed.size, 0);
  }

  acknowledge(sent: Sent, seq: number) {
    const { size, subject, slot } = sent;
    this.#book(slot).add({ sent, seq, size, subjects: [subject], since: Date.now(), seen: false, expires: true });
  }

  /** Explains each message that is gone since the last look, and reports those that nothing explains. */
  close(period: Period, sent: Map<string, Sent>): Promised[] {
    for (const stream of period.after.streams.values()) this.#enter(stream, period, sent);
    const promised = [...this.#books.values()].map((book) => this.#close(book, period));
    for (const book of this.#books.values()) {
      checkPositions(book, period, this.report);
      book.agree(period);
      const stored = period.after.streams.get(book.slot)?.messages;
      for (const entry of book.owed.values()) entry.seen ||= Boolean(stored?.has(entry.sent.id));
    }
    return promised.filter(({ entries }) => entries.length > 0);
  }

  #book(slot: string) {
    const takenBy = (copy) => Math.max(this.#taken.get(copy + slot) ?? 0, this.workers.highestFrom(copy, slot));
    if (!this.#books.has(slot)) this.#books.set(slot, new Book(slot, this.workers, takenBy));
    return this.#books.get(slot);
  }

  /** A copy owes what it has been seen to hold, and so does a stream whose acknowledgement got lost. */
  #enter({ slot, messages, config }: StreamView, period: Period, sent: Map<string, Sent>) {
    const book = this.#book(slot);
    for (const { id, seq, size, subject } of messages.values()) {
      const key = slot + slotOf(id);
      this.#taken.set(key, Math.max(this.#taken.get(key) ?? 0, sent.get(id).number));
      const found = { seq, size, subjects: [subject] };
      if (book.owed.has(id)) Object.assign(book.owed.get(id), found);
      else
        book.add({
          ...found,
          sent: sent.get(id),
          since: period.after.from,
          seen: false,
          expires: config.allow_msg_ttl,
        });
    }
  }

  #close(book: Book, period: Period): Promised {
    const { slot } = book;
    const [before, after] = [period.before.streams.get(slot), period.after.streams.get(slot)];
    const covers = book.covers(period);
    const [lost, covered, counted, entries]: Entry[][] = [[], [], [], []];
    const hazardsFor = (entry, byLimit) =>
      covers.filter(({ affects }) => affects.includes("stored") || !entry.seen || byLimit);

    for (const entry of book.owed.values()) {
      if (!entry.seen && !after?.messages.has(entry.sent.id))
        entry.subjects = book.subjectsOf(entry.sent.subject, period);
    }
    for (const entry of [...book.owed.values()]) {
      if (after?.messages.has(entry.sent.id)) {
        const hasTaken = (copy) => slotOf(entry.sent.id) === slot && book.takenBy(copy.slot) >= entry.sent.number;
        entry.copied ||= copiesOf(period.before, before, entry.subjects[0]).some(hasTaken);
        const awaited =
          after.config.retention !== "interest" || book.waitingFor(entry, entry.subjects[0], after, period).length > 0;
        const doom = () =>
          book.ordinaryEnd(entry, period) ?? (hazardsFor(entry, false).length > 0 ? "hazard" : undefined);
        const copied = copiesOf(period.after, after, entry.subjects[0]).length > 0;
        entry.doomed = awaited || copied ? undefined : doom();
        continue;
      }
      if (!entry.seen && entry.since >= period.after.from) continue;
      book.owed.delete(entry.sent.id);
      const ordinary = book.ordinaryEnd(entry, period);
      const byAge = after && period.after.to - entry.sent.sentAt >= this.#lifeOf(entry, after);
      // Even a limit that refuses new messages may trim the stream when it is set.
      const byLimit = byAge || (after && book.fellTo(limitsOf({ ...after.config, discard: "old" }), entry, period));
      const hazards = ordinary ? [] : hazardsFor(entry, byLimit);
      const end = ordinary ?? (hazards.length > 0 ? "hazard" : "lost");
      this.ends[end] = (this.ends[end] ?? 0) + 1;
      if (end === "lost") lost.push(entry);
      if (hazards.length === 0) continue;

      covered.push(entry);
      // Traffic and time carry on after a plan, and take messages that it could not count.
      const still = period.quiet && after?.lastSeq === before?.lastSeq;
      const agedSince = byAge && period.plannedAt - entry.sent.sentAt < this.#lifeOf(entry, after) + 3000;
      const renewed = wasRenewed(period, slot);
      const wasDue = byLimit ? still && !agedSince : !book.wasGivenUpSince(entry, period);
      if (entry.seen && (renewed || wasDue)) counted.push(entry);
      const saving = hazards.filter(({ affects }) => affects.includes("stored"));
      const wasThere = entry.seen || (!(byLimit && !renewed) && this.#cameInTime(book, entry, period));
      const isPromised = saving.length > 0 && saving.every(({ recoverable }) => recoverable);
      if (wasThere && isPromised && !this.#wasHandedOver(slot, entry, period)) entries.push(entry);
    }

    if (lost.length > 0) this.#reportLoss(slot, lost, period);
    this.#checkCounts(slot, counted, period);
    return { slot, entries, before };
  }

  #lifeOf({ sent }: Entry, { config }: StreamView) {
    return Math.min(limitsOf(config).ageMs, (config.allow_msg_ttl && sent.ttlMs) || Infinity);
  }

  /** A copy acknowledges what it was sent up to seconds later, even what it refused. That may be before the snapshot. */
  #wasHandedOver(slot: string, { seq, subjects }: Entry, period: Period) {
    const { config, floors = [] } = period.before.streams.get(slot) ?? {};
    if (config?.retention !== "workqueue" || changesIn(period, slot).length > 0) return false;
    const awaiting = floors.filter((floor) => seq > floor.seq && matchesAny(floor.filters, subjects[0]));
    return awaiting.length > 0 && awaiting.every(({ name, delivered }) => name.startsWith("JS_") && delivered >= seq);
  }

  /** Whether a message that came during a run belongs in its snapshot. One that came after its last reader left does not. */
  #cameInTime(book: Book, entry: Entry, period: Period) {
    const [before, after] = [period.before.streams.get(book.slot), period.after.streams.get(book.slot)];
    if (!after) return true;
    if (wasRenewed(period, book.slot)) {
      const isRead = (subject) => book.waitingFor(entry, subject, after, period).length > 0;
      const drops = after.config.retention === "interest" && !entry.subjects.every(isRead);
      return !(drops && book.covers(period).some(({ affects }) => affects.includes("later")));
    }
    if (before.config.retention !== "interest" || entry.subjects.length > 1) return false;
    const waiting = book.waitingFor(entry, entry.subjects[0], before, period);
    const stays = (reader) =>
      after.readers.has(reader) && matchesAny(filtersOf(after.readers.get(reader).config), entry.subjects[0]);
    return waiting.some(stays) || book.wasHeld(entry, period, waiting);
  }

  #reportLoss(slot: string, lost: Entry[], period: Period) {
    const views = [period.before, period.after].map(({ streams }) => streams.get(slot));
    const [stored, unseen] = [lost.filter(({ seen }) => seen), lost.filter(({ seen }) => !seen)];
    const retention = [...new Set(views.map((view) => view?.config.retention ?? "absent"))].join(" → ");
    const isProtected = period.protectedSlots.has(slot);
    const givenUp = ({ sent }) =>
      [...(views[0]?.readers.keys() ?? [])].some((it) => this.workers.of(slot, it).givenUp.has(sent.id));
    this.report(
      isProtected ? "lost while protected" : "lost",
      [
        `${slot} (${retention}) lost messages that no hazard covers${wasRestarted(period) ? ", over a restart" : ""}.`,
        stored.length > 0 && `Stored before, ${listOf(stored)}.`,
        unseen.length > 0 && `Acknowledged meanwhile, ${listOf(unseen)}.`,
        lost.some(givenUp) && `A worker had given up on ${lost.filter(givenUp).length} of them.`,
        `Last sequence: ${views.map((view) => view?.lastSeq ?? "none").join(" → ")}.`,
        `Consumers: ${views.map((view) => `[${view?.consumerNames ?? ""}]`).join(" → ")}.`,
      ]
        .filter(Boolean)
        .join(" "),
    );
  }

  /** `gone` were stored when the plan was made, and went by its doing. */
  #checkCounts(slot: string, gone: Entry[], period: Period) {
    const hazards = lossesIn(period, slot);
    const said = hazards.reduce((sum, { messages = 0 }) => sum + messages, 0);
    if (said < gone.length)
      this.report("count too low", `The plan counted ${said} in ${slot}. Gone are ${listOf(gone)}.`);

    const steps = new Set([...hazards.map(({ change }) => change), ...changesIn(period, slot)].map(({ step }) => step));
    const told = [...steps].reduce((sum, { discarded = 0 }) => sum + discarded, 0);
    // What goes between a copy and its origin goes on after the run. Such a step has to give no count, or a true one.
    const abstains = ({ change: { address, hazards, step } }) =>
      step.discarded === undefined &&
      hazards.some(({ stream, messages }) => messages > 0 && stream && slotOf(stream) !== slotOf(address));
    // A message that a consumer which stays had yet to finish goes only once that has, perhaps after the run.
    const [before, after] = [period.before, period.after].map(({ streams }) => streams.get(slot));
    const onlyRetention = ({ fields }) => fields.length === 1 && fields[0].path === "retention";
    const isInterest =
      before &&
      after?.config.retention === "interest" &&
      !wasRenewed(period, slot) &&
      changesIn(period, slot).filter(isHolder).every(onlyRetention);
    const staying = (isInterest ? before.floors : []).filter(
      ({ name }) =>
        after?.consumerNames.includes(name) && !hazards.some(({ change }) => readerOf(change.address) === name[0]),
    );
    const atOnce = gone.filter(
      ({ seq, subjects }) => !staying.some((floor) => seq > floor.seq && matchesAny(floor.filters, subjects[0])),
    );
    if (told < atOnce.length && !hazards.some(abstains))
      this.report("discarded too low", `The run reported ${told} in ${slot}. Gone are ${listOf(atOnce)}.`);
  }
}
