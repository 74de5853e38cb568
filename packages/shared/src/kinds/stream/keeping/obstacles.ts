import { type Config, serverDoes } from "../../../fields/index.ts";
import type { Account } from "../../../plan/index.ts";
import { describePlace } from "../../../resolve/index.ts";
import { atLeast, formatCount, overlapsAny, quote } from "../../../values/index.ts";
import { aboveStreamLimits, filtersOf, isUsersConsumer } from "../../consumer/behaviour.ts";
import { replicasOf } from "../behaviour.ts";
import type { Archive } from "./contents.ts";

/** What is carried. Configs are normalised. */
export interface Load {
  archive: Archive;
  version: string;
  stream: string;
  config: Config;
  consumers: ReadonlyMap<string, Config>;
}

export interface Destination {
  account: Account;
  stream: string;
  config: Config;
}

const series = (version: string) => version.split(".").slice(0, 2).join(".");

/** Why a server cannot take a snapshot of this stream. */
export function snapshotObstacle(config: Config, version: string): string | undefined {
  if (config.storage !== "memory" || serverDoes(version, "archivesMessages")) return undefined;
  return `NATS ${version} cannot take a snapshot of a memory stream; that needs 2.15.`;
}

/** A tar holds only the consumers that have files on the server which leads the stream. */
export function isInArchive(archive: Archive, stream: Config, consumer: Config): boolean {
  const replicas = Number(consumer.num_replicas) || replicasOf(stream);
  return archive === "messages" || (!consumer.mem_storage && replicas >= replicasOf(stream));
}

/** Why a snapshot cannot be restored there, or would be reported as restored with messages missing. */
export function restoreObstacle(load: Load, to: Destination): string | undefined {
  const { version } = to.account.server;
  const oldest = load.archive === "messages" ? "2.15" : series(load.version);
  if (!atLeast(version, oldest)) {
    return `A snapshot from NATS ${load.version} needs ${oldest} or later, and ${describePlace(to.account.place)} runs ${version}.`;
  }
  const needsNewer = `A snapshot from NATS ${load.version} cannot be restored`;
  if (load.archive === "files" && load.stream !== to.stream)
    return `${needsNewer} under another name; one from 2.15 can.`;
  if (load.archive === "files" && to.config.storage === "memory")
    return `${needsNewer} into memory; one from 2.15 can.`;
  return consumerObstacle(load.consumers, to.config);
}

/** The copy is made with its consumers as they are, so its config has to allow them. */
function consumerObstacle(consumers: Load["consumers"], stream: Config): string | undefined {
  if (consumers.size > Number(stream.max_consumers ?? Number.POSITIVE_INFINITY))
    return `It has ${formatCount(consumers.size, "consumer")}, and max_consumers is ${stream.max_consumers}.`;
  const earlier: [string, string[]][] = [];
  for (const [name, config] of consumers) {
    const consumer = `Its consumer ${quote(name)}`;
    const [limit] = aboveStreamLimits(config, stream);
    if (limit) return `${consumer} has a higher ${limit} than consumer_limits allows.`;
    const replicas = Number(config.num_replicas ?? 0);
    if (replicas > replicasOf(stream) || (replicas > 0 && replicas < replicasOf(stream) && stream.retention))
      return `${consumer} has ${formatCount(replicas, "replica")}, and the stream would have ${replicasOf(stream)}.`;
    if (stream.retention !== "workqueue" || !isUsersConsumer({ durable_name: name })) continue;
    if (config.ack_policy || config.deliver_policy)
      return `${consumer} lacks ack_policy: explicit or deliver_policy: all, which a work queue needs.`;
    const [rival] = earlier.find(([, filters]) => overlapsAny(filters, filtersOf(config))) ?? [];
    if (rival) return `${consumer} reads the same subjects as ${quote(rival)}, which a work queue refuses.`;
    earlier.push([name, filtersOf(config)]);
  }
  return undefined;
}
