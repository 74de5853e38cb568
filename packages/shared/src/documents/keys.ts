import { type Kind, SCHEMAS, WRITTEN_KINDS } from "../kinds/index.ts";

export interface ResourceKey {
  help: string;
  /** What it may be, besides an expression. */
  values?: readonly (string | boolean)[];
}

/** The keys of a resource's definition. */
export const RESOURCE_KEYS = {
  kind: { values: WRITTEN_KINDS, help: "What it is." },
  name: { help: "Its name in the address and, unless config.name is set, on the server. For an entry, its key." },
  stream: {
    help: "The stream that it belongs to, by the name in that stream's address.",
  },
  bucket: { help: "The KV bucket that it belongs to, by the name in that bucket's address." },
  when: { values: [true, false], help: "Leave the resource out unless this is true." },
  forEach: { help: "Make one for each item of a list or map, known as each.key and each.value." },
  connection: {
    help: "A profile's name, or {profile, servers}. A consumer follows its stream, and an entry its bucket.",
  },
  config: { help: "The JetStream API's own fields, or for an account or a user the JWT's." },
  labels: { help: "Labels over the inherited ones; false removes one." },
  protect: {
    values: [true, false],
    help: "Block every step that would delete it or discard its messages, also once the definition is gone.",
  },
  onRemove: { values: ["delete", "keep"], help: "What happens on the server when the definition goes." },
  onReplace: {
    values: ["recreate", "migrate"],
    help: "For a change that NATS cannot make in place: start empty, or carry the messages over.",
  },
  adopt: {
    values: [true, false, "only"],
    help: "true imports it if it exists. only waits for something else to create it.",
  },
  ignore: { help: "Config fields that are set on creation and then left to others." },
  shareWith: { help: "Tenants under the same operator that may mirror or source it, as globs over their slugs." },
  alerts: { help: "When health findings are raised: fill, lag, or a finding's code. false turns one off, or all." },
  backup: { help: "Scheduled backups, such as {every: 24h, keep: 7}. false turns them off." },
  backingStream: { help: "config, labels, protect and ignore for the bucket's stream." },
} as const satisfies Record<string, ResourceKey>;

export const MANIFEST_KEYS = {
  $schema: "Where an editor finds the JSON Schema. Headgate does not read it.",
  description: "Free text for people.",
  variables: "This document's own defaults, read as vars.NAME.",
  defaultLabels: "Labels for every resource in this document.",
  resources: "The streams, consumers, buckets, entries, sources, accounts and users.",
} as const;

export const BACKING_KEYS = ["config", "labels", "protect", "ignore"] as const;

const EVERY_KIND = ["kind", "name", "when", "forEach", "config", "protect"];

export function keysOfKind(kind: Kind): string[] {
  const { keys, parent } = SCHEMAS[kind];
  const known = [...EVERY_KIND, ...keys, parent?.key];
  return Object.keys(RESOURCE_KEYS).filter((key) => known.includes(key));
}

export function requiredKeysOf(kind: Kind): string[] {
  const { parent } = SCHEMAS[kind];
  return parent ? ["name", parent.key] : ["name"];
}
