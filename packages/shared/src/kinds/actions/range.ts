import { type Int, toInt } from "../../values/index.ts";
import type { StreamState } from "../stream/keeping/contents.ts";

export const following = (seq: Int) => toInt(BigInt(seq) + 1n);

export const later = (a: Int, b: Int) => (a < b ? b : a);

/** An empty stream that never had a message says that it starts at 0. */
export const startOf = ({ messages, first_seq, last_seq }: StreamState) =>
  messages > 0 ? first_seq : following(last_seq);

function describeRange(stream: string, state: StreamState): string {
  if (state.messages === 0) return `${stream} is empty, and its next message gets the sequence ${startOf(state)}.`;
  const { first_seq, last_seq, first_ts, last_ts } = state;
  return `${stream} holds the sequences ${first_seq} to ${last_seq}, from ${first_ts} to ${last_ts}.`;
}

/** Why a sequence is refused. With `orNext`, the one that the next message will get is inside. */
export function sequenceFault(stream: string, state: StreamState, seq: Int, orNext = false): string | undefined {
  const isInside = seq >= startOf(state) && seq <= (orNext ? following(state.last_seq) : state.last_seq);
  return isInside ? undefined : `The sequence ${seq} is outside the stream. ${describeRange(stream, state)}`;
}

export function timeFault(stream: string, state: StreamState, time: string): string | undefined {
  const at = Date.parse(time);
  const isInside = state.messages > 0 && at >= Date.parse(state.first_ts) && at <= Date.parse(state.last_ts);
  return isInside ? undefined : `The time ${time} is outside the stream. ${describeRange(stream, state)}`;
}
