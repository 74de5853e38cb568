import { differingKeys, hasMetadata, type Item, userMetadataOf, type Write } from "../../../plan/index.ts";
import { equal } from "../../../values/index.ts";
import { PHASE } from "../../phases.ts";
import type { Carry } from "../../stream/keeping/notes.ts";
import { consumerBehaviour, stillFiltered } from "../behaviour.ts";
import { formerName } from "../carried.ts";

/** The writes of a consumer whose stream is filled from a snapshot, which may hold the consumer too. */
export function onCopy(item: Item, writes: Write[], carry: Carry): Write[] {
  return item.carried ? updateOnCopy(item, writes, carry) : [...deleteOnCopy(item, carry), ...writes];
}

/** A consumer that is not to be kept has come over all the same. */
function deleteOnCopy(item: Item, { consumers, snapshotId }: Carry): Write[] {
  const consumer = snapshotId ? item.definition.consumer : formerName(item);
  if (consumer === undefined || !consumers.has(consumer) || !item.parent) return [];
  const { place, stream } = item.parent.definition;
  return [{ place, stream, consumer, op: "delete", phase: PHASE.freeConsumers, onCopy: true }];
}

function updateOnCopy({ account, target, parent }: Item, writes: Write[], { consumers }: Carry): Write[] {
  const create = writes.find((write) => write.op === "create");
  if (create?.op !== "create" || !target || !account) return writes;
  const { place, stream, consumer, body, derived = [] } = create;
  const name = { place, stream, consumer, phase: PHASE.narrowConsumers, onCopy: true as const };
  const before = consumers.get(consumer ?? "") ?? {};
  const saved = parent?.restoring?.contents.consumers.find((each) => each.name === consumer);
  // NATS 2.9 has no labels to write, and refuses even an empty update of some consumers. Others may have expired.
  const hasLabels = !hasMetadata(account.server.version) || equal(saved && userMetadataOf(saved.config), body.metadata);
  const mayExpire = before.inactive_threshold && !before.opt_start_time;
  const isSame = differingKeys(consumerBehaviour, before, target.config).length === 0;
  if (hasLabels && isSame && !mayExpire) return [{ ...name, op: "read" }];
  const update: Write = {
    ...name,
    op: "update",
    body: stillFiltered(body, before, account.server.version),
    derived: [...derived, "pause_until"],
  };
  const until = (target.config.pause_until as string | undefined) ?? null;
  return equal(before.pause_until ?? null, until) ? [update] : [update, { ...name, op: "pause", until }];
}
