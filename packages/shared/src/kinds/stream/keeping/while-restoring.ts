import { type Config, serverDoes } from "../../../fields/index.ts";
import type { Int } from "../../../values/index.ts";
import { isParked, takingAnyFilter, UNFINISHED, withoutIntake } from "../intake.ts";
import type { SnapshotContents } from "./contents.ts";

/** A stored message takes up to this much more room after the copy. */
export const extraBytes = (from: Config, to: Config) => (from.storage === "memory" && to.storage !== "memory" ? 18 : 0);

export function bytesAfterCopy(from: Config, to: Config, state: { messages: number; bytes: number }): number {
  return state.bytes + state.messages * extraBytes(from, to);
}

/**
 * The config that a snapshot is restored under: closed to publishers, and with room for every message,
 * so that the copy can be counted. An ordinary update then gives it the `final` one.
 */
export function whileRestoring(
  final: Config,
  version: string,
  saved: Pick<SnapshotContents, "config" | "state" | "consumers">,
): Config {
  const { sealed: _, first_seq: __, max_msgs: ___, max_msg_size: ____, ...open } = final;
  for (const key of ["max_age", "max_msgs_per_subject"]) {
    const [wanted, had] = [(open[key] ?? 0) as Int, (saved.config[key] ?? 0) as Int];
    if (wanted > 0 && (had <= 0 || had > wanted)) open[key] = had;
  }
  // Loading a tar's files, a server expires even the messages with Nats-TTL: never. An update spares those.
  if (open.allow_msg_ttl) delete open.max_age;
  // A consumer that starts beyond the end has NATS 2.15 purge a restored interest stream. An update to interest does not.
  const isAhead = saved.consumers.some(
    ({ config }) => (config.opt_start_seq as Int) > BigInt(saved.state.last_seq) + 1n,
  );
  if (isAhead && open.retention === "interest" && serverDoes(version, "archivesMessages")) open.retention = "limits";
  if (!((open.max_msgs_per_subject as Int) > 0)) delete open.discard_new_per_subject;
  const bytes = bytesAfterCopy(saved.config, final, saved.state);
  if ((open.max_bytes as Int) > 0 && (open.max_bytes as Int) < bytes) open.max_bytes = bytes;

  const config: Config = { ...(withoutIntake(open, version) ?? open), description: UNFINISHED };
  const isFiltered = isParked(config) && saved.consumers.some((each) => each.config.filter_subject);
  return isFiltered ? takingAnyFilter(config, version) : config;
}
