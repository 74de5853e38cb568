import { type Config, objectsIn, serverNameFault } from "../../../fields/index.ts";
import { deletes, type Findings, type Found, type Item, replaceCauses } from "../../../plan/index.ts";
import { coversAll, equal, formatCount, listSome, overlapsAny } from "../../../values/index.ts";
import { originsOf } from "../../stream/behaviour.ts";
import { type Affects, counted } from "../../stream/hazards/loss.ts";
import { droppedOn, filtersAfter, isPresent, keepsStored, Readers } from "../../stream/hazards/readers.ts";
import type { Inventory } from "../../stream/inventory.ts";
import { FILTERS, filtersOf, isPaced, standInFor } from "../behaviour.ts";
import { goesBeforeStream } from "../checks.ts";
import type { ConsumerInfo } from "../questions.ts";
import { ConsumerNotes } from "../steps/writes.ts";

/** What is lost with a consumer that a plan deletes, or deletes and makes again. */
export function assessRemoval(item: Item, inventory: Inventory, findings: Findings): void {
  const { found, target } = item;
  const position = { code: "data-loss", affects: ["position"] as Affects, messages: 0, accuracy: "exact" } as const;
  if (!found) {
    findings.risk(item, { ...position, detail: "It cannot be kept, because its stream is deleted." });
    return;
  }
  const streamGoes = inventory.streams(found.account).get(found.stream)?.remover !== undefined;
  const readers = streamGoes ? undefined : Readers.of(found, item, inventory);
  const { sentence = "", ...messages } = readers ? leaveInterest(item, found, readers, inventory, findings) : {};
  findings.risk(item, { ...position, ...messages, detail: describe(item, found) + sentence });
  if (item.action === "replace" && !deletes(item.parent)) {
    const start =
      target?.config.deliver_policy === undefined
        ? "everything that is stored is delivered again"
        : `it starts again by deliver_policy: ${target.config.deliver_policy}`;
    findings.warn(item, "position-lost", `${item.address} loses its position, so ${start}.`);
  }
}

function describe(item: Item, found: Found): string {
  const { num_pending: pending, num_ack_pending: unacknowledged } = found.info as ConsumerInfo;
  const causes = replaceCauses(item);
  const what =
    item.action === "delete"
      ? "Deleting it"
      : deletes(item.parent)
        ? "It is recreated with its stream, which"
        : causes.every((path) => FILTERS.includes(path))
          ? "Widened in place, it would skip earlier messages, which the work queue then drops. Recreating it keeps those, and"
          : `NATS cannot change ${listSome(causes)} in place. Recreating it`;
  return `${what} loses its position (${formatCount(pending, "message")} to deliver, ${formatCount(unacknowledged)} unacknowledged).`;
}

/** Whether the plan's new consumers exist before the old ones let go. Limits can force the old ones out first. */
export function newcomersComeFirst({ stream }: Readers, { account }: Found, inventory: Inventory): boolean {
  return !inventory.isFull(account, stream) && equal(stream.before?.consumer_limits, stream.after?.consumer_limits);
}

/** Decides how a consumer leaves an interest stream without a moment of no interest, and counts what goes even so. */
function leaveInterest(item: Item, found: Found, readers: Readers, inventory: Inventory, findings: Findings) {
  const { stream, consumer } = found;
  const filters = filtersOf(found.config);
  const staysHere = item.account === found.account && item.definition.stream === stream;
  const successor = staysHere ? item.target?.config : undefined;
  const next = successor ? filtersOf(successor) : [];
  const isOther = ({ name }: { name: string }) => name !== consumer;
  const inTime = newcomersComeFirst(readers, found, inventory);

  const standIn = successor !== undefined && mayStandIn(item, found, successor, readers, inventory);
  const unkept = (subjects: string[]) =>
    subjects.filter(
      (subject) =>
        !(standIn && coversAll(filters, [subject])) && (!inTime || readers.unread([subject], keepsStored).length > 0),
    );
  const dropsBacklog = unkept(filters).length > 0;
  const stranded = readers.stranded(found, item, inventory);
  const stray = stranded && unkept(stranded.subjects).length > 0 ? stranded.messages : 0;
  const info = found.info as ConsumerInfo;
  const { messages: backlog = 0, exact = true } = dropsBacklog ? readers.backlog(info, found, item, inventory) : {};
  const givenUp = dropsBacklog ? readers.givenUpBehindOthers(info) : 0;
  const paced = standIn && isPaced(successor) ? 1 : 0;
  const messages = Math.min(backlog + givenUp + stray + paced, Math.max(readers.messages, backlog));
  const isBound = !exact || stray + paced > 0 || readers.overlap(filters, isOther);
  const accuracy = messages > 0 && isBound ? "at-most" : "exact";

  const arriving = readers.arriving(filters);
  const meanwhile = readers.unread(arriving, (each) => isOther(each) && (inTime || isPresent(each)));
  const isAhead = goesBeforeStream(item);
  const needed = successor ? filtersAfter(successor, readers.lastSeq) : [];
  const unread = (isAhead ? meanwhile : readers.unread(meanwhile, isOther)).filter(
    (each) => !coversAll(needed, [each]),
  );
  // Another reader is no help in a gap: a message goes as soon as that one has finished with it.
  const hasGap =
    !isAhead && (overlapsAny(next, arriving) || (!inTime && readers.overlap(arriving, (each) => !isPresent(each))));
  // A stand-in inherits the stream's threshold, so it may not outlast a crash.
  const isSafe = standIn && !objectsIn(readers.stream.after?.consumer_limits)[0]?.inactive_threshold;
  const closes = hasGap && !isSafe;
  const leaks = hasGap && !standIn && originsOf(readers.stream.after).length > 0;
  findings.notes(ConsumerNotes).handovers.set(item, { standIn, closes, dropsBacklog });

  const sentence = [
    messages > 0 &&
      `The interest stream ${stream} discards what only it still needed: ${counted(messages, accuracy, readers.messages)}.`,
    unread.length > 0 && droppedOn(unread),
    leaks && "While it is gone, the stream drops what it copies from its origins.",
    standIn && "A stand-in holds its messages until it is back.",
    paced > 0 &&
      "As that goes, NATS may drop the one that the consumer is waiting to deliver, which then comes only once.",
    closes && `Publishers to ${stream} get no answer for a moment, and must retry.`,
  ].reduce<string>((text, part) => (part ? `${text} ${part}` : text), "");
  const later = unread.length > 0 || leaks || paced > 0;
  if (messages === 0 && !later) return { sentence };
  const affects: Affects = [
    ...(dropsBacklog || stray || paced ? ["stored" as const] : []),
    ...(later ? ["later" as const] : []),
    "position",
  ];
  return { sentence, affects, messages, accuracy, stream, victim: found } as const;
}

/** A stand-in helps only if the new consumer will want all that it holds. */
function mayStandIn(item: Item, found: Found, successor: Config, readers: Readers, inventory: Inventory): boolean {
  if (successor.deliver_policy || !coversAll(filtersOf(successor), filtersOf(found.config))) return false;
  if (serverNameFault(standInFor(item.definition.consumer ?? "")) || goesBeforeStream(item)) return false;
  return item.standIn !== undefined || !inventory.isFull(found.account, readers.stream, readers.replaced);
}
