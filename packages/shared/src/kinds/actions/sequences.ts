// An action names sequences. A restore takes a stream back, and then gives the same ones to other messages; before
// NATS 2.15 it does that without changing the stream's creation time.

import type { Asking, Step } from "../../plan/index.ts";
import { type Acting, Refused, type Target } from "./acting.ts";

/** The stream's last sequence, and a time by which all up to that were stored. */
export function extentOf({ stream, streams, name }: Target): NonNullable<Step["extent"]> {
  const { last_seq: seq, last_ts: last } = stream.state;
  const seenAt = stream.ts ?? streams.get(name.stream)?.ts ?? last;
  return { seq, time: Date.parse(seenAt) > Date.parse(last) ? seenAt : last };
}

export function* refuseReusedSequences(acting: Acting, target: Target, { extent }: Step): Asking<void> {
  if (!extent) return;
  const { place, stream } = target.name;
  const seq = yield* acting.ask({ ask: "since", place, stream, time: extent.time });
  const newer = seq <= extent.seq ? yield* acting.ask({ ask: "message", place, stream, seq }) : null;
  if (target.stream.state.last_seq < extent.seq || (newer && newer.time !== extent.time))
    throw new Refused(
      "conflict",
      `${stream} has been restored since it was planned, so its sequences may be other messages.`,
    );
}
