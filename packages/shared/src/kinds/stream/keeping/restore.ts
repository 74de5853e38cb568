import type { Config } from "../../../fields/index.ts";
import {
  configChanges,
  differingKeys,
  type Item,
  isSameCreation,
  newFields,
  normalOf,
  type Pair,
  type PlanInput,
  placeChange,
  type StreamInfo,
} from "../../../plan/index.ts";
import { describePlace, placeKey } from "../../../resolve/index.ts";
import { formatCount, formatDuration, type Int, listSome, own } from "../../../values/index.ts";
import { consumerBehaviour, isUsersConsumer } from "../../consumer/behaviour.ts";
import { localOriginsOf } from "../behaviour.ts";
import { streamFields } from "../fields.ts";
import { type Accuracy, consumersOn, counted } from "../hazards/loss.ts";
import { droppedAfterRecreation } from "../hazards/readers.ts";
import { listOf, nameOf } from "../inventory.ts";
import {
  expiredIn,
  isRestoredField,
  type Restoring,
  restorableConfig,
  type SnapshotContents,
  type StreamState,
  sortableTime,
} from "./contents.ts";
import { type Assessing, type Carry, refusalOf } from "./notes.ts";
import { restoreObstacle } from "./obstacles.ts";
import { strandedMessages, timedMessages } from "./omissions.ts";
import { replayAfter } from "./replay.ts";
import { assessSkipping } from "./skipping.ts";

export function savedConsumers({ consumers }: SnapshotContents): Map<string, Config> {
  return new Map(consumers.map(({ name, config }) => [name, normalOf(consumerBehaviour, config)]));
}

/** A restore elsewhere needs no answer from the old place, and changes nothing there, unless it is to move. */
export function leavingOriginals(pairs: Pair[], { keeping }: PlanInput): Pair[] {
  const { address, move } = keeping?.restore ?? {};
  const stream = pairs.find((pair) => pair.address === address);
  const old = stream?.record?.definition.place;
  if (move || !stream || !old || placeKey(old) === placeKey(stream.definition.place)) return pairs;
  return pairs.flatMap((pair) => {
    if (!pair.record || placeKey(pair.record.definition.place) !== placeKey(old)) return pair;
    return pair.desired && !pair.pulledIn ? { ...pair, record: undefined, leaves: old } : [];
  });
}

/** Makes the snapshot's stream a new object with the snapshot's config. */
export function decideRestore(stream: Item, restoring: Restoring): void {
  const { contents } = restoring;
  stream.restoring = restoring;
  if (!stream.target || stream.account?.assumed) return;
  // Whatever has taken the name is replaced. If it is another address's, the checks call that a conflict.
  stream.found ??= stream.occupant;
  const saved = restorableConfig(contents);
  const today = stream.target.config;
  const config = Object.fromEntries(
    Object.keys(streamFields).flatMap((key) => {
      const value = (isRestoredField(key, saved, today) ? saved : today)[key];
      return value === undefined ? [] : [[key, value]];
    }),
  );
  makeFromSnapshot(stream, config);
}

export function makeFromSnapshot(item: Item, config: Config): void {
  const { behaviour, found, definition, record } = item;
  const others = item.fields.filter(({ path }) => !own(behaviour.table, path));
  const moved = item.leaves ? placeChange(item.leaves, definition.place, false) : [];
  item.fields = found
    ? [...configChanges(behaviour, differingKeys(behaviour, found.config, config), found, config, record), ...others]
    : [...moved, ...newFields(behaviour, definition, config)];
  Object.assign(item, { action: found ? "replace" : "create", writes: true, carried: "restore" });
  Object.assign(item, { target: { config, derived: [] }, missing: undefined, deferred: undefined });
}

