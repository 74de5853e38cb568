import { type Analysis, countedLoss, type Item, type Scheduled } from "../../../plan/index.ts";
import { Inventory } from "../../stream/inventory.ts";
import { Keeping } from "../../stream/keeping/notes.ts";
import { afterSnapshots, victimsOf } from "../../stream/steps/snapshots.ts";
import { isConsumer } from "../behaviour.ts";
import { withHandover } from "./handover.ts";
import { onCopy } from "./on-copy.ts";
import { orderConsumers } from "./order.ts";
import { ConsumerNotes } from "./writes.ts";

export function scheduleConsumers(due: Item[], analysis: Analysis): Map<Item, Scheduled> {
  const { findings, input } = analysis;
  const inventory = Inventory.of(analysis);
  const consumers = due.filter(isConsumer);
  const written = consumers.filter(({ writes, action }) => writes || action === "delete");
  const ordered = orderConsumers(written, inventory, input.owner);
  const { handovers, narrowings } = findings.notes(ConsumerNotes);
  return new Map(
    consumers.map((item) => {
      const { writes = [], needs = [], neededBy } = ordered.get(item) ?? {};
      const carry = item.parent && findings.notes(Keeping).carries.get(item.parent);
      const saved = afterSnapshots(item, carry ? onCopy(item, writes, carry) : writes, findings);
      const dropsBacklog = handovers.get(item)?.dropsBacklog || undefined;
      const step: Scheduled = {
        writes: withHandover(saved, item, inventory, findings),
        needs,
        neededBy,
        victims: victimsOf(item, findings),
        dropsBacklog,
        drains: countedLoss(item, findings) === 0 ? dropsBacklog : undefined,
        narrowing: narrowings.get(item),
      };
      if (item.carried) step.action = item.carried === "restore" ? "restore" : "update";
      return [item, step];
    }),
  );
}
