import type { Place } from "../../contract/index.ts";
import type { Config } from "../../fields/index.ts";
import { equal } from "../../values/index.ts";
import { hasMetadata } from "../compare/fields.ts";
import { deletes, type Item, isConsumer } from "../item.ts";
import { consumerBehaviour, differingKeys, stillFiltered } from "../kinds/index.ts";
import type { StreamInfo } from "../live.ts";
import { userMetadataOf } from "../record.ts";
import { PHASE, type Step, type Write } from "../steps/step.ts";
import type { Carry, Keeping, WantedSnapshot } from "./assessment.ts";
import { formerName } from "./consumers.ts";
import type { KeepingInput } from "./contents.ts";
import { isParked, withIntake, withoutIntake } from "./intake.ts";

/** Adds the snapshots and restores to an item's step. */
export function withKeeping(step: Step, item: Item, keeping: Keeping, input: KeepingInput): Step {
  const carry = keeping.carries.get(isConsumer(item) ? (item.parent ?? item) : item);
  const snapshots = keeping.snapshots.get(item) ?? [];
  if (step.deferred) return step;
  if (!carry && snapshots.length === 0) return withDrainedStreamClosed(step, item);
  const restores = carry?.snapshotId !== undefined;
  let { writes, action } = step;
  if (carry && isConsumer(item)) {
    const carried = keeping.carried.has(item);
    writes = carried ? updateOnCopy(item, writes, carry) : [...deleteOnCopy(item, carry), ...writes];
    if (carried) action = restores ? "restore" : "update";
  } else if (carry) {
    writes = fillFromSnapshot(step, item, carry, input);
    if (restores) action = "restore";
  }
  const phase = writes[0]?.phase ?? PHASE.records;
  // Its own stream's comes last, so that its intake stops for no longer than it must.
  const first = [...snapshots].sort((a, b) => Number(a.doomed) - Number(b.doomed));
  writes = [...first.flatMap((wanted) => snapshotWrites(item, wanted, phase)), ...writes];
  const counted = isConsumer(item) ? undefined : carry;
  return { ...step, action, writes, countedTo: counted?.countedTo, savedTo: counted?.savedTo };
}

/** An empty stream that has had messages, such as a busy work queue, could take one between its count and its delete. */
function withDrainedStreamClosed(step: Step, item: Item): Step {
  const { found } = item;
  const [first] = step.writes;
  if (!found || !first || isConsumer(item) || !deletes(item)) return step;
  const info = found.info as StreamInfo;
  if (info.state.messages > 0 || !info.state.last_seq) return step;
  return {
    ...step,
    writes: [...closing(found.place, info, found.account.server.version, first.phase), ...step.writes],
  };
}

function closing(place: Place, { config }: StreamInfo, version: string, phase: number): Write[] {
  const body = withoutIntake(config, version);
  return body
    ? [{ place, stream: String(config.name), phase, op: "update", body, undo: config, stopsIntake: true }]
    : [];
}

function snapshotWrites(
  item: Item,
  { place, info, version, cause, doomed, whole }: WantedSnapshot,
  phase: number,
): Write[] {
  const name = { place, stream: String(info.config.name), phase };
  // An earlier run may have failed to give it its subjects back.
  const subjects = isParked(info.config) && item.record?.readBack.subjects;
  const snapshot: Write = {
    ...name,
    op: "snapshot",
    cause,
    version,
    bytes: info.state.bytes,
    whole: whole || undefined,
    doomed: doomed
      ? { config: withIntake(info.config, subjects ? { subjects } : {}), still: !info.config.mirror }
      : undefined,
  };
  return doomed ? [...closing(place, info, version, phase), snapshot] : [snapshot];
}

/** In place of a create: a restore, and the update that opens the copy to publishers. */
function fillFromSnapshot(step: Step, { account }: Item, carry: Carry, { keeping }: KeepingInput): Write[] {
  const deletion = step.writes.filter(({ op }) => op === "delete");
  const create = step.writes.find((write) => write.op === "create");
  if (create?.op !== "create" || !account) return step.writes;
  const { place, stream, phase } = create;
  const saved = carry.snapshotId ? userMetadataOf(keeping?.restore?.contents.config ?? {}) : {};
  for (const key in carry.snapshotId ? keeping?.restore?.contents.definition?.labels : {}) delete saved[key];
  const body = create.body.metadata
    ? { ...create.body, metadata: { ...saved, ...(create.body.metadata as Config) } }
    : create.body;
  const { version } = account.server;
  const { snapshotId, bytes } = carry;
  const restore: Write = { place, stream, phase, op: "restore", body, version, snapshotId, bytes };
  const opening: Write[] = [{ ...create, op: "update", body }, ...step.writes.slice(step.writes.indexOf(create) + 1)];
  if (step.needs.length > 0 || deletion.length === 0) return [...deletion, restore, ...opening];
  // With nothing to wait for, it is all one phase, so that no other step lengthens the interruption.
  const writes = carry.copyFirst ? [restore, ...deletion, ...opening] : [...deletion, restore, ...opening];
  return writes.map((write) => ({ ...write, phase: PHASE.deleteStreams }));
}

/** A consumer that is not to be kept has come over all the same. */
function deleteOnCopy(item: Item, { consumers, snapshotId }: Carry): Write[] {
  const consumer = snapshotId ? item.definition.consumer : formerName(item);
  if (consumer === undefined || !consumers.has(consumer) || !item.parent) return [];
  const { place, stream } = item.parent.definition;
  return [{ place, stream, consumer, op: "delete", phase: PHASE.freeConsumers, onCopy: true }];
}

function updateOnCopy({ account, target }: Item, writes: Write[], { consumers }: Carry): Write[] {
  const create = writes.find((write) => write.op === "create");
  if (create?.op !== "create" || !target || !account) return writes;
  const { place, stream, consumer, body, derived = [] } = create;
  const name = { place, stream, consumer, phase: PHASE.narrowConsumers, onCopy: true as const };
  const before = consumers.get(consumer ?? "") ?? {};
  // NATS 2.9 has no labels to write, and refuses even an empty update of some consumers.
  if (!hasMetadata(account.server.version) && differingKeys(consumerBehaviour, before, target.config).length === 0)
    return [{ ...name, op: "read" }];
  const update: Write = {
    ...name,
    op: "update",
    body: stillFiltered(body, before, account.server.version),
    derived: [...derived, "pause_until"],
  };
  const until = (target.config.pause_until as string | undefined) ?? null;
  return equal(before.pause_until ?? null, until) ? [update] : [update, { ...name, op: "pause", until }];
}

/** A step as `snapshot: false` leaves it. A migration keeps its snapshot, which is how the messages travel. */
export function withoutSnapshots(step: Step): Step {
  if (!step.writes.some(({ op }) => op === "snapshot")) return step;
  const travels = step.writes.some((write) => write.op === "restore" && !write.snapshotId);
  const isKept = (write: Write) =>
    write.op === "snapshot" ? travels && write.doomed : travels || write.op !== "update" || !write.stopsIntake;
  return { ...step, writes: step.writes.filter(isKept) };
}
