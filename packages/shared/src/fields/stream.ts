import { atLeast } from "../values/index.ts";
import type { FieldTable, FieldType } from "./field.ts";

const MAX_INT32 = 2 ** 31 - 1;
const limit = { group: "Limits", default: -1, unlimited: true, min: -1 } as const;
const flag = { type: "boolean", group: "Features", default: false } as const;
const subject: FieldType = { type: "string", format: "subject" };

const transform: FieldType = {
  type: "object",
  fields: {
    src: { ...subject, help: "The subjects to transform.", aliases: ["source"] },
    dest: { type: "string", help: "What they become, such as copy.{{wildcard(1)}}.", aliases: ["destination"] },
  },
};

/** A mirror's origin, or one entry of `sources`. */
export const originFields: FieldTable = {
  name: { type: "string", format: "name", required: true, help: "The stream to copy from, by its name on the server." },
  filter_subject: { ...subject, help: "Copy only the messages on this subject." },
  subject_transforms: {
    type: "list",
    item: transform,
    since: "2.10",
    help: "Copy only these subjects, and rename them on the way.",
  },
  opt_start_seq: { type: "integer", min: 0, default: 0, help: "Start copying at this sequence number." },
  opt_start_time: { type: "time", help: "Start copying at this time." },
  external: {
    type: "object",
    help: "Where the origin is, if in another account or domain.",
    aliases: ["domain"],
    fields: {
      api: { ...subject, required: true, help: "The origin's API prefix, such as $JS.hub.API." },
      deliver: { ...subject, help: "The prefix of the subject that delivers its messages." },
    },
  },
  consumer: {
    type: "object",
    since: "2.14",
    help: "A durable consumer on the origin to copy through.",
    fields: {
      name: { type: "string", format: "name", required: true, help: "The consumer's name." },
      deliver_subject: { ...subject, required: true, help: "The subject that it delivers to." },
    },
  },
};

