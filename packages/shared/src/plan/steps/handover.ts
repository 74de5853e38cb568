// An interest stream acknowledges and drops what no consumer matches, so it must never be open without its consumers.
import type { Config } from "../../fields/index.ts";
import { pickKeys } from "../../values/index.ts";
import type { Future } from "../future.ts";
import type { Findings, Found, Item } from "../item.ts";
import { intakeOf } from "../keeping/intake.ts";
import { standInFor } from "../kinds/index.ts";
import { PHASE, type Step, type Write } from "./step.ts";

/** Puts a stand-in, or a stop of the stream's intake, around the writes of a consumer. */
export function withHandover(step: Step, item: Item, future: Future, findings: Findings): Step {
  const { found, definition } = item;
  if (definition.consumer === undefined || step.deferred) return step;
  const { standIn, closes } = findings.handovers.get(item) ?? {};
  let { writes } = step;
  if (found && standIn) {
    const consumer = standInFor(definition.consumer);
    const name = { place: found.place, stream: found.stream, consumer, phase: 0, aside: true as const };
    const create: Write[] = item.standIn
      ? []
      : [{ ...name, op: "create", body: standInConfig(consumer, found.config) }];
    const swap = [...create, ...writes.filter(({ op }) => op !== "snapshot"), { ...name, op: "delete" as const }];
    writes = [
      ...writes.filter(({ op }) => op === "snapshot"),
      ...swap.map((write) => ({ ...write, phase: PHASE.swapConsumers })),
    ];
  } else if (item.standIn && !future.streams(item.standIn.account).get(item.standIn.stream)?.remover) {
    const { place, stream, consumer } = item.standIn;
    writes = [...writes, { place, stream, consumer, op: "delete", phase: PHASE.swapConsumers, aside: true }];
  }
  // Whatever arrived between the snapshot and the consumer's going would be in neither.
  const letsGoAtOnce = (findings.handovers.has(item) && !standIn) || step.narrowing !== undefined;
  const saves = letsGoAtOnce && writes.some(({ op }) => op === "snapshot");
  if (found && (closes || saves)) writes = whileClosed(writes, found, future);
  return writes === step.writes ? step : { ...step, writes };
}

function standInConfig(name: string, replaced: Config): Config {
  return {
    ...pickKeys(replaced, (key) => key === "filter_subject" || key === "filter_subjects"),
    name,
    durable_name: name,
    ack_policy: "explicit",
    description: "Headgate holds messages with this while it makes a consumer again. The next apply removes it.",
  };
}

function whileClosed(writes: Write[], { account, place, stream }: Found, future: Future): Write[] {
  const phase = writes[0]?.phase ?? PHASE.records;
  // Ahead of its stream's own update, it leaves the stream as that expects to find it.
  const isAhead = phase === PHASE.fitConsumers;
  const member = future.streams(account).get(stream);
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