export function assessRestore(item: Item, assessing: Assessing): void {
  const { findings, keeping } = assessing;
  const { account, target, definition, found, restoring } = item;
  if (!account || !target || !restoring) return;
  const { id, contents, at } = restoring;
  if (account.assumed) {
    findings.block(item, "unreachable", item.deferred ?? "", { connection: definition.place.profile });
    return;
  }
  const consumers = savedConsumers(contents);
  const { archive, version, stream, state } = contents;
  const obstacle =
    restoreObstacle(
      { archive, version, stream, config: restorableConfig(contents), consumers },
      { account, stream: definition.stream, config: target.config },
    ) ?? refusalOf(assessing, item, { place: definition.place, stream: definition.stream }, "restore");
  if (obstacle) findings.block(item, "unsupported", `${item.address} cannot be restored. ${obstacle}`);

  const live = (found?.info as StreamInfo | undefined)?.state as StreamState | undefined;
  const carry: Carry = { snapshotId: id, bytes: state.bytes, consumers, copyFirst: false, countedTo: live?.last_seq };
  keeping.carries.set(item, carry);
  if (live && announceLoss(item, live, contents, assessing)) {
    carry.savedTo = state.last_seq;
    if (omittedFrom(contents) > 0) carry.omits = { most: omittedFrom(contents), of: state.messages };
  }
  if (!assessing.input.recovery) assessSkipping(item, contents, assessing);
  const expiry = expiryIn(contents, at);
  if (expiry) findings.warn(item, "expired", expiry);
  if (contents.stranded)
    findings.warn(item, "stranded", `The restore drops ${strandedMessages(contents.stranded)}. A copy keeps them.`);
  if (item.leaves) {
    const detail = `From now on ${item.address} is managed on ${describePlace(definition.place)}. ${describePlace(item.leaves)} is left alone, and may still hold a stream ${contents.stream}, which nothing here manages or protects. For a drill, make a copy instead.`;
    findings.warn(item, "original-left", detail);
  }
  const sourcing = [...assessing.inventory.streams(account).values()].filter(
    ({ before, after }) =>
      before && !after?.mirror && localOriginsOf(after).some(({ name }) => name === definition.stream),
  );
  // A recovery looks at how far each copy has got.
  if (sourcing.length > 0 && state.messages > 0 && !assessing.input.recovery) {
    const detail = `${listSome(sourcing.map((copy) => nameOf(copy)))} sources ${item.address}, and may take its ${formatCount(state.messages, "message")} a second time.`;
    findings.warn(item, "duplicates", detail);
  }
}

/** At most how many of a snapshot's messages a restore drops, though its stream kept them. */
const omittedFrom = ({ stranded = 0, timed = 0 }: SnapshotContents) => stranded + timed;

/** The server ends each open pull request with "consumer deleted", and no other status can be sent in its place. */
const WORKERS_WAIT =
  "NATS tells their workers that the consumer was deleted, and a client may then wait up to a minute before it pulls again, or need a restart.";

