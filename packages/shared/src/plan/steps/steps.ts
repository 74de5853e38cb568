import type { Action } from "../../contract/index.ts";
import { movedFrom } from "../compare/pair.ts";
import type { Future } from "../future.ts";
import { type Findings, type Found, type Item, isConsumer } from "../item.ts";
import { type RecordIntent, userMetadataOf } from "../record.ts";
import { scheduleConsumers } from "./consumers.ts";
import type { Seen, Step } from "./step.ts";
import { scheduleStreams } from "./streams.ts";

export function seenOf({ info, config }: Pick<Found, "info" | "config">): Seen {
  return { created: info.created, config, metadata: userMetadataOf(info.config) };
}

/** One step for each changed item. `changes` gives the indexes of the item's entries in the plan. */
export function stepsOf(
  changed: Item[],
  changes: number[][],
  future: Future,
  findings: Findings,
  owner: string,
): Step[] {
  const now = changed.filter(({ deferred, writes, action }) => !deferred && (writes || action === "delete"));
  const scheduled = scheduleStreams(
    now.filter((item) => !isConsumer(item)),
    future,
    owner,
  );
  scheduleConsumers(now.filter(isConsumer), scheduled, future, owner);
  const indexes = new Map(changed.map((item, index) => [item, index]));

  return changed.map((item, index) => {
    const { writes = [], needs = [] } = scheduled.get(item) ?? {};
    const losses = findings.risks.get(item)?.filter(({ code }) => code === "data-loss") ?? [];
    return {
      address: item.address,
      action: item.action as Action,
      kind: item.definition.kind,
      changes: changes[index] ?? [],
      deferred: item.deferred,
      writes,
      needs: [...new Set(item.deferred && item.parent ? [item.parent] : needs)].flatMap(
        (needed) => indexes.get(needed) ?? [],
      ),
      record: recordOf(item),
      from: movedFrom(item),
      seen: item.found && seenOf(item.found),
      loses: losses.length > 0 ? losses.reduce((sum, { messages = 0 }) => sum + messages, 0) : undefined,
      sourcesOnly: item.guest === "sources" || undefined,
    };
  });
}

function recordOf({ desired, definition, protection, guest, record }: Item): RecordIntent | null {
  if (!desired) return null;
  if (guest && record) return { definition, protected: record.protected, overrules: record.overrules };
  return { definition, protected: protection.lasting, overrules: protection.overrules };
}
