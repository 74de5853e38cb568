import { type Config, serverDoes } from "../../../fields/index.ts";
import {
  type Found,
  type Item,
  migrates,
  normalOf,
  type Risk,
  replaceCauses,
  type StreamInfo,
} from "../../../plan/index.ts";
import { approximateSize, equal, formatCount, type Int, listSome } from "../../../values/index.ts";
import { isBucket } from "../../bucket/fields.ts";
import { consumerBehaviour, isUsersConsumer } from "../../consumer/behaviour.ts";
import { consumerChangeObstacle } from "../../consumer/carried.ts";
import { backlogOf, type ConsumerInfo } from "../../consumer/questions.ts";
import { localOriginsOf, originsOf } from "../behaviour.ts";
import { type Ask, counted, type Loss } from "../hazards/loss.ts";
import { describeUpdate, lossOfUpdate, type StreamUpdate } from "../hazards/trim.ts";
import { keepsItsSubjects } from "../intake.ts";
import { listOf } from "../inventory.ts";
import { archiveOf, timedQuestion } from "./contents.ts";
import type { Move } from "./move.ts";
import { type Assessing, refusalOf } from "./notes.ts";
import { isInArchive, restoreObstacle, snapshotObstacle } from "./obstacles.ts";
import { strandedMessages, timedMessages } from "./omissions.ts";
import { expectedWaitMs, offlineReason, redeliveriesOf } from "./online.ts";
import { bytesAfterCopy, extraBytes } from "./while-restoring.ts";

/** What a migration risks, or a hint where a replace could be one. */
export function assessReplace(item: Item, managed: Item[], assessing: Assessing): void {
  const { found: from, account, target } = item;
  const { inventory, findings, keeping } = assessing;
  if (!from || !account || !target) return;
  const members = migrates(item) ? inventory.everyConsumer(from, item) : inventory.consumers(from, item);
  const consumers = listOf(members).flatMap(({ info }) => info ?? []);
  const { state } = from.info as StreamInfo;
  const move = { item, from, account, target: target.config, state, consumers, managed };
  const configs = new Map(consumers.map(({ name, config }) => [name, normalOf(consumerBehaviour, config)]));
  const obstacle = obstacleTo(move, configs, assessing);

  if (!migrates(item)) {
    if (obstacle) return;
    keeping.hinted.add(item);
    findings.warn(
      item,
      "could-migrate",
      `With onReplace: migrate, ${item.address} would be copied with its messages and its consumers' positions, and not recreated empty.`,
    );
    return;
  }
  if (obstacle) {
    const instead =
      item.definition.onReplace === "migrate"
        ? "To start it empty instead, set onReplace: recreate."
        : "To leave it where it is, name its connection in an override.";
    findings.block(item, "unsupported", `${item.address} cannot be migrated. ${obstacle} ${instead}`);
  }
  const [copyFirst, loss] = [fitsBeside(move, assessing), lossOf(move, assessing)];
  const loses = loss !== undefined || findings.lossesOf(item).length > 0;
  const offline = obstacle ?? offlineReason(move, copyFirst, loses, assessing);
  keeping.carries.set(item, { bytes: state.bytes, consumers: configs, copyFirst, online: !offline });
  findings.risk(item, interruptionOf(move, offline));
  if (loss) findings.risk(item, loss);
}

function obstacleTo(move: Move, configs: Map<string, Config>, assessing: Assessing): string | undefined {
  const { item, from, account, target, consumers } = move;
  const { place, stream, kind } = item.definition;
  const { version } = from.account.server;
  const archive = archiveOf(version);
  const stranded = consumers.find(
    ({ config }) => isUsersConsumer(config) && !isInArchive(archive, from.config, config),
  );
  const interest = [from.config, target].some(({ retention }) => retention === "interest");
  return (
    snapshotObstacle(from.config, version) ??
    shapeObstacle(move) ??
    (interest && isCopied(from, assessing) ? COPIED : undefined) ??
    (isBucket(kind) && from.stream !== stream ? "A bucket's name is part of every stored subject." : undefined) ??
    restoreObstacle(
      { archive, version, stream: from.stream, config: from.config, consumers: configs },
      { account, stream, config: target },
    ) ??
    (stranded &&
      `A snapshot from NATS ${version} leaves out the consumer ${stranded.name}, which has mem_storage or fewer replicas than its stream.`) ??
    consumerChangeObstacle(move.managed, configs, interest) ??
    refusalOf(assessing, item, { place: from.place, stream: from.stream }, "snapshot") ??
    refusalOf(assessing, item, { place: from.place, stream: from.stream }, "restore") ??
    refusalOf(assessing, item, { place, stream }, "restore")
  );
}

