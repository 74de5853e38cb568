import { creates, deletes, differingKeys, type Item, type Scheduled, type Write } from "../../../plan/index.ts";
import { append, coversAll, SubjectIndex } from "../../../values/index.ts";
import { PHASE } from "../../phases.ts";
import type { Inventory } from "../../stream/inventory.ts";
import { bodyOf } from "../../stream/steps/body.ts";
import { consumerBehaviour, filtersOf, stillFiltered } from "../behaviour.ts";
import { goesBeforeStream } from "../checks.ts";

/** It will read subjects that it does not read today. */
export function readsMore(item: Item): boolean {
  const { found, target } = item;
  return (
    target !== undefined && (!found || creates(item) || !coversAll(filtersOf(found.config), filtersOf(target.config)))
  );
}

function letsGo(item: Item): boolean {
  const { found, target } = item;
  return (
    found !== undefined && (!target || deletes(item) || !coversAll(filtersOf(target.config), filtersOf(found.config)))
  );
}

/** The consumers' own writes, in an order that keeps an interest stream read and a work queue's filters apart. */
export function orderConsumers(consumers: Item[], inventory: Inventory, owner: string): Map<Item, Scheduled> {
  const scheduled = new Map<Item, Scheduled>();
  const newcomers = new Map<unknown, Item[]>();
  const streamOf = ({ found, account, definition }: Item) => {
    const where = found?.account ?? account;
    return where && inventory.streams(where).get(found?.stream ?? definition.stream);
  };
  for (const item of consumers) if (readsMore(item) && !letsGo(item)) append(newcomers, streamOf(item), item);
  const holders = new Map<unknown, SubjectIndex<Item>>();
  for (const item of consumers) {
    const stream = streamOf(item);
    if (!item.found || stream?.after?.retention !== "workqueue") continue;
    const index = holders.get(stream) ?? new SubjectIndex<Item>();
    holders.set(stream, index);
    for (const filter of filtersOf(item.found.config)) index.add(filter, item);
  }

  for (const item of consumers) {
    const { found, target, definition, parent } = item;
    const stream = streamOf(item);
    const interest = stream?.after?.retention === "interest";
    const name = { place: definition.place, stream: definition.stream, consumer: definition.consumer };
    const writes: Write[] = [];
    const needs: Item[] = [];

    const goesFirst = goesBeforeStream(item);
    if (parent?.writes && !(goesFirst && !creates(item))) needs.push(parent);
    if (stream?.remover && stream.remover !== parent) needs.push(stream.remover);

    // On an interest stream, whatever takes its messages over has to exist before it lets go of them.
    const yieldsToKeepers =
      found && interest && letsGo(item) && !goesFirst && !(stream && inventory.isFull(found.account, stream));
    if (yieldsToKeepers) needs.push(...(newcomers.get(stream) ?? []));

    if (found && deletes(item) && !stream?.remover) {
      const phase = goesFirst ? PHASE.fitConsumers : yieldsToKeepers ? PHASE.retireConsumers : PHASE.freeConsumers;
      writes.push({ place: found.place, stream: found.stream, consumer: found.consumer, op: "delete", phase });
    }
    if (target) {
      const body = bodyOf(item, target.config, owner);
      const { derived } = target;
      const givers = filtersOf(target.config)
        .flatMap((filter) => [...(holders.get(stream)?.overlapping(filter) ?? [])].map((held) => held.owner))
        .filter((other) => other !== item);
      needs.push(...givers);
      if (creates(item)) {
        writes.push({
          ...name,
          op: "create",
          phase: yieldsToKeepers ? PHASE.finishConsumers : PHASE.writeConsumers,
          body,
          derived,
        });
      } else if (found) {
        const keys = differingKeys(consumerBehaviour, found.config, target.config);
        const phase = goesFirst ? PHASE.fitConsumers : yieldsToKeepers ? PHASE.retireConsumers : PHASE.narrowConsumers;
        // Ahead of its stream, it cannot inherit the new limits, so it is told them.
        const told = goesFirst ? Object.fromEntries(derived.map((key) => [key, target.config[key] ?? null])) : {};
        // An update ignores pause_until, which has a request of its own.
        writes.push({
          ...name,
          op: "update",
          phase,
          body: { ...stillFiltered(body, found.config, found.account.server.version), ...told },
          derived: [...derived, "pause_until"],
        });
        if (keys.includes("pause_until")) {
          writes.push({
            ...name,
            op: "pause",
            phase: PHASE.finishConsumers,
            until: (target.config.pause_until as string | undefined) ?? null,
          });
        }
      }
    }
    scheduled.set(item, { writes, needs, neededBy: goesFirst && parent ? [parent] : undefined });
  }
  return scheduled;
}
