// Whether consumers carry on from where they were.
import type { Book } from "./book.ts";
import { matchesAny, VIA } from "./names.ts";
import { filtersOf, type StreamView } from "./observe.ts";
import {
  changesIn,
  changesOfReader,
  inMemory,
  isHolder,
  lossesIn,
  type Period,
  type Report,
  wasRenewed,
  wasRestarted,
} from "./period.ts";

/** What is wrong with a consumer of a restored or migrated `stream`, which has to carry on from where it `was`. */
export function positionFault(was, stream: StreamView, work) {
  const now = stream.readers.get(was.name[0]);
  if (!now) return "is gone";
  if (was.config.deliver_policy === "last_per_subject" || was.name.startsWith(VIA)) return undefined;
  const own = [...stream.messages.values()].filter(({ subject }) =>
    [was, now].every(({ config }) => matchesAny(filtersOf(config), subject)),
  );
  const repeated = own.filter(({ seq }) => seq <= was.ack_floor.stream_seq && seq > now.delivered.stream_seq);
  if (repeated.length > 0) return `will get ${repeated.map(({ id }) => id)} again`;
  const skipped = own.filter(
    ({ id, seq }) => seq > was.delivered.stream_seq && seq <= now.ack_floor.stream_seq && !work.received.has(id),
  );
  return skipped.length > 0 ? `has skipped ${skipped.map(({ id }) => id)}` : undefined;
}

/** A consumer loses its position only under a hazard, or in a way that was agreed to. */
export function checkPositions(book: Book, period: Period, report: Report) {
  const { slot } = book;
  const [before, after] = [period.before.streams.get(slot), period.after.streams.get(slot)];
  if (!before || !after || wasRenewed(period, slot)) return;
  if (wasRestarted(period) && inMemory(period, slot)) return;
  const migrated = changesIn(period, slot).some((change) => isHolder(change) && change.migration === "planned");
  for (const [reader, was] of before.readers) {
    const own = changesOfReader(period, slot, reader);
    if (lossesIn(period, slot).some(({ change }) => own.includes(change)) || book.mortalityOf(reader, period)) continue;
    const compares = !after.readers.has(reader) || (migrated && !wasRestarted(period));
    const fault = compares && positionFault(was, after, book.workers.of(slot, reader));
    if (fault) report("position lost", `The consumer ${slot}.${was.name} ${fault}, with no hazard.`);
  }
}
