import { type Config, normaliseField, objectsIn, serverDoes, textsIn } from "../../fields/index.ts";
import type { Behaviour, Pair } from "../../plan/index.ts";
import { coversAll, type Int, SECOND } from "../../values/index.ts";
import { streamFields } from "../stream/fields.ts";
import { consumerFields } from "./fields.ts";
import { beforeRestart } from "./restart.ts";
import { consumerSchema } from "./schema.ts";

const INHERITED = ["max_ack_pending", "inactive_threshold"];
export const FILTERS = ["filter_subject", "filter_subjects"];

export const consumerBehaviour: Behaviour = {
  table: consumerFields,
  constraints: consumerSchema.constraints,
  hasMetadata: true,
  defaults: {},
  leftToPeople: ["pause_until"],
  yields: [
    "ack_wait",
    "max_ack_pending",
    "max_waiting",
    "priority_timeout",
    ...FILTERS,
    "opt_start_seq",
    "opt_start_time",
  ],
  asDefined: beforeRestart,
  complete(given, { parent }) {
    const config = { ...given };
    const acks = config.ack_policy ?? "explicit";
    const [limits] = objectsIn(normaliseField(streamFields.consumer_limits, parent?.consumer_limits ?? null));
    if (!config.deliver_subject) config.max_waiting ??= 512;
    if (Array.isArray(config.backoff)) config.ack_wait ??= config.backoff[0] ?? null;
    if (acks === "explicit" || acks === "all") config.ack_wait ??= 30 * SECOND;
    for (const key of INHERITED) if (limits?.[key]) config[key] ??= limits[key];
    if (acks !== "none") config.max_ack_pending ??= 1000;
    if (config.priority_policy === "pinned_client") config.priority_timeout ??= 120 * SECOND;
    if (acks === "flow_control") Object.assign(config, { flow_control: true, idle_heartbeat: SECOND });
    return config;
  },
  outgrown: (config, { parent }) => aboveStreamLimits(config, parent),
  // It would keep its position, and the queue would take the earlier messages on its new subjects for finished.
  unsafeInPlace: (before, after, { parent }) =>
    parent?.retention === "workqueue" && !coversAll(filtersOf(before), filtersOf(after)) ? FILTERS : [],

  same(key, a, b) {
    if (key === "filter_subject") return (a ?? ">") === (b ?? ">");
    return key === "sample_freq" && Number.parseInt(String(a ?? 0), 10) === Number.parseInt(String(b ?? 0), 10);
  },
};

export const isConsumer = ({ definition }: Pair) => definition.kind === "consumer";

const isFiltered = (config: Config) => Boolean(config.filter_subject || config.filter_subjects);

/** The body of an update, with a filter for everything where it would take the last one away. */
export function stillFiltered(body: Config, before: Config, version: string): Config {
  const breaks = isFiltered(before) && !isFiltered(body) && serverDoes(version, "breaksUnfilteredConsumers");
  return breaks ? { ...body, filter_subject: ">" } : body;
}

/** The consumer's fields that exceed its stream's `consumer_limits`. */
export function aboveStreamLimits(config: Config, stream: Config | undefined): string[] {
  const [limits] = objectsIn(stream?.consumer_limits);
  return limits
    ? INHERITED.filter((key) => (limits[key] as Int) > 0 && (config[key] as Int) > (limits[key] as Int))
    : [];
}

export function filtersOf(config: Config): string[] {
  return config.filter_subjects ? textsIn(config.filter_subjects) : [String(config.filter_subject ?? ">")];
}

/** The consumer that holds another's messages while that one is made again. */
export const standInFor = (consumer: string) => `_headgate_${consumer}`;
export const isStandIn = (consumer: string) => consumer.startsWith(standInFor(""));

/** The server deletes such a consumer by itself: when it is idle, or at a restart. */
export const isPerishable = (config: Config) => Boolean(config.inactive_threshold || config.mem_storage);

/** While such a consumer waits to deliver a message, the server does not count that one as needed. */
export const isPaced = (config: Config) => config.replay_policy === "original" || Boolean(config.rate_limit_bps);

/** Ephemeral consumers, stand-ins and those behind a mirror or source belong to no definition. */
export function isUsersConsumer({ durable_name: durable, sourcing, direct }: Config): boolean {
  return (
    typeof durable === "string" && !sourcing && !direct && !/^JS_(MIRROR|SRC)_/.test(durable) && !isStandIn(durable)
  );
}