/** Gives whether the stream is known to have gone on from the snapshot. */
function announceLoss(item: Item, live: StreamState, contents: SnapshotContents, assessing: Assessing): boolean {
  const { inventory, findings } = assessing;
  const { found } = item;
  const saved = savedConsumers(contents);
  const consumers = listOf(found && inventory.everyConsumer(found, item));
  const lost = consumers
    .filter(({ name, info, remover }) => info && !remover && isUsersConsumer(info.config) && !saved.has(name))
    .map(({ name }) => name);
  const isItsOwn = found && isSameCreation(found.info.created, contents.created ?? "", found.account.server.version);
  const since = storedSince(live, contents.state, Boolean(isItsOwn && item.restoring?.isLatestPast), (seq) =>
    found ? inventory.ask({ ask: "time", place: found.place, stream: found.stream, seq }, item) : null,
  );
  // The stream may still hold these, and the snapshot has them, but a restore does not bring them back.
  const omitted = Math.min(omittedFrom(contents), live.messages - since.messages);
  const also = [
    contents.stranded && "what no consumer will deliver again",
    contents.timed && "what is past its Nats-TTL",
  ];
  const more = omitted > 0 ? `, and ${also.filter(Boolean).join(" or ")}` : "";
  const [messages, accuracy] = [since.messages + omitted, omitted > 0 ? "at-most" : since.accuracy];
  const others = lost.length > 0 ? ` Consumers made since go with it: ${listSome(lost, 20)}.` : "";
  const restored = [...saved].flatMap(([name, config]) => (isUsersConsumer({ durable_name: name }) ? [config] : []));
  const later = droppedAfterRecreation(item, restored, contents.state.last_seq, inventory);
  const pause = restored.some((config) => !config.deliver_subject) ? ` ${WORKERS_WAIT}` : "";
  const isElsewhere = found && (found.account !== item.account || found.stream !== item.definition.stream);
  const lead = isElsewhere
    ? `The stream ${found.stream} on ${describePlace(found.place)} is deleted, with its ${formatCount(live.messages, "message")}, and the snapshot takes its place as ${item.definition.stream} on ${describePlace(item.definition.place)}. That discards`
    : "The snapshot replaces the stream, which discards";
  findings.risk(item, {
    code: "data-loss",
    affects: [...(messages > 0 ? ["stored" as const] : []), ...(later ? ["later" as const] : []), "position"],
    dependents: consumersOn(found ?? item.definition, lost),
    messages,
    accuracy,
    detail: `${lead} what was stored since${more}: ${counted(messages, accuracy, live.messages)}. Consumers go back to the snapshot's positions.${pause}${others}${later}`,
  });
  const replay =
    (since.continues || isItsOwn) &&
    replayAfter(
      contents,
      consumers.flatMap(({ info }) => info ?? []),
    );
  if (replay) findings.risk(item, replay);
  return since.continues === true;
}

function storedSince(
  live: StreamState,
  saved: StreamState,
  hasGoneOn: boolean,
  timeOf: (seq: Int) => string | null | undefined,
): { messages: number; accuracy: Accuracy; continues?: true } {
  const all = live.messages;
  const end = sortableTime(saved.last_ts);
  if (all === 0 || sortableTime(live.first_ts) > end) return { messages: all, accuracy: "exact" };
  // After an earlier restore the same numbers are other messages. The snapshot's last one tells, unless it has been removed.
  const endsAlike = live.last_seq === saved.last_seq && sortableTime(live.last_ts) === end;
  const time = endsAlike ? live.last_ts : timeOf(saved.last_seq);
  const continues = time ? sortableTime(time) === end : hasGoneOn && live.last_seq >= saved.last_seq;
  if (!continues || live.first_seq < saved.first_seq) return { messages: all, accuracy: "at-most" };
  const messages = Math.min(all, Number(BigInt(live.last_seq) - BigInt(saved.last_seq)));
  return { messages, accuracy: messages > 0 && live.num_deleted ? "at-most" : "exact", continues: true };
}

const QUALIFIERS = { exact: "", about: "About ", "at-most": "Up to " };

/** Says how many of a snapshot's messages have expired by `at`, if any have. */
export function expiryIn(contents: SnapshotContents, at: number): string | undefined {
  const timed = contents.timed && `NATS leaves out ${timedMessages(contents.timed)}.`;
  return [pastLimitsIn(contents, at), timed].filter(Boolean).join(" ") || undefined;
}

function pastLimitsIn(contents: SnapshotContents, at: number): string | undefined {
  const { config, state, deadlines } = contents;
  const { messages, count } = expiredIn(contents, at);
  if (messages === 0) return undefined;
  const some = `${QUALIFIERS[count]}${formatCount(messages)} of the snapshot's ${formatCount(state.messages, "message")}`;
  const limits = [
    config.max_age && `its max_age of ${formatDuration(config.max_age as Int)}`,
    deadlines && "their own TTL",
  ];
  return `${some} are past ${limits.filter(Boolean).join(" or ")} by now, and will not come back.`;
}
