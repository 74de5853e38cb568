// The server counts a stream as it is now. An action finds it as the plan's earlier ones leave it.

import type { Asking } from "../../plan/index.ts";
import { coversAll, type Int, overlapsAny } from "../../values/index.ts";
import type { Acting, Count, Removals, Target } from "./acting.ts";

export function isRemoved({ purges, deletions }: Removals, subject: string, seq: Int): boolean {
  return (
    deletions.some((each) => each.seq === seq) ||
    purges.some((each) => seq < each.before && coversAll([each.subject], [subject]))
  );
}

/** The messages on `subject` below `before` that no earlier action takes. */
export function* countLeft(acting: Acting, target: Target, subject: string, before: Int): Asking<Count> {
  const { purges, deletions } = acting.removalsFrom(target);
  const earlier = purges.filter((each) => overlapsAny([each.subject], [subject]));
  const ends = [...new Set([...earlier.map((each) => each.before).filter((end) => end < before), before])];
  const total = { messages: 0, exact: true };
  let from: Int = 0;
  // Between two of these ends, the same subjects go throughout.
  for (const end of ends.sort((a, b) => (a < b ? -1 : 1))) {
    const taken = [...new Set(earlier.filter((each) => each.before >= end).map((each) => each.subject))];
    const { messages, exact } = yield* countBeside(acting, target, subject, taken, [from, end]);
    total.messages += messages;
    total.exact &&= exact;
    from = end;
  }
  const deleted = deletions.filter(
    (each) =>
      each.seq < before &&
      coversAll([subject], [each.subject]) &&
      !isRemoved({ purges, deletions: [] }, each.subject, each.seq),
  );
  return { ...total, messages: Math.max(0, total.messages - deleted.length) };
}

function* countBeside(
  acting: Acting,
  target: Target,
  subject: string,
  taken: string[],
  range: [Int, Int],
): Asking<Count> {
  if (taken.length === 0) return yield* acting.count(target, [subject], ...range);
  if (coversAll(taken, [subject])) return { messages: 0, exact: true };
  const wider = taken.filter((each) => !coversAll([subject], [each]));
  const all = yield* acting.count(target, [subject, ...wider], ...range);
  const gone = yield* acting.count(target, taken, ...range);
  if (gone.exact) return { messages: Math.max(0, all.messages - gone.messages), exact: all.exact };
  // A bound cannot be subtracted.
  return { ...(yield* acting.count(target, [subject], ...range)), exact: false };
}