export const streamFields = {
  name: {
    type: "string",
    format: "name",
    group: "General",
    mutability: "replace",
    help: "The name on the server, if it differs from the name in the address.",
  },
  description: { type: "string", maxBytes: 4096, group: "General", help: "Free text for people." },
  subjects: {
    type: "list",
    item: subject,
    group: "General",
    derived: true,
    help: "The subjects whose messages are stored. Without any, and without a mirror or source, the stream's own name.",
  },
  retention: {
    type: "enum",
    values: ["limits", "interest", "workqueue"],
    default: "limits",
    group: "General",
    mutability: "replace",
    except: {
      note: "From NATS 2.10, limits and interest change into each other in place.",
      inPlace: (before, after, version) => atLeast(version, "2.10") && before !== "workqueue" && after !== "workqueue",
    },
    help: "When a message goes: at a limit, once every consumer has acknowledged it, or once one has.",
  },
  storage: {
    type: "enum",
    values: ["file", "memory"],
    default: "file",
    group: "General",
    mutability: "replace",
    help: "Where messages are kept. A memory stream on a single server is gone after a restart.",
  },
  max_age: {
    type: "duration",
    min: 100_000_000,
    group: "Limits",
    default: 0,
    unlimited: true,
    discards: true,
    aliases: ["ttl"],
    help: "How long a message is kept.",
  },
  max_msgs: { ...limit, type: "integer", discards: true, aliases: ["max_messages"], help: "The most messages kept." },
  max_bytes: {
    ...limit,
    type: "size",
    discards: true,
    help: "The most bytes kept. It is reserved against the account's quota.",
  },
  max_msgs_per_subject: { ...limit, type: "integer", discards: true, help: "The most messages kept on each subject." },
  max_msg_size: {
    ...limit,
    type: "size",
    max: MAX_INT32,
    aliases: ["max_value_size"],
    help: "The largest message accepted. Stored messages stay.",
  },
  max_consumers: {
    ...limit,
    type: "integer",
    mutability: "replace",
    except: { note: "In place from NATS 2.12.5.", inPlace: (_before, _after, version) => atLeast(version, "2.12.5") },
    help: "The most consumers that the stream may have.",
  },
  discard: {
    type: "enum",
    values: ["old", "new"],
    default: "old",
    group: "Limits",
    help: "At a limit, drop the oldest message or refuse the new one.",
  },
  discard_new_per_subject: {
    ...flag,
    group: "Limits",
    aliases: ["discard_per_subject"],
    help: "Refuse a new message at the per-subject limit too. Needs discard: new and max_msgs_per_subject.",
  },
  duplicate_window: {
    type: "duration",
    min: 100_000_000,
    group: "Limits",
    default: 0,
    derived: true,
    help: "How long a Nats-Msg-Id is remembered. Left out, 2m or max_age if that is shorter.",
  },
  consumer_limits: {
    type: "object",
    group: "Limits",
    since: "2.10",
    help: "Defaults and ceilings for the stream's consumers.",
    fields: {
      max_ack_pending: {
        type: "integer",
        min: -1,
        default: 0,
        help: "The most unacknowledged messages of a consumer.",
      },
      inactive_threshold: {
        type: "duration",
        default: 0,
        help: "How long a consumer may be idle before it is deleted.",
      },
    },
  },
  mirror: {
    type: "object",
    fields: originFields,
    group: "Copies",
    mutability: "replace",
    except: {
      note: "From NATS 2.12, removing it promotes the mirror in place, with its messages.",
      inPlace: (_before, after, version) => after === null && atLeast(version, "2.12"),
    },
    help: "Make this stream an exact copy of another. It excludes subjects and sources.",
  },
  sources: {
    type: "list",
    item: { type: "object", fields: originFields },
    group: "Copies",
    help: "Streams whose messages are copied into this one.",
  },
  mirror_direct: {
    ...flag,
    group: "Copies",
    derived: true,
    help: "The mirror answers direct reads for its origin. The server copies it from a local origin's allow_direct.",
  },
  republish: {
    type: "object",
    group: "Copies",
    mutability: "replace",
    except: { note: "In place from NATS 2.10.", inPlace: (_before, _after, version) => atLeast(version, "2.10") },
    help: "Publish each stored message again on another subject.",
    fields: {
      src: { ...subject, default: ">", aliases: ["source"], help: "The stored subjects to publish again." },
      dest: { type: "string", required: true, aliases: ["destination"], help: "Where to publish them." },
      headers_only: { type: "boolean", default: false, help: "Leave the body out." },
    },
  },
  subject_transform: { ...transform, group: "Copies", since: "2.10", help: "Rename subjects before storing." },
  num_replicas: {
    type: "integer",
    min: 0,
    max: 5,
    default: 1,
    group: "Placement",
    aliases: ["replicas"],
    help: "How many servers hold a copy. Above 1 needs a cluster.",
  },
  placement: {
    type: "object",
    group: "Placement",
    help: "Which servers may hold the stream.",
    fields: {
      cluster: { type: "string", help: "The cluster's name." },
      tags: { type: "list", item: { type: "string" }, help: "Tags that each of the servers must have." },
    },
  },
  compression: {
    type: "enum",
    values: ["none", "s2"],
    default: "none",
    group: "Features",
    since: "2.10",
    help: "Compress stored messages.",
  },
  first_seq: {
    type: "integer",
    min: 0,
    default: 0,
    group: "Features",
    since: "2.10",
    aliases: ["first_sequence"],
    help: "The first message's sequence number. Raising it later makes the next restart purge the stream.",
  },
  allow_direct: { ...flag, help: "Let clients read single messages from any replica." },
  allow_rollup_hdrs: {
    ...flag,
    derived: true,
    aliases: ["allow_rollup"],
    help: "Let a message with Nats-Rollup replace earlier ones.",
  },
  no_ack: { ...flag, help: "Store messages without answering the publisher." },
  deny_delete: { ...flag, mutability: "one-way", help: "Refuse to delete single messages." },
  deny_purge: { ...flag, mutability: "one-way", help: "Refuse to purge the stream." },
  sealed: { ...flag, mutability: "one-way", help: "Make the stream read-only for ever. Its messages stop ageing." },
  allow_msg_ttl: { ...flag, since: "2.11", mutability: "one-way", help: "Let a message carry its own Nats-TTL." },
  subject_delete_marker_ttl: {
    type: "duration",
    min: 1_000_000_000,
    default: 0,
    group: "Features",
    since: "2.11",
    aliases: ["limit_marker_ttl", "marker_ttl"],
    help: "Leave a marker for this long when a subject's last message ages out. Turns on allow_msg_ttl and rollups.",
  },
  allow_msg_schedules: {
    ...flag,
    since: "2.12",
    mutability: "one-way",
    help: "Let messages be scheduled for later. Turns on rollups.",
  },
  allow_msg_counter: { ...flag, since: "2.12", mutability: "replace", help: "Make each subject a counter." },
  allow_atomic: { ...flag, since: "2.12", help: "Accept batches that are stored whole or not at all." },
  allow_batched: { ...flag, since: "2.14", help: "Accept fast batched publishing." },
  persist_mode: {
    type: "enum",
    values: ["default", "async"],
    default: "default",
    group: "Features",
    since: "2.12",
    mutability: "replace",
    help: "With async, a publish is answered before it reaches the disk. Needs file storage and one replica.",
  },
} as const satisfies FieldTable;
