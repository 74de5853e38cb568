// An online migration keeps its restore open, and adds to it what the original takes in meanwhile.
import { type Config, serverDoes } from "../../../fields/index.ts";
import { describePlace } from "../../../resolve/index.ts";
import { formatCount, type Int } from "../../../values/index.ts";
import { isUsersConsumer } from "../../consumer/behaviour.ts";
import { backlogOf, type ConsumerInfo } from "../../consumer/questions.ts";
import { isParked } from "../intake.ts";
import { archiveOf, type SnapshotContents } from "./contents.ts";
import type { Move } from "./move.ts";
import type { Assessing } from "./notes.ts";
import { whileRestoring } from "./while-restoring.ts";

/** Listing more gaps than this, on both sides, would take most of a second. */
export const MOST_GAPS_TO_COMPARE = 500_000;
/** A worker that is further behind will not have finished within the last moment. */
const MOST_TO_DRAIN = 1000;

/** The sequence up to which a consumer has nothing left to do. */
export function floorOf({ num_ack_pending: open, ack_floor: floor, delivered }: ConsumerInfo): Int {
  return (open > 0 ? floor : delivered)?.stream_seq ?? 0;
}

/** NATS moves such a consumer to any sequence from its start on. */
export const canBeReset = ({ deliver_policy: policy = "all" }: Config) =>
  ["all", "by_start_sequence", "by_start_time"].includes(String(policy));

/** Nothing but a purge or a delete takes a message from the middle, and the copy drops none there that the original keeps. */
export const countsSuffice = ({ retention = "limits", allow_msg_ttl: timed, max_msgs_per_subject: kept }: Config) =>
  retention === "limits" && !timed && !((kept as Int) > 1);

/** Why the intake has to stay stopped for the whole copy, if it has. `fitsBeside`: both can exist at once. */
export function offlineReason(move: Move, fitsBeside: boolean, loses: boolean, assessing: Assessing) {
  const { item, from, account, target } = move;
  const { version } = account.server;
  if (!fitsBeside) return "The copy needs the original's name, or its room in the account.";
  if (archiveOf(version) !== "messages")
    return `${describePlace(account.place)} runs NATS ${version}, and adding to a restore needs 2.15.`;
  if (loses) return "It discards messages, so its snapshot has to hold every one.";
  if (target.retention && target.retention !== from.config.retention)
    return `With retention: ${target.retention}, what the copy keeps depends on where its consumers stand.`;
  if (isParked(from.config)) return "An earlier run has left it closed.";
  if (from.config.allow_msg_schedules) return "Both streams would act on its schedules.";
  const refusalAt = (ask: "lead" | "follow", { place, stream }: typeof from | typeof item.definition) =>
    assessing.inventory.ask({ ask, place, stream }, item)?.refusal;
  const refusals = [refusalAt("lead", from), refusalAt("follow", item.definition)];
  return gapsReason(move) ?? consumerReason(move) ?? refusals.find(Boolean);
}

function gapsReason({ from, state }: Move): string | undefined {
  const gaps = state.num_deleted ?? 0;
  const isCopiedInBulk = archiveOf(from.account.server.version) === "messages";
  if (gaps <= MOST_GAPS_TO_COMPARE || (countsSuffice(from.config) && isCopiedInBulk)) return undefined;
  return `It has ${formatCount(gaps, "gap")} in its sequence, too many to compare in a moment.`;
}

function consumerReason({ from, consumers }: Move): string | undefined {
  for (const each of consumers) {
    const { name, config } = each;
    if (!isUsersConsumer(config)) {
      if (from.config.retention === "interest") return `Its consumer ${name} is not durable, and holds messages in it.`;
    } else if (!canBeReset(config) && (config.deliver_policy !== "new" || backlogOf(each) > MOST_TO_DRAIN))
      return `NATS cannot set the position of its consumer ${name}, which has deliver_policy: ${config.deliver_policy}.`;
  }
  return undefined;
}

/** At most how many messages the durable consumers have been given beyond their floors. */
export function redeliveriesOf(consumers: ConsumerInfo[]): number {
  const beyondFloor = ({ config, num_ack_pending: open, delivered, ack_floor: floor }: ConsumerInfo) => {
    if (!isUsersConsumer(config) || open === 0 || !delivered || !floor) return 0;
    const span = Number(BigInt(delivered.stream_seq) - BigInt(floor.stream_seq));
    return Math.max(open, Math.min(span, delivered.consumer_seq - floor.consumer_seq));
  };
  return consumers.reduce((sum, each) => sum + beyondFloor(each), 0);
}

/** A rough guide, from the benchmarks: a cluster elects a leader for each consumer before it can be moved. */
export function expectedWaitMs({ account, state, consumers }: Move, online: boolean): number {
  const switching = 200 + consumers.length * 10 + (account.server.clustered ? 1000 : 0);
  const copying = online ? 0 : state.bytes * 14e-6 + state.messages * 0.02;
  return Number((switching + copying).toPrecision(2));
}

/**
 * The config of a copy that follows its original. It keeps what the original may still hold, takes no sequence for a
 * marker of its own, and lets Headgate remove what has gone from the original.
 */
export function whileFollowing(
  final: Config,
  version: string,
  saved: Pick<SnapshotContents, "config" | "state" | "consumers">,
): Config {
  const config = whileRestoring(final, version, saved);
  for (const key of ["max_age", "subject_delete_marker_ttl", "deny_delete", "deny_purge"]) delete config[key];
  if (config.retention === "interest") config.retention = "limits";
  return config;
}

export const canPauseConsumers = (version: string) => serverDoes(version, "pausesConsumers");
