// Nothing can be taken from a restore while it is open. So the copy ends up with messages that the original has lost since.
import {
  type ConsumerInfo,
  countsSuffice,
  filtersOf,
  floorOf,
  formatCount,
  type Int,
  MOST_GAPS_TO_COMPARE,
  type StreamInfo,
  toInt,
} from "@headgate/shared";
import pLimit from "p-limit";
import { NatsFailure } from "../../nats/failure.ts";
import { getMessage, type StoredMessage } from "../../nats/read.ts";
import { getMessages } from "../../nats/read-many.ts";
import { headerOf } from "../../nats/scan.ts";
import { millisecondsOf } from "../survey.ts";
import { inFull, lookUntil, type Side, unfit } from "./side.ts";

/** Each takes a request, while publishers wait. */
const MOST_ONE_BY_ONE = 20_000;
const AT_ONCE = 128;
/** A cluster removes a queue's message a moment after it is acknowledged. */
const REMOVAL_MS = 1000;
const GONE_ALREADY = new Set([10037, 10043, 10057]);

type Listed = StreamInfo & { state: { deleted?: Int[] } };
const LISTED = { deleted_details: true };

/** Leaves the copy, which ends at `last`, with just the messages that the original has. Throws `NatsFailure` if it lacks one. */
export async function matchGaps(original: Side, copy: Side, last: bigint, consumers: ConsumerInfo[]): Promise<void> {
  const before = await original.info();
  const trimmed = await trim(copy, before, last);
  if (trimmed.state.last_seq < last)
    throw unfit(`The server reported success, but the copy ends at sequence ${trimmed.state.last_seq}, not ${last}.`);
  const isSame = trimmed.state.messages === before.state.messages && firstOf(trimmed) === firstOf(before);
  if (isSame && (countsSuffice(before.config) || !(before.state.num_deleted || trimmed.state.num_deleted))) return;
  if ((before.state.num_deleted ?? 0) > 2 * MOST_GAPS_TO_COMPARE)
    throw unfit("Messages were removed from it meanwhile, and it has too many gaps to tell which. Apply again.");

  const excess = trimmed.state.messages - before.state.messages;
  if (before.config.retention === "workqueue" && excess > AT_ONCE) await purgeFinished(copy, consumers);
  const wanted = await original.info<Listed>(LISTED);
  const held: Listed = await trim(copy, wanted, last, LISTED);
  const [surplus, lacking] = [onlyIn(held, wanted, last), onlyIn(wanted, held, last)];
  const adds = held.state.messages - surplus.length + lacking.length === wanted.state.messages;
  if (!adds && BigInt(wanted.state.last_seq) === last)
    throw unfit(`The copy holds ${held.state.messages} of ${formatCount(wanted.state.messages, "message")}.`);
  await requireGone(original, lacking, Date.parse(held.ts ?? ""));
  const limit = pLimit(AT_ONCE);
  await inFull(surplus.map((seq) => limit(() => remove(copy, seq))));
}

const firstOf = ({ state }: StreamInfo) => (state.messages > 0 ? BigInt(state.first_seq) : BigInt(state.last_seq) + 1n);

/** Removes what lies before the original's first message. */
async function trim(copy: Side, original: StreamInfo, last: bigint, query?: object): Promise<StreamInfo> {
  const first = firstOf(original) > last ? last + 1n : firstOf(original);
  const info = await copy.info(query);
  if (firstOf(info) >= first) return info;
  await copy.send("STREAM.PURGE", { seq: first });
  return copy.info(query);
}

/** A reset leaves in a work queue what it skips. */
async function purgeFinished(copy: Side, consumers: ConsumerInfo[]): Promise<void> {
  for (const each of consumers.filter((consumer) => floorOf(consumer) > 0)) {
    for (const filter of filtersOf(each.config))
      await copy.send("STREAM.PURGE", { filter, seq: BigInt(floorOf(each)) + 1n });
  }
}

/** The sequences up to `last` that `one` holds and `other` does not. */
function onlyIn(one: Listed, other: Listed, last: bigint): bigint[] {
  const [gaps, first, othersFirst] = [new Set(one.state.deleted?.map(BigInt)), firstOf(one), firstOf(other)];
  const found: bigint[] = [];
  const consider = (seq: bigint) => {
    if (seq < first || seq > last || gaps.has(seq)) return;
    if (found.push(seq) > MOST_ONE_BY_ONE)
      throw unfit(
        `The copy differs in over ${formatCount(MOST_ONE_BY_ONE, "message")}, as after a purge. Apply again.`,
      );
  };
  for (let seq = first; seq < othersFirst && seq <= last; seq++) consider(seq);
  for (const seq of other.state.deleted ?? []) consider(BigInt(seq));
  return found;
}

/** The copy may lack only what the original is about to lose too. `now` is the time on the copy's server. */
async function requireGone(original: Side, lacking: bigint[], now: number): Promise<void> {
  const isOwed = (message: StoredMessage) =>
    !(Date.parse(message.time) + millisecondsOf(headerOf(message, "Nats-TTL")) <= now);
  for (let at = 0; at < lacking.length; at += AT_ONCE) {
    const some = lacking.slice(at, at + AT_ONCE);
    const look = () => original.read((session) => getMessages(session, original.stream, some));
    const owed = (await lookUntil(REMOVAL_MS, look, (messages) => !messages.some(isOwed))).find(isOwed);
    if (owed)
      throw unfit(`The copy lacks the message ${owed.seq}: its limits or its retention have dropped it. Plan again.`);
  }
}

async function remove(copy: Side, seq: bigint): Promise<void> {
  await copy.send("STREAM.MSG.DELETE", { seq: toInt(seq), no_erase: true }).catch(async (error) => {
    if (!(error instanceof NatsFailure && GONE_ALREADY.has(error.natsCode ?? 0))) throw error;
    // The last of these codes also stands for a failure of the disk.
    if (await copy.read((session) => getMessage(session, copy.stream, { seq }))) throw error;
  });
}
