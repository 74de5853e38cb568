import type { Action, Tenant } from "../../contract/index.ts";
import { backingAddressOf } from "../../kinds/index.ts";
import { equal, own } from "../../values/index.ts";
import { type Findings, hasParent, type Item, updates } from "../item.ts";
import { type Analysis, type Kinds, ofEveryKind, type Scheduled } from "../kind.ts";
import { movedFrom } from "../pair/pair.ts";
import type { RecordIntent } from "../record.ts";
import { seenOf } from "./seen.ts";
import type { Step } from "./step.ts";

function seenBy(item: Item, kinds: Kinds): Pick<Step, "seen" | "version"> {
  const { found, definition } = item;
  const config = found && (kinds[definition.kind].watched?.(item, found.config) ?? found.config);
  return { seen: found && config && seenOf({ info: found.info, config }), version: found?.account.server.version };
}

/** The plan's count of the messages that go from the item's own stream. Undefined if it risks no loss at all. */
export function countedLoss(item: Item, findings: Findings): number | undefined {
  const losses = findings.lossesOf(item);
  const own = losses.filter(({ victim }) => !victim || hasParent(item));
  return losses.length > 0 ? own.reduce((sum, { messages = 0 }) => sum + messages, 0) : undefined;
}

/** One step for each changed item. `changes` gives the indexes of the item's entries in the plan. */
export function stepsOf(analysis: Analysis, changes: number[][]): Step[] {
  const { changed, findings, input, kinds } = analysis;
  const due = changed.filter(({ deferred }) => !deferred);
  const scheduled = new Map(
    ofEveryKind(kinds, ({ schedule }) => schedule).flatMap((schedule) => [...schedule(due, analysis)]),
  );
  for (const [item, { neededBy }] of scheduled)
    for (const other of neededBy ?? []) scheduled.get(other)?.needs.push(item);
  const indexes = new Map(changed.map((item, index) => [item, index]));
  return changed.map((item, index) => {
    const waiting: Scheduled = { writes: [], needs: item.deferred && item.parent ? [item.parent] : [] };
    const { needs, neededBy: _, ...decided } = scheduled.get(item) ?? waiting;
    return {
      address: item.address,
      action: item.action as Action,
      kind: item.definition.kind,
      changes: changes[index] ?? [],
      deferred: item.deferred,
      needs: [...new Set(needs)].flatMap((needed) => indexes.get(needed) ?? []),
      record: recordOf(item),
      from: movedFrom(item),
      loses: countedLoss(item, findings),
      overrides: spentOverrides(item, findings.freedBy.get(item) ?? [], input.resolved.documents.tenant),
      resets: resetsOf(item),
      partial:
        item.action === "update" && (item.paths || item.pulledIn === "joined")
          ? item.fields.map(({ path }) => path)
          : undefined,
      ...seenBy(item, kinds),
      ...decided,
    };
  });
}

/**
 * A definition can change without any effect, as when it comes to name a value that the server has already. The plan
 * shows nothing, but the record must learn it: later plans tell drift, defaults and protection from what it holds.
 */
export function refreshSteps({ items, kinds }: Analysis): Step[] {
  return items.flatMap((item): Step[] => {
    const { action, address, definition, found, pulledIn, paths, record } = item;
    if (action !== "none" || pulledIn || paths || !found || !record) return [];
    // A create that got no answer may have worked after all.
    if (record.created !== null && equal(definition, record.definition)) return [];
    const intent = { definition, protected: record.protected, overrules: record.overrules };
    const { kind } = definition;
    return [
      { address, action: "update", kind, changes: [], writes: [], needs: [], record: intent, ...seenBy(item, kinds) },
    ];
  });
}

function resetsOf(item: Item): string[] | undefined {
  const keys = updates(item) && item.target?.derived.filter((key) => item.fields.some(({ path }) => path === key));
  return keys && keys.length > 0 ? keys : undefined;
}

function recordOf({ desired, definition, protection, pulledIn, record }: Item): RecordIntent | null {
  if (!desired) return null;
  if (pulledIn && record) return { definition, protected: record.protected, overrules: record.overrules };
  return { definition, protected: protection.lasting, overrules: protection.overrules };
}

/** An override goes with its resource, so that a later namesake starts protected, and `once` goes with any change. */
function spentOverrides(item: Item, freedBy: string[], { overrides }: Tenant): Step["overrides"] {
  const { address, desired, record } = item;
  const protect = (at: string | undefined) => (at === undefined ? undefined : own(overrides, at)?.protect);
  const from = movedFrom(item) ?? address;
  const spent: NonNullable<Step["overrides"]> = freedBy.map((freed) => ({ address: freed, staysAt: freed }));
  for (const [before, after] of [
    [from, address],
    [backingAddressOf(from), backingAddressOf(address)],
  ]) {
    if (before === undefined || after === undefined) continue;
    if (protect(after) !== undefined && (!desired || (protect(after) === "once" && !item.pulledIn)))
      spent.push({ address: after, staysAt: desired && after });
    if (before === after || protect(before) === undefined) continue;
    const next = protect(after) === undefined ? after : undefined;
    spent.push(protect(before) === "once" ? { address: before, staysAt: next } : { address: before, to: next });
  }
  const staying = new Set(desired?.definition.joined?.map((joiner) => joiner.address));
  for (const joiner of record?.definition.joined ?? []) {
    if (!staying.has(joiner.address) && protect(joiner.address) !== undefined) spent.push({ address: joiner.address });
  }
  return spent.length > 0 ? spent : undefined;
}
