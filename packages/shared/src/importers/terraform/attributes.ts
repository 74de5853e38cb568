import type { Config } from "../../fields/index.ts";
import type { BucketKind } from "../../kinds/index.ts";
import { isInt, type Json, mapValues, SECOND, toInt } from "../../values/index.ts";
import { backingStream } from "../buckets.ts";
import { defined, type Fields, filters, type KeyType } from "../fields.ts";
import { isUnset, textOf } from "../found.ts";
import { wholeDecimal } from "../numbers.ts";

// Terraform converts text to an attribute's type, if it can.
const asBoolean = (value: Json) => (/^(true|false)$/.test(textOf(value)) ? textOf(value) === "true" : undefined);
const asInteger = (value: Json) => wholeDecimal(textOf(value));

const SWITCHES = [
  ...["ack", "allow_direct", "discard_new_per_subject", "deny_delete", "deny_purge", "allow_rollup_hdrs", "memory"],
  ...["allow_msg_ttl", "allow_msg_counter", "allow_atomic", "allow_msg_schedules", "allow_batched", "mirror_direct"],
  ...["republish_headers_only", "deliver_all", "deliver_last", "deliver_new", "deliver_last_per_subject"],
  ...["flow_control", "headers_only"],
];

const TYPES: KeyType[] = [
  {
    keys: [
      ...["max_consumers", "max_msgs", "max_msgs_per_subject", "max_bytes", "max_msg_size", "first_seq", "replicas"],
      ...["max_ack_pending", "start_seq", "stream_sequence", "max_delivery", "max_waiting", "max_batch", "ratelimit"],
      ...["sample_freq", "max_bucket_size", "history", "max_value_size"],
    ],
    expected: "a whole number",
    read: asInteger,
  },
  {
    keys: [
      ...["max_age", "duplicate_window", "subject_delete_marker_ttl", "inactive_threshold", "ack_wait", "ttl"],
      ...["max_expires", "priority_timeout", "heartbeat", "limit_marker_ttl"],
    ],
    expected: "a whole number of seconds",
    read: asInteger,
  },
];

export function attributeTypes(type: string): KeyType[] {
  const keys = type === "jetstream_obj_bucket" ? [...SWITCHES, "compression"] : SWITCHES;
  return [{ keys, expected: "true or false", read: asBoolean }, ...TYPES];
}

/** Anything but a whole number is passed on, to be reported with the other bad values. */
function nanoseconds(seconds: Json): Json {
  if (Array.isArray(seconds)) return seconds.map(nanoseconds);
  return isInt(seconds) ? toInt(BigInt(seconds) * BigInt(SECOND)) : seconds;
}

function durations(attributes: Fields, keys: string[]): Config {
  return mapValues(attributes.copy(keys), nanoseconds);
}

const transform = (block: Fields) => defined({ src: block.get("source"), dest: block.get("destination") });

function origin(block: Fields): Config {
  return defined({
    ...block.copy(["name", "filter_subject"]),
    opt_start_seq: block.get("start_seq"),
    opt_start_time: block.get("start_time"),
    subject_transforms: block.blocks("subject_transform").map(transform),
    external: block.block("external")?.copy(["api", "deliver"]),
    consumer: block.block("consumer")?.copy(["name", "deliver_subject"]),
  });
}

function placement(attributes: Fields): Config | undefined {
  const cluster = attributes.get("placement_cluster");
  attributes.drop("placement_preferred", "it picks a leader once, and is not part of a stored config");
  if (cluster) return defined({ cluster, tags: attributes.get("placement_tags") });
  return attributes.drop("placement_tags", "the provider sends no tags without a placement_cluster");
}

function republish(attributes: Fields): Config | undefined {
  const [src, dest, headers_only] = ["source", "destination", "headers_only"].map((key) =>
    attributes.get(`republish_${key}`),
  );
  if (src) return defined({ src, dest, headers_only });
  return attributes.drop("republish_destination", "the provider ignores it without a republish_source");
}

