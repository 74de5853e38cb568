import type { Action, Tenant } from "../../contract/index.ts";
import { backingAddressOf } from "../../resolve/index.ts";
import { equal, own } from "../../values/index.ts";
import { movedFrom } from "../compare/pair.ts";
import { append, type Future } from "../future.ts";
import { deletes, type Findings, type Found, type Item, isConsumer, type PlanInput, type Risk } from "../item.ts";
import type { Keeping } from "../keeping/assessment.ts";
import { isSameCreation, type StreamInfo } from "../live.ts";
import { type RecordIntent, userMetadataOf } from "../record.ts";
import { readsMore, scheduleConsumers } from "./consumers.ts";
import type { Seen, Step } from "./step.ts";
import { scheduleStreams } from "./streams.ts";

export function seenOf({ info, config }: Pick<Found, "info" | "config">): Seen {
  return { created: info.created, config, metadata: userMetadataOf(info.config) };
}

/** Whether an object is still as a step saw it. */
export function isAsSeen({ seen }: Step, now: Seen | undefined, version = ""): boolean {
  if (!seen || !now) return seen === now;
  return isSameCreation(seen.created, now.created, version) && equal({ ...seen, created: "" }, { ...now, created: "" });
}

/** One step for each changed item. `changes` gives the indexes of the item's entries in the plan. */
export function stepsOf(
  changed: Item[],
  changes: number[][],
  future: Future,
  findings: Findings,
  { owner, resolved }: PlanInput,
  { carries }: Keeping,
): Step[] {
  const now = changed.filter(({ deferred, writes, action }) => !deferred && (writes || action === "delete"));
  const awaited = new Map<Item | undefined, Item[]>();
  for (const item of now) {
    const { parent } = item;
    // A stream that is filled from a snapshot has its consumers from the start.
    if (parent?.target?.config.retention === "interest" && !carries.has(parent) && readsMore(item))
      append(awaited, parent, item);
  }
  const scheduled = scheduleStreams(
    now.filter((item) => !isConsumer(item)),
    awaited,
    future,
    owner,
  );
  scheduleConsumers(now.filter(isConsumer), scheduled, future, owner);
  const indexes = new Map(changed.map((item, index) => [item, index]));

  return changed.map((item, index) => {
    const { writes = [], needs = [] } = scheduled.get(item) ?? {};
    const losses = findings.risks.get(item)?.filter(({ code }) => code === "data-loss") ?? [];
    const own = losses.filter(({ victim }) => !victim || isConsumer(item));
    const loses = losses.length > 0 ? own.reduce((sum, { messages = 0 }) => sum + messages, 0) : undefined;
    const dropsBacklog = findings.handovers.get(item)?.dropsBacklog;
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
      version: item.found?.account.server.version,
      loses,
      victims: victimsOf(item, losses),
      dropsBacklog: dropsBacklog || undefined,
      drains: (loses === 0 && (dropsBacklog || isEmptiedQueue(item))) || undefined,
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

function isEmptiedQueue(item: Item): boolean {
  const { found } = item;
  if (!found || isConsumer(item) || !deletes(item) || found.config.retention === undefined) return false;
  const { state } = found.info as StreamInfo;
  return state.messages === 0 && state.last_seq > 0;
}

function victimsOf(item: Item, losses: Risk[]): Step["victims"] {
  const { found } = item;
  const victims = losses.flatMap(({ messages, victim }) => {
    const where = victim ? { place: victim.account.place, stream: victim.stream } : found;
    // What a copy drains from a work queue moves, and goes on moving after the run.
    const moves =
      victim && !isConsumer(item) && victim.account.streams.get(victim.stream)?.config.retention === "workqueue";
    return messages && where && !moves ? [[where.stream, { place: where.place, stream: where.stream }] as const] : [];
  });
  return victims.length > 0 ? [...new Map(victims).values()] : undefined;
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
