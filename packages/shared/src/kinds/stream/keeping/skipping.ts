// A restored mirror or source goes on from where its snapshot stood, whatever has become of its origin since.

import type { Config } from "../../../fields/index.ts";
import type { Account, Item } from "../../../plan/index.ts";
import { localOriginsOf, originFilters } from "../behaviour.ts";
import { overtakenOrigin } from "../recovery/copies.ts";
import { type SnapshotContents, sortableTime } from "./contents.ts";
import type { Assessing } from "./notes.ts";

/** For a restore of one stream. A recovery chooses its snapshots so that this cannot happen. */
export function assessSkipping(item: Item, contents: SnapshotContents, assessing: Assessing): void {
  const { account, target } = item;
  if (!account || !target) return;
  const endOf = ({ name, external }: Config) => {
    // Making an absent origin has a hazard of its own.
    const origin = external ? undefined : account.streams.get(String(name));
    return origin && { lastSeq: origin.state.last_seq, live: true as const };
  };
  const copy = { ...contents, config: target.config, version: account.server.version };
  const origin = overtakenOrigin(copy, endOf) ?? renumberedOrigin(item, account, copy, assessing);
  if (origin === undefined) return;
  assessing.findings.risk(item, {
    code: "data-loss",
    affects: ["later"],
    messages: 0,
    accuracy: "exact",
    detail: `${origin} has gone back since this snapshot, so ${item.address} would skip its new messages, up to the sequence that the snapshot had reached. To avoid that, recreate ${item.address} empty, and read the snapshot in a copy.`,
  });
}

/** A mirror keeps its origin's times, so these tell whether its last sequence is another message there by now. */
function renumberedOrigin(item: Item, account: Account, { config, state }: SnapshotContents, { inventory }: Assessing) {
  const [origin] = config.mirror && state.messages > 0 ? localOriginsOf(config) : [];
  const stream = String(origin?.name);
  if (!origin || !account.streams.has(stream) || originFilters(origin).join() !== ">") return undefined;
  const time = inventory.ask({ ask: "time", place: account.place, stream, seq: state.last_seq }, item);
  return time && sortableTime(time) !== sortableTime(state.last_ts) ? stream : undefined;
}
