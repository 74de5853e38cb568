import type { Action, Tenant } from "../../contract/index.ts";
import { backingAddressOf } from "../../resolve/index.ts";
import { own } from "../../values/index.ts";
import { movedFrom } from "../compare/pair.ts";
import type { Future } from "../future.ts";
import { type Findings, type Found, type Item, isConsumer, type PlanInput } from "../item.ts";
import type { ConsumerInfo } from "../live.ts";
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
  { owner, resolved }: PlanInput,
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
      drained: isDrained(item, future) || undefined,
      narrowing: losses.find(({ victim }) => victim?.narrowing)?.victim?.narrowing,
      overrides: spentOverrides(item, findings.freedBy.get(item) ?? [], resolved.documents.tenant),
      partial:
        item.action === "update" && (item.paths || item.guest === "sources")
          ? item.fields.map(({ path }) => path)
          : undefined,
    };
  });
}

function recordOf({ desired, definition, protection, guest, record }: Item): RecordIntent | null {
  if (!desired) return null;
  if (guest && record) return { definition, protected: record.protected, overrules: record.overrules };
  return { definition, protected: protection.lasting, overrules: protection.overrules };
}

function isDrained({ found, action }: Item, future: Future): boolean {
  if (found?.consumer === undefined || (action !== "delete" && action !== "replace")) return false;
  const { num_pending: pending, num_ack_pending: unacknowledged } = found.info as ConsumerInfo;
  return (
    pending + unacknowledged === 0 && future.streams(found.account).get(found.stream)?.after?.retention === "interest"
  );
}

/** An override goes with its resource, so that a later namesake starts protected, and `once` goes with any change. */
function spentOverrides(item: Item, freedBy: string[], { overrides }: Tenant): Step["overrides"] {
  const { address, desired, record } = item;
  const protect = (at: string | undefined) => (at === undefined ? undefined : own(overrides, at)?.protect);
  const from = movedFrom(item) ?? address;
  const spent: NonNullable<Step["overrides"]> = freedBy.map((freed) => ({ address: freed }));
  for (const [before, after] of [
    [from, address],
    [backingAddressOf(from), backingAddressOf(address)],
  ]) {
    if (before === undefined || after === undefined) continue;
    if (protect(after) !== undefined && (!desired || (protect(after) === "once" && !item.guest)))
      spent.push({ address: after });
    if (before === after || protect(before) === undefined) continue;
    spent.push({ address: before, to: protect(before) === "once" || protect(after) !== undefined ? undefined : after });
  }
  const staying = new Set(desired?.definition.joined?.map((source) => source.address));
  for (const source of record?.definition.joined ?? []) {
    if (!staying.has(source.address) && protect(source.address) !== undefined) spent.push({ address: source.address });
  }
  return spent.length > 0 ? spent : undefined;
}
