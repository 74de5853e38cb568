import { replicasOf } from "../behaviour.ts";
import { atMost, counted, type Edit } from "./loss.ts";
import { Readers } from "./readers.ts";

/** Every few minutes, an interest stream with replicas drops what no consumer will deliver again. One without keeps it. */
export function assessReplicas({ item, found, before, after, inventory, findings }: Edit): void {
  if (after.retention !== "interest" || replicasOf(before) > 1 || replicasOf(after) === 1) return;
  const readers = found.account.server.clustered && Readers.of(found, item, inventory);
  if (!readers) return;
  const stranded = readers.stranded(found, item, inventory);
  const loss = atMost(stranded?.messages ?? 0);
  if (loss.messages === 0 && ![...readers.consumers.values()].some((each) => each.after?.max_deliver)) return;
  findings.risk(item, {
    code: "data-loss",
    affects: ["stored", "later"],
    ...loss,
    detail: `With replicas, an interest stream drops what no consumer will deliver again, such as messages past max_deliver: today, ${counted(loss.messages, loss.accuracy, readers.messages)}.`,
  });
}
