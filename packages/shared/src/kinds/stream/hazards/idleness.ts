import { objectsIn } from "../../../fields/index.ts";
import { formatDuration, type Int, listSome } from "../../../values/index.ts";
import { isConsumer, isUsersConsumer } from "../../consumer/behaviour.ts";
import type { ConsumerInfo } from "../../consumer/questions.ts";
import { listOf } from "../inventory.ts";
import { atMost, consumersOn, counted, type Edit, isLowered } from "./loss.ts";
import { Readers } from "./readers.ts";

const KEY = "inactive_threshold";

/** A change after which the server deletes consumers by itself, or sooner. */
export function assessIdleness(edit: Edit): void {
  if (isConsumer(edit.item)) ofConsumer(edit);
  else ofStream(edit);
}

function ofConsumer({ item, found, before, after, inventory, findings }: Edit): void {
  const when = isLowered(before, after, KEY)
    ? `once it has been idle for ${formatDuration(after[KEY] as Int)}`
    : after.mem_storage && !before.mem_storage && "at a restart, since it is kept in memory";
  if (!when) return;
  const { stream } = found;
  const lead = `The server deletes the consumer, with its position, ${when}.`;
  const readers = Readers.of(found, item, inventory);
  if (!readers) {
    findings.risk(item, { code: "data-loss", affects: ["position"], ...atMost(0), detail: lead });
    return;
  }
  const stranded = readers.stranded(found, item, inventory);
  const info = found.info as ConsumerInfo;
  // Made again, it starts afresh, and may need all that is stored.
  const needed = item.action === "replace" ? readers.messages : readers.backlog(info, found, item, inventory).messages;
  const givenUp = (stranded?.messages ?? 0) + readers.givenUpBehindOthers(info);
  const messages = Math.min(Math.max(readers.messages, needed), needed + givenUp);
  findings.risk(item, {
    code: "data-loss",
    affects: ["stored", "later", "position"],
    ...atMost(messages),
    stream,
    victim: found,
    detail: `${lead} ${droppedWith(stream, messages, readers.messages)}`,
  });
}

/** A consumer that has no threshold gets its stream's at the server's next restart. */
function ofStream({ item, found, before, after, inventory, findings }: Edit): void {
  const [[was = {}], [is = {}]] = [objectsIn(before.consumer_limits), objectsIn(after.consumer_limits)];
  const stream = inventory.streams(found.account).get(found.stream);
  if (!stream || !isLowered(was, is, KEY)) return;
  const consumers = listOf(inventory.everyConsumer(found, item))
    // One that the plan writes gets the threshold as a change of its own.
    .filter(
      ({ info, item: own, remover }) =>
        info && isUsersConsumer(info.config) && !info.config[KEY] && !own?.writes && !remover,
    )
    .map(({ name }) => name);
  if (consumers.length === 0) return;
  const isInterest = after.retention === "interest";
  const total = stream.info?.state.messages ?? 0;
  const lead = `From the server's next restart, it deletes ${listSome(consumers)}, position and all, after ${formatDuration(is[KEY] as Int)} without a client.`;
  findings.risk(item, {
    code: "data-loss",
    affects: isInterest ? ["stored", "later", "position"] : ["position"],
    ...atMost(isInterest ? total : 0),
    dependents: consumersOn(found, consumers),
    detail: isInterest ? `${lead} ${droppedWith(found.stream, total, total)}` : lead,
  });
}

function droppedWith(stream: string, messages: number, total: number): string {
  const today = counted(messages, atMost(messages).accuracy, total);
  return `The interest stream ${stream} then discards what no other consumer needs (today, ${today}), and later messages too.`;
}
