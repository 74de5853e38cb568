import {
  type Backlog,
  backlogOf,
  type ConsumerInfo,
  coversAll,
  type LocalName,
  progressInDoubt,
  type Questions,
  type StreamInfo,
} from "@headgate/shared";
import { NatsFailure } from "./failure.ts";
import { countBetween, countSubjects, getMessage, readInfo } from "./read.ts";
import type { Session } from "./session.ts";

type Given = Questions["backlog"]["given"];

/** They are read one after the other, so a longer backlog gets a bound. */
const MOST_READS = 200;

/** A consumer with its backlog now; null if it is gone. */
export async function readBacklog(session: Session, name: LocalName) {
  const { stream } = name;
  const parent = await readInfo<StreamInfo>(session, { stream });
  const info = await readInfo<ConsumerInfo>(session, name);
  if (!parent || !info) return null;
  const progress = progressInDoubt(info, parent.state);
  const messages = progress ? (await countBacklog(session, { stream, ...progress })).messages : backlogOf(info);
  return { info, messages };
}

/** Takes the cheapest count that settles it: by sequence, by subject, and last by reading. */
export async function countBacklog(session: Session, given: Given): Promise<Backlog> {
  const { stream, filters, delivered, lastSeq, pending, unacknowledged } = given;
  const { state } = await session.request<StreamInfo>(`STREAM.INFO.${stream}`);
  const isAtStart = delivered < state.first_seq;
  const first = isAtStart ? BigInt(state.first_seq) : BigInt(delivered) + 1n;
  const backlog = (ahead: number, exact: boolean) => ({
    messages: Math.max(ahead, pending) + unacknowledged,
    exact: exact || ahead <= pending,
  });

  const stored = await countBetween(session, stream, state, first, BigInt(lastSeq) + 1n);
  if (stored.messages <= pending || coversAll(filters, [">"])) return backlog(stored.messages, stored.exact);

  const matching = await countMatching(session, stream, filters);
  // Those that it has yet to acknowledge are among them.
  const most = Math.min(stored.messages, Math.max(matching - unacknowledged, 0));
  if (most <= pending || (isAtStart && state.last_seq === lastSeq && matching < Number.POSITIVE_INFINITY))
    return backlog(most, true);

  const read = pending < MOST_READS ? await countByReading(session, given, first) : undefined;
  return backlog(read ?? most, read !== undefined);
}

/** Infinite if there are too many subjects to read. */
export async function countMatching(session: Session, stream: string, filters: string[]): Promise<number> {
  const answers = await Promise.all(filters.map((filter) => countSubjects(session, stream, filter)));
  if (answers.some(({ complete }) => !complete)) return Number.POSITIVE_INFINITY;
  return answers.flatMap(({ counts }) => counts).reduce((sum, [, count]) => sum + count, 0);
}

/** Undefined if there are too many, or the login may not read them. */
async function countByReading(session: Session, { stream, filters, lastSeq }: Given, first: bigint) {
  let count = 0;
  try {
    for (const filter of filters) {
      for (let seq = first; seq <= lastSeq; ) {
        const message = await getMessage(session, stream, { seq, next_by_subj: filter });
        if (!message || message.seq > lastSeq) break;
        if (++count > MOST_READS) return undefined;
        seq = BigInt(message.seq) + 1n;
      }
    }
    return count;
  } catch (error) {
    if (error instanceof NatsFailure && error.code === "permission") return undefined;
    throw error;
  }
}
