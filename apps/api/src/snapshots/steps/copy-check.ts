// Holds a restored stream against its snapshot.
import { hash } from "node:crypto";
import {
  type Config,
  type ConsumerInfo,
  formatCount,
  isInArchive,
  isParked,
  isUsersConsumer,
  mostExpiredIn,
  type SnapshotContents,
  type StreamInfo,
  stringifyJson,
  UNFINISHED,
} from "@headgate/shared";
import { listConsumers, readInfo } from "../../nats/read.ts";
import type { Session } from "../../nats/session.ts";

/** Messages that expire this soon may go between the restore and the count, by the server's clock. */
const CLOCK_SLACK_MS = 60_000;
/** A cluster's one second, with room for a busy server. */
export const REASSIGN_MS = 2500;

interface ClusteredInfo extends StreamInfo {
  cluster?: { leader?: string; replicas?: { current: boolean }[] };
}

/** Describes it so that only the same `restore` knows it again, and not after a restart of the server, which may leave holes. */
export function marked(config: Config, restore: string, { server }: Session): Config {
  const mark = hash("sha256", stringifyJson([restore, server.id, config])).slice(0, 16);
  return { ...config, description: `${UNFINISHED} Its mark is ${mark}.` };
}

/** Whether a restore under this `marked` config has come to its end. Half a copy must never pass. */
export async function isLeftWhole(session: Session, config: Config, contents: SnapshotContents): Promise<boolean> {
  // These store messages of their own, and so reach the last sequence without the rest.
  if (!isParked(config) || config.allow_msg_schedules || config.subject_delete_marker_ttl) return false;
  const info = await readInfo(session, { stream: String(config.name) });
  return info?.config.description === config.description && !(await faultOf(session, config, contents, 0));
}

/** Most of its replicas hold all of it. */
export function isReplicated({ config, cluster }: ClusteredInfo): boolean {
  const replicas = Number(config.num_replicas || 1);
  const current = 1 + (cluster?.replicas?.filter((replica) => replica.current).length ?? 0);
  return replicas === 1 || (Boolean(cluster?.leader) && current > replicas / 2);
}

export async function faultOf(session: Session, config: Config, contents: SnapshotContents, ageMs: number) {
  const stream = String(config.name);
  const info = (await readInfo(session, { stream })) as ClusteredInfo | null;
  if (!info) return { detail: "is not there", mayPass: session.server.cluster !== undefined };
  const { state, cluster } = info;
  const clustered = session.server.cluster !== undefined || cluster?.replicas !== undefined;
  const fault = (detail: string) => ({ detail, mayPass: clustered });
  if (!isReplicated(info)) return fault("has not reached its replicas");
  if (state.last_seq < contents.state.last_seq)
    return fault(`ends at sequence ${state.last_seq}, not ${contents.state.last_seq}`);

  const expected = contents.consumers.filter(
    (each) => isUsersConsumer(each.config) && isInArchive(contents.archive, contents.config, each.config),
  );
  const found = expected.length > 0 ? (await listConsumers(session, stream)).found : new Map<string, ConsumerInfo>();
  let consumed = 0;
  for (const { name, config: own, acknowledged, floor } of expected) {
    const { consumer_seq: delivered, stream_seq: reached = 0 } = found.get(name)?.delivered ?? {};
    // One that deletes itself when idle may have done so. A cluster first needs time to place it.
    const mayHaveExpired =
      own.inactive_threshold && (!clustered || ageMs > Number(own.inactive_threshold) / 1e6 + REASSIGN_MS);
    if (delivered === undefined && mayHaveExpired) continue;
    if (delivered === undefined) return fault(`lacks the consumer ${name}`);
    // One that stood before the first stored message starts there afresh, which comes to the same.
    const isAsFar = floor !== undefined && reached >= floor;
    if (acknowledged > 0 && delivered === 0 && !isAsFar) return fault(`has lost the position of the consumer ${name}`);
    consumed += Math.max(0, delivered - acknowledged);
  }

  const keepsAll =
    (config.retention ?? "limits") === "limits" || (config.retention === "workqueue" && found.size === 0);
  // A work queue keeps all that its consumers have not finished, whether or not one of them matches it.
  const staysQueue = config.retention === "workqueue" && contents.config.retention === "workqueue";
  const owed = staysQueue ? contents.least - (contents.stranded ?? 0) : contents.owed;
  const least = (keepsAll ? contents.least : owed - consumed) - mostExpiredIn(contents, Date.now() + CLOCK_SLACK_MS);
  return state.messages < least ? fault(`holds ${state.messages} of ${formatCount(least, "message")}`) : undefined;
}
