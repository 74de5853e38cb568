import { FILTERS, standInFor } from "../behaviour.ts";
// An interest stream acknowledges and drops what no consumer matches, so it must never be open without its consumers.

import type { Config } from "../../../fields/index.ts";
import type { Findings, Found, Item, Write } from "../../../plan/index.ts";
import { ownNameOf } from "../../../resolve/index.ts";
import { pickKeys } from "../../../values/index.ts";
import { PHASE } from "../../phases.ts";
import { intakeOf } from "../../stream/intake.ts";
import type { Inventory } from "../../stream/inventory.ts";
import { ConsumerNotes } from "./writes.ts";

/** Puts a stand-in, or a stop of the stream's intake, around the writes of a consumer. */
export function withHandover(own: Write[], item: Item, inventory: Inventory, findings: Findings): Write[] {
  const { found, definition } = item;
  const { handovers, narrowings } = findings.notes(ConsumerNotes);
  const { standIn, closes } = handovers.get(item) ?? {};
  let writes = own;
  if (found && standIn) {
    const consumer = standInFor(ownNameOf(definition));
    const name = { place: found.place, stream: found.stream, consumer, phase: 0, aside: true as const };
    const create: Write[] = item.standIn
      ? []
      : [{ ...name, op: "create", body: standInConfig(consumer, found.config) }];
    const swap = [...create, ...writes.filter(({ op }) => op !== "snapshot"), { ...name, op: "delete" as const }];
    writes = [
      ...writes.filter(({ op }) => op === "snapshot"),
      ...swap.map((write) => ({ ...write, phase: PHASE.swapConsumers })),
    ];
  } else if (item.standIn && !inventory.streams(item.standIn.account).get(item.standIn.stream)?.remover) {
    const { place, stream, consumer } = item.standIn;
    writes = [...writes, { place, stream, consumer, op: "delete", phase: PHASE.swapConsumers, aside: true }];
  }
  // Whatever arrived between the snapshot and the consumer's going would be in neither.
  const letsGoAtOnce = (handovers.has(item) && !standIn) || narrowings.has(item);
  const saves = letsGoAtOnce && writes.some(({ op }) => op === "snapshot");
  return found && (closes || saves) ? whileClosed(writes, found, inventory) : writes;
}

export function standInConfig(name: string, replaced: Config): Config {
  return {
    ...pickKeys(replaced, (key) => FILTERS.includes(key)),
    name,
    durable_name: name,
    ack_policy: "explicit",
    description: "Headgate holds messages with this while it makes a consumer again. The next apply removes it.",
  };
}

function whileClosed(writes: Write[], { account, place, stream }: Found, inventory: Inventory): Write[] {
  const phase = writes[0]?.phase ?? PHASE.records;
  // Ahead of its stream's own update, it leaves the stream as that expects to find it.
  const isAhead = phase === PHASE.fitConsumers;
  const member = inventory.streams(account).get(stream);
  const { version } = account.server;
  const intake = intakeOf((isAhead ? member?.before : member?.after) ?? {}, version);
  if (!intake) return writes;
  const name = { place, stream, intake, version, aside: true as const };
  const reopen = isAhead ? phase + 0.1 : PHASE.reopenStreams;
  return [
    { ...name, op: "close" as const, phase: phase - 0.1 },
    ...writes.map((write) => (write.op === "snapshot" ? { ...write, intake } : write)),
    { ...name, op: "open" as const, phase: reopen },
  ].sort((a, b) => a.phase - b.phase);
}