const COPIED = "Another stream copies it through a consumer of the server's own, which cannot be moved.";

/** Before NATS 2.14 that consumer is not listed. */
function isCopied({ account, stream }: Found, { inventory }: Assessing): boolean {
  return [...inventory.streams(account).values()].some(({ after }) =>
    localOriginsOf(after).some(({ name }) => name === stream),
  );
}

function shapeObstacle({ from, account, target, state, consumers }: Move): string | undefined {
  if (originsOf(from.config).length > 0 || target.mirror)
    return "A mirror, or a stream with sources, could miss or repeat its origin's messages.";
  if (consumers.some(({ config }) => config.durable_name && !isUsersConsumer(config))) return COPIED;
  if (keepsItsSubjects(from.config, from.account.server.version) || keepsItsSubjects(target, account.server.version))
    return "NATS 2.9 cannot stop the intake of a stream whose republish has a src.";
  if (!equal(from.config.allow_msg_counter, target.allow_msg_counter))
    return "Counters and ordinary messages cannot share a stream.";
  if (target.first_seq !== undefined && target.storage !== "memory" && (target.first_seq as Int) >= state.first_seq)
    return `With first_seq at ${target.first_seq}, a restart of the server could purge the copy; remove first_seq.`;
  return undefined;
}

/** Whether the copy can be made while the original is still there. */
function fitsBeside({ item, from, account }: Move, { inventory }: Assessing): boolean {
  if (item.occupant) return false;
  if (account !== from.account) return true;
  if (item.definition.stream === from.stream) return false;
  const info = inventory.ask({ ask: "account", place: account.place }, item);
  const { max_streams: streams = 0, max_memory: memory = 0, max_storage: storage = 0 } = info?.limits ?? {};
  return !info?.tiers && streams <= 0 && memory < 0 && storage < 0;
}

/** `offline` is why the intake stops for the whole copy. */
function interruptionOf(move: Move, offline: string | undefined): Risk {
  const { item, from, account, state, consumers } = move;
  const durable = consumers.filter(({ config }) => isUsersConsumer(config)).length;
  const [waitMs, redeliveries] = [expectedWaitMs(move, !offline), redeliveriesOf(consumers)];
  const wait = waitMs < 120_000 ? `${waitMs / 1000} s` : `${Math.round(waitMs / 60_000)} minutes`;
  const again = `now ${formatCount(redeliveries, "message")}`;
  const way = offline
    ? [
        `It cannot be copied online. ${offline} So publishers get no answer for about ${wait}, and must retry.`,
        `What consumers have not acknowledged (${again}), or acknowledge meanwhile, may be delivered again.`,
        "No application may create the stream itself in that time.",
      ]
    : [
        `It stays open meanwhile. Only at the end do publishers get no answer, for about ${wait}, and must retry.`,
        durable > 0 &&
          `What a consumer has been given beyond its acknowledged floor by then (${again}) is delivered again, and its counts of deliveries start afresh.`,
        consumers.length > durable && "Consumers that are not durable stay behind.",
      ];
  const sentences = [
    `To change ${listSome(replaceCauses(item))}, it is copied with its ${formatCount(state.messages, "message")} (${approximateSize(state.bytes)}), their sequence numbers and the positions of ${formatCount(durable, "durable consumer")}.`,
    ...way,
    serverDoes(account.server.version, "archivesMessages") &&
      "The copy forgets each Nats-Msg-Id, so a retry may be stored twice.",
    from.stream !== item.definition.stream && `Consumers must use the name ${item.definition.stream}.`,
    account !== from.account && "Publishers and consumers must then connect to the new place.",
  ];
  const detail = sentences.filter(Boolean).join(" ");
  return { code: "interruption", detail, online: !offline, expectedWaitMs: waitMs, redeliveries };
}

