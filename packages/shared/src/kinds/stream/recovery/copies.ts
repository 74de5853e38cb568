// A mirror or a source remembers how far it has got. If its origin comes back with less, it skips new messages.

import { type Config, serverDoes } from "../../../fields/index.ts";
import { own } from "../../../values/index.ts";
import { originsOf } from "../behaviour.ts";
import type { End, StreamState } from "../keeping/contents.ts";
import type { Sourced } from "../questions.ts";

/** A copy on a server, or in a snapshot. */
export interface CopyState {
  config: Config;
  state: StreamState;
  sourced?: Sourced;
  /** Of the server that it will be on. */
  version: string;
}

/** The first origin that the copy is ahead of, or may be. `endOf` gives undefined for one that does not matter. */
export function overtakenOrigin(copy: CopyState, endOf: (origin: Config) => End | undefined): string | undefined {
  const origin = originsOf(copy.config).find((each) => {
    const end = endOf(each);
    return end !== undefined && isAhead(copy, String(each.name), end);
  });
  return origin && String(origin.name);
}

function isAhead(
  { config, state, sourced, version }: CopyState,
  origin: string,
  { lastSeq, asOf, live }: End,
): boolean {
  if (config.mirror) return state.last_seq > lastSeq;
  // It then skips nothing, and may hold the only copy of its origin's last messages.
  if (serverDoes(version, "restartsSources") && sourced?.identified?.includes(origin)) return false;
  const reached = own(sourced?.reached, origin);
  if (reached !== undefined) return reached > lastSeq;
  const since = sourced ? sourced.since : state.last_ts;
  if (live || since === undefined || state.last_seq === 0) return false;
  return asOf === undefined || Date.parse(since) > Date.parse(asOf);
}
