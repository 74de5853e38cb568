import { serverDoes } from "../../../fields/index.ts";
import { updates } from "../../../plan/index.ts";
import { coversAll, formatCount } from "../../../values/index.ts";
import { atMost, counted, type Edit, isLowered } from "../../stream/hazards/loss.ts";
import { keepsStored, Readers } from "../../stream/hazards/readers.ts";
import { filtersOf } from "../behaviour.ts";
import type { ConsumerInfo } from "../questions.ts";
import { ConsumerNotes, type Narrowing } from "../steps/writes.ts";
import { newcomersComeFirst } from "./removal.ts";

/** A consumer's filter that changes in place. */
export function assessFilter(edit: Edit): void {
  const { item, found, inventory, findings } = edit;
  if (!updates(item)) return;
  const [before, after] = [filtersOf(edit.before), filtersOf(edit.after)];
  if (!coversAll(before, after)) {
    findings.warn(
      item,
      "messages-skipped",
      `${item.address} keeps its position, so earlier messages on the subjects that it gains are never delivered to it.`,
    );
  }
  const readers = Readers.of(found, item, inventory);
  if (!readers) return;
  const { place, stream } = found;
  const total = readers.messages;
  const kept = [...after, ...(newcomersComeFirst(readers, found, inventory) ? readers.filtersOf(keepsStored) : [])];
  const narrows = !coversAll(kept, before);
  // Any new filter has the server look for messages that nobody needs.
  const stranded = readers.stranded(found, item, inventory);
  const isCounted = (subject: string) => narrows && coversAll(before, [subject]) && !coversAll(kept, [subject]);
  const stray = stranded?.subjects.every(isCounted) ? 0 : (stranded?.messages ?? 0);
  if (!narrows && stray === 0) return;

  const subjects = narrows && total > 0 ? inventory.ask({ ask: "subjects", place, stream }, item) : undefined;
  const givenUp = subjectsGivenUp(subjects?.counts ?? [], { before, kept });
  const complete = subjects?.complete ?? true;
  const messages = complete ? givenUp.reduce((sum, [, count]) => sum + count, stray) : total;
  const certain =
    complete &&
    stray === 0 &&
    serverDoes(found.account.server.version, "trimsOnNarrowing") &&
    !readers.overlap(
      givenUp.map(([subject]) => subject),
      ({ name, after }) => name !== found.consumer && after !== undefined,
    );
  const accuracy = certain || messages === 0 ? "exact" : "at-most";
  const discards = `the interest stream ${stream} discard ${counted(messages, accuracy, total)}`;
  findings.risk(item, {
    code: "data-loss",
    affects: narrows ? ["stored", "later"] : ["stored"],
    messages,
    accuracy,
    stream,
    detail: narrows
      ? `Narrowing its filter lets ${discards}, and later ones on the subjects that no consumer reads.`
      : `Changing its filter lets ${discards} that no consumer will deliver.`,
    victim: found,
  });
  findings.notes(ConsumerNotes).narrowings.set(item, { before, kept });
}

export function subjectsGivenUp(counts: [string, number][], { before, kept }: Narrowing): [string, number][] {
  return counts.filter(([subject]) => coversAll(before, [subject]) && !coversAll(kept, [subject]));
}

/** A single server keeps a message that has used up its deliveries. A cluster drops it from a queue within minutes. */
export function assessDeliveries({ item, found, before, after, inventory, findings }: Edit): void {
  const { account, stream } = found;
  const isQueue = inventory.streams(account).get(stream)?.after?.retention !== undefined;
  if (!isQueue || !account.server.clustered || !isLowered(before, after, "max_deliver")) return;
  const waiting = (found.info as ConsumerInfo).num_ack_pending;
  findings.risk(item, {
    code: "data-loss",
    affects: ["stored", "later"],
    ...atMost(waiting),
    stream,
    victim: found,
    detail: `With max_deliver at ${after.max_deliver}, the consumer gives up on a message sooner, and a cluster then drops that from ${stream}. Unacknowledged today: ${formatCount(waiting)}.`,
  });
}
