import { type Field, type FieldTable, HARMLESS, onMessages } from "../../fields/index.ts";

/** A limit in a JWT, where -1 is none and 0 allows nothing. */
export const limit = (type: "integer" | "size", help: string): Field => ({
  type,
  min: -1,
  default: -1,
  unlimited: true,
  keepsZero: true,
  effects: HARMLESS,
  help,
});

/** One where 0 is no limit either. */
const ceiling = (type: "integer" | "size", help: string): Field => ({ ...limit(type, help), keepsZero: undefined });

export const toggle = (help: string, on = false): Field => ({ type: "boolean", default: on, effects: HARMLESS, help });

const storage = (help: string): Field => ({ ...limit("size", help), effects: onMessages("jetstream") });

export const jetStreamLimits = {
  disk_storage: storage("Bytes on disk, over all streams and replicas. With mem_storage also 0, JetStream is off."),
  mem_storage: storage("Bytes in memory, over all streams and replicas."),
  streams: ceiling("integer", "How many streams and buckets it may have."),
  consumer: { ...ceiling("integer", "How many consumers each stream may have."), aliases: ["consumers"] },
  max_ack_pending: ceiling("integer", "The highest max_ack_pending of a consumer."),
  disk_max_stream_bytes: ceiling("size", "The highest max_bytes of a stream on disk."),
  mem_max_stream_bytes: ceiling("size", "The highest max_bytes of a stream in memory."),
  max_bytes_required: toggle("Every stream must set max_bytes."),
} satisfies FieldTable;

/** A tier has to name both, since one that names nothing could not be told from none. */
const tierStorage = (help: string): Field => ({
  type: "size",
  min: -1,
  keepsZero: true,
  required: true,
  effects: onMessages("jetstream"),
  help: `${help} -1 is no limit.`,
});

export const tierFields: FieldTable = {
  ...jetStreamLimits,
  disk_storage: tierStorage("Bytes on disk."),
  mem_storage: tierStorage("Bytes in memory."),
};

export const TIERS = ["R1", "R2", "R3", "R4", "R5"];

export const accountFields: FieldTable = {
  key: {
    type: "string",
    group: "General",
    effects: HARMLESS,
    help: "The public key of the account to adopt. A new account gets its own.",
  },
  description: { type: "string", maxBytes: 8192, group: "General", effects: HARMLESS, help: "Free text for people." },
  limits: {
    type: "object",
    spread: true,
    group: "Limits",
    effects: HARMLESS,
    help: "What the account may use. A new one has no limit that is not named.",
    fields: {
      conn: { ...limit("integer", "Client connections, over all servers."), aliases: ["connections", "conns"] },
      leaf: limit("integer", "Leaf node connections."),
      subs: {
        ...limit("integer", "Subscriptions of each connection. At least 4, for Headgate's own."),
        aliases: ["subscriptions"],
      },
      payload: limit("size", "The size of one message."),
      data: limit("size", "Bytes of data. Servers store this, and do not enforce it."),
      imports: limit("integer", "Imports. Each stream that it copies from another tenant takes five."),
      exports: limit("integer", "Exports. Each stream that it shares takes five."),
      wildcards: toggle("Exports may have wildcards, which sharing needs.", true),
      disallow_bearer: toggle("Refuse credentials that are bearer tokens."),
      ...jetStreamLimits,
      tiered_limits: {
        type: "object",
        effects: onMessages("jetstream"),
        help: "JetStream limits for each number of replicas, in place of those above.",
        fields: Object.fromEntries(
          TIERS.map((tier): [string, Field] => [
            tier,
            {
              type: "object",
              fields: tierFields,
              effects: HARMLESS,
              help: `For streams with num_replicas ${tier[1]}.`,
            },
          ]),
        ),
      },
    },
  },
};
