// Counts and finds messages by sequence, subject and time. It only reads: a consumer could count faster, but would
// change an interest stream, and take a place under the account's limits.

import { coversAll, type Int, type Questions, type StreamInfo, subjectsOverlap, toInt } from "@headgate/shared";
import { countMatching } from "./backlog.ts";
import { NatsFailure } from "./failure.ts";
import { countBetween, getMessage } from "./read.ts";
import type { Session } from "./session.ts";

const MOST_READS = 50_000;
const MOST_BYTES = 128 * 1024 * 1024;
/** So few are read even where sums would do, since reading is exact on a busy stream too. */
const FEW = 5000;
const LANES = 32n;

const stateOf = async (session: Session, stream: string) =>
  (await session.request<StreamInfo>(`STREAM.INFO.${stream}`)).state;
const larger = (a: bigint, b: bigint) => (a > b ? a : b);
const smaller = (a: bigint, b: bigint) => (a < b ? a : b);

/** In rising order. Undefined if there are too many, or the login may not read them. */
async function sequencesIn(session: Session, stream: string, filters: string[], low: bigint, high: bigint) {
  const found = new Set<bigint>();
  let bytes = 0;
  const isSpent = () => found.size > MOST_READS || bytes > MOST_BYTES;
  const walk = async (filter: string, from: bigint, end: bigint) => {
    for (let seq = from; seq < end && !isSpent(); seq++) {
      const message = await getMessage(session, stream, { seq, next_by_subj: filter });
      if (!message || message.seq >= end) return;
      seq = BigInt(message.seq);
      found.add(seq);
      bytes += message.data?.length ?? 0;
    }
  };
  const width = (high - low + LANES - 1n) / LANES;
  try {
    for (const filter of filters) {
      const lanes: Promise<void>[] = [];
      for (let from = low; from < high; from += width) lanes.push(walk(filter, from, smaller(from + width, high)));
      await Promise.all(lanes);
    }
  } catch (error) {
    if (error instanceof NatsFailure && error.code === "permission") return undefined;
    throw error;
  }
  return isSpent() ? undefined : [...found].sort((a, b) => Number(a - b));
}

/** Takes the cheapest count that settles it: by sequence, by reading the range, or by subject less what lies outside. */
export async function countRange(
  session: Session,
  { stream, filters, from, end }: Questions["range"]["given"],
): Promise<Questions["range"]["answer"]> {
  const state = await stateOf(session, stream);
  const [first, next] = [BigInt(state.first_seq), BigInt(state.last_seq) + 1n];
  const [low, high] = [larger(BigInt(from), first), smaller(BigInt(end), next)];
  if (low >= high || state.messages === 0) return { messages: 0, exact: true };
  const isWhole = low === first && high === next;
  const stored = isWhole
    ? { messages: state.messages, exact: true }
    : await countBetween(session, stream, state, low, high);
  if (stored.exact && coversAll(filters, [">"])) return stored;

  const matching = await countMatching(session, stream, filters);
  const most = Math.min(stored.messages, matching);
  const read = (a: bigint, b: bigint) => sequencesIn(session, stream, filters, a, b);
  const byReading = async () => {
    const inside = most <= 4 * MOST_READS ? await read(low, high) : undefined;
    return inside && { messages: inside.length, exact: true };
  };
  const bySubtracting = async () => {
    const arrived = await read(next, BigInt((await stateOf(session, stream)).last_seq) + 1n);
    const before = Number.isFinite(matching) ? await read(first, low) : undefined;
    const after = before && (await read(high, next));
    if (!before || !after) return undefined;
    const countsTwice = filters.some((filter, at) =>
      filters.slice(at + 1).some((other) => subjectsOverlap(filter, other)),
    );
    return {
      messages: Math.min(most, matching - before.length - after.length),
      exact: arrived?.length === 0 && !countsTwice,
    };
  };
  const [cheaper, other] =
    most <= Math.max(FEW, state.messages - stored.messages) ? [byReading, bySubtracting] : [bySubtracting, byReading];
  return (await cheaper()) ?? (await other()) ?? { messages: most, exact: false };
}

/** Reads back from `end` in growing windows, until it has passed `keep` messages. */
export async function findKept(
  session: Session,
  { stream, subject, keep, end }: Questions["kept"]["given"],
): Promise<Int | null> {
  const state = await stateOf(session, stream);
  const first = BigInt(state.first_seq);
  if (subject === ">" && !state.num_deleted) return toInt(larger(first, BigInt(end) - BigInt(keep)));
  if ((await countMatching(session, stream, [subject])) <= keep) return state.first_seq;
  if (keep > MOST_READS) return null;
  for (let [high, left, width] = [BigInt(end), keep, BigInt(keep)]; high > first; width *= 2n) {
    const low = larger(first, high - width);
    const found = await sequencesIn(session, stream, [subject], low, high);
    if (!found) return null;
    if (found.length >= left) return toInt(found.at(-left) ?? low);
    [high, left] = [low, left - found.length];
  }
  return state.first_seq;
}

/** The server writes times without trailing zeros, and `Date` drops all below a millisecond. */
const nanoseconds = (time: string) =>
  BigInt(Date.parse(time.replace(/\.\d+/, ""))) * 1_000_000n + BigInt((/\.(\d+)/.exec(time)?.[1] ?? "").padEnd(9, "0"));

/** The first sequence that was stored at `time` or later; the next one to be given if none was. */
export async function findSince(session: Session, { stream, time }: Questions["since"]["given"]): Promise<Int> {
  const state = await stateOf(session, stream);
  let [low, high] = [larger(1n, BigInt(state.first_seq)), BigInt(state.last_seq) + 1n];
  let first = high;
  while (low < high) {
    const middle = (low + high) / 2n;
    const message = await getMessage(session, stream, { seq: middle, next_by_subj: ">" });
    if (message && nanoseconds(message.time) < nanoseconds(time)) low = BigInt(message.seq) + 1n;
    else [high, first] = [middle, message ? smaller(first, BigInt(message.seq)) : first];
  }
  return toInt(first);
}