export function streamConfig(attributes: Fields): Config {
  const same = [
    ...["description", "subjects", "metadata", "storage", "retention", "discard", "compression", "first_seq"],
    ...["persist_mode", "max_consumers", "max_msgs", "max_msgs_per_subject", "max_bytes", "max_msg_size"],
    ...["allow_direct", "discard_new_per_subject", "deny_delete", "deny_purge", "allow_rollup_hdrs", "allow_msg_ttl"],
    ...["allow_msg_counter", "allow_atomic", "allow_msg_schedules", "allow_batched"],
  ];
  const [mirror, renaming] = [attributes.block("mirror"), attributes.block("subject_transform")];
  // The provider is given seconds, and after a refresh holds nanoseconds.
  const threshold = attributes.get("inactive_threshold") ?? 0;
  return defined({
    allow_direct: true,
    duplicate_window: 120 * SECOND,
    ...attributes.copy(same),
    ...durations(attributes, ["max_age", "duplicate_window", "subject_delete_marker_ttl"]),
    num_replicas: attributes.get("replicas"),
    no_ack: attributes.get("ack") === false,
    consumer_limits: {
      ...attributes.copy(["max_ack_pending"]),
      inactive_threshold: isInt(threshold) && threshold >= SECOND ? threshold : nanoseconds(threshold),
    },
    placement: placement(attributes),
    republish: republish(attributes),
    subject_transform: renaming && transform(renaming),
    mirror: mirror && origin(mirror),
    mirror_direct: mirror ? attributes.get("mirror_direct") : attributes.drop("mirror_direct", "there is no mirror"),
    sources: attributes.blocks("source").map(origin),
  });
}

/** The first of these that is set decides. */
const STARTS = [
  ["deliver_all", "all"],
  ["deliver_last", "last"],
  ["deliver_new", "new"],
  ["deliver_last_per_subject", "last_per_subject"],
  ["stream_sequence", "by_start_sequence", "opt_start_seq"],
  ["start_time", "by_start_time", "opt_start_time"],
] as const;

function start(attributes: Fields): Config {
  const [first, ...others] = STARTS.filter(([key]) => !isUnset(attributes.get(key)));
  if (!first) return {};
  const [key, deliver_policy, option] = first;
  for (const [other] of others) attributes.drop(other, `the provider goes by ${key}`);
  return defined({ deliver_policy, ...(option && { [option]: attributes.get(key) }) });
}

export function consumerConfig(attributes: Fields): Config {
  const same = [
    ...["description", "metadata", "ack_policy", "max_ack_pending", "replay_policy", "flow_control", "headers_only"],
    ...["max_batch", "max_bytes", "priority_policy", "priority_groups"],
  ];
  const push = attributes.get("delivery_subject");
  const waiting = attributes.get("max_waiting");
  if (push && waiting !== 512) attributes.drop("max_waiting", "the provider sends it only for a pull consumer");
  const group = "delivery_group";
  return defined({
    ack_policy: "explicit",
    max_ack_pending: 20_000,
    ...attributes.copy(same),
    ...durations(attributes, ["ack_wait", "max_expires", "inactive_threshold", "priority_timeout", "backoff"]),
    ...filters(attributes.get("filter_subject"), attributes.get("filter_subjects")),
    ...start(attributes),
    max_deliver: attributes.get("max_delivery"),
    deliver_subject: push,
    deliver_group: push
      ? attributes.get(group)
      : attributes.drop(group, "the provider sends it only for a push consumer"),
    max_waiting: push ? undefined : waiting,
    idle_heartbeat: nanoseconds(attributes.get("heartbeat") ?? 0),
    rate_limit_bps: attributes.get("ratelimit"),
    num_replicas: attributes.get("replicas"),
    mem_storage: attributes.get("memory"),
    sample_freq: `${textOf(attributes.get("sample_freq"))}%`,
  });
}

export function bucketStream(kind: BucketKind, attributes: Fields): { name: string; config: Config } {
  const shared = defined({
    ...attributes.copy(["description", "storage"]),
    num_replicas: attributes.get("replicas"),
    max_age: nanoseconds(attributes.get("ttl") ?? 0),
    max_bytes: attributes.get("max_bucket_size"),
    placement: placement(attributes),
  });
  const name = textOf(attributes.get("name"));
  if (kind === "object-store") {
    return backingStream(kind, name, {
      ...shared,
      compression: attributes.get("compression") === true ? "s2" : "none",
    });
  }
  const markerTtl = nanoseconds(attributes.get("limit_marker_ttl") ?? 0);
  const config = defined({
    ...shared,
    max_msgs_per_subject: (attributes.get("history") ?? 5) || 1,
    max_msg_size: attributes.get("max_value_size"),
    subject_delete_marker_ttl: markerTtl,
    allow_msg_ttl: Boolean(markerTtl),
  });
  return backingStream(kind, name, config);
}