function lossOf(move: Move, { inventory }: Assessing): Risk | undefined {
  const { item, from, account, target, state } = move;
  const update = describeUpdate(item.definition.kind, from, account.server.version, target);
  const ask: Ask = (question) => inventory.ask(question, item);
  const losses = [lossOfCopy(update, ask), lossByRetention(move, ask), lossByTtl(move, ask)].filter(
    (loss) => loss !== undefined,
  );
  const [first] = losses;
  if (!first) return undefined;
  const total = losses.reduce((sum, { messages }) => sum + messages, 0);
  return {
    code: "data-loss",
    affects: ["stored", "later"],
    messages: Math.min(state.messages, total),
    accuracy: losses.length > 1 ? "at-most" : first.accuracy,
    detail: losses.map(({ detail }) => detail).join(" "),
  };
}

/** What the copy's limits discard: as in an update, but a limit that the copy is over counts even if it is not new. */
export function lossOfCopy(update: StreamUpdate, ask: Ask): Loss | undefined {
  const { retention: _, first_seq: __, ...after } = update.after;
  const before = { ...update.before };
  const state = { ...update.state, bytes: bytesAfterCopy(before, after, update.state) };
  if (state.bytes > Number(after.max_bytes)) delete before.max_bytes;
  if (state.messages > Number(after.max_msgs)) delete before.max_msgs;
  return lossOfUpdate({ ...update, before, after, state, extra: extraBytes(before, after) }, ask);
}

/** Where the copy allows TTLs, `lossOfCopy` counts these. */
function lossByTtl({ from, target }: Move, ask: Ask): Loss | undefined {
  const question = timedQuestion(from.info as StreamInfo, archiveOf(from.account.server.version));
  const timed =
    question && !target.allow_msg_ttl ? ask({ ask: "carrying", place: from.place, ...question }) : undefined;
  if (!timed?.messages) return undefined;
  return { messages: timed.messages, accuracy: "at-most", detail: `The copy drops ${timedMessages(timed.messages)}.` };
}

function lossByRetention({ from, account, target, state, consumers }: Move, ask: Ask): Loss | undefined {
  const { retention } = target;
  if (retention === undefined) return undefined;
  if (retention === from.config.retention) {
    const stranded = state.messages > 0 ? ask({ ask: "stranded", place: from.place, stream: from.stream }) : undefined;
    if (!stranded?.messages) return undefined;
    return {
      messages: stranded.messages,
      accuracy: "at-most",
      detail: `The copy drops ${strandedMessages(stranded.messages)}.`,
    };
  }
  const queue = retention === "workqueue";
  const acknowledged = consumers.some((each) => (each.delivered?.consumer_seq ?? 1) > each.num_ack_pending);
  if (queue && (!acknowledged || !serverDoes(account.server.version, "trimsRestoredQueue"))) return undefined;
  const messages = unclaimed(state, consumers, queue);
  // An interest stream also drops whatever arrives later with no consumer for it.
  if (messages === 0 && queue) return undefined;
  const which = queue ? "a consumer has acknowledged" : "no consumer still needs";
  const detail = `With retention: ${retention}, the copy drops what ${which}: ${counted(messages, "at-most", state.messages)}.`;
  return { messages, accuracy: "at-most", detail };
}

/** At most how many messages no consumer still needs. Only a work queue's consumers are sure not to overlap. */
export function unclaimed({ messages }: { messages: number }, consumers: ConsumerInfo[], queue: boolean): number {
  const open = consumers.map(backlogOf);
  return Math.max(0, messages - open.reduce((most, count) => (queue ? most + count : Math.max(most, count)), 0));
}
