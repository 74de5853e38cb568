import { KINDS, type Kind } from "../fields/index.ts";

export interface ResourceKey {
  help: string;
  kinds: readonly Kind[];
  /** What it may be, besides an expression. */
  values?: readonly (string | boolean)[];
}

const STORED: Kind[] = ["stream", "consumer", "kv", "object-store"];

/** The keys of a resource's definition. */
export const RESOURCE_KEYS = {
  kind: { kinds: KINDS, values: KINDS, help: "What it is." },
  name: { kinds: KINDS, help: "Its name in the address and, unless config.name is set, on the server." },
  stream: {
    kinds: ["consumer", "source"],
    help: "The stream that it belongs to, by the name in that stream's address.",
  },
  when: { kinds: KINDS, values: [true, false], help: "Leave the resource out unless this is true." },
  forEach: { kinds: KINDS, help: "Make one for each item of a list or map, known as each.key and each.value." },
  connection: { kinds: STORED, help: "A profile's name, or {profile, servers}. A consumer follows its stream." },
  config: { kinds: KINDS, help: "The JetStream API's own fields." },
  labels: { kinds: STORED, help: "Labels over the inherited ones; false removes one." },
  protect: {
    kinds: KINDS,
    values: [true, false],
    help: "Block every step that would delete it or discard its messages, also once the definition is gone.",
  },
  onRemove: { kinds: STORED, values: ["delete", "keep"], help: "What happens on the server when the definition goes." },
  onReplace: {
    kinds: ["stream", "kv", "object-store"],
    values: ["recreate", "migrate"],
    help: "For a change that NATS cannot make in place: start empty, or carry the messages over.",
  },
  adopt: {
    kinds: STORED,
    values: [true, false, "only"],
    help: "true imports it if it exists. only waits for something else to create it.",
  },
  ignore: { kinds: STORED, help: "Config fields that are set on creation and then left to others." },
  backingStream: { kinds: ["kv", "object-store"], help: "config, labels, protect and ignore for the bucket's stream." },
} as const satisfies Record<string, ResourceKey>;

export const MANIFEST_KEYS = {
  $schema: "Where an editor finds the JSON Schema. Headgate does not read it.",
  description: "Free text for people.",
  variables: "This document's own defaults, read as vars.NAME.",
  defaultLabels: "Labels for every resource in this document.",
  resources: "The streams, consumers, buckets and sources.",
} as const;

export const BACKING_KEYS = ["config", "labels", "protect", "ignore"] as const;

export function keysOfKind(kind: Kind): string[] {
  return Object.entries<ResourceKey>(RESOURCE_KEYS)
    .filter(([, key]) => key.kinds.includes(kind))
    .map(([name]) => name);
}
