import { byteLength, quote } from "../values/index.ts";
import { kvFields, objectStoreFields } from "./bucket.ts";
import { consumerFields } from "./consumer.ts";
import { onMessages } from "./effects.ts";
import type { FieldTable } from "./field.ts";
import { originFields, streamFields } from "./stream.ts";

export const KINDS = ["stream", "consumer", "kv", "object-store", "source"] as const;
export type Kind = (typeof KINDS)[number];
export type BucketKind = "kv" | "object-store";

const sourceFields: FieldTable = {
  ...originFields,
  name: {
    type: "string",
    format: "name",
    effects: onMessages("origins"),
    help: "The origin's name on the server, if it differs from the name in the address.",
  },
};

export const FIELD_TABLES: Readonly<Record<Kind, FieldTable>> = {
  stream: streamFields,
  consumer: consumerFields,
  kv: kvFields,
  "object-store": objectStoreFields,
  source: sourceFields,
};

export const BUCKET_PREFIX: Readonly<Record<BucketKind, string>> = { kv: "KV_", "object-store": "OBJ_" };

export function isKind(value: unknown): value is Kind {
  return KINDS.includes(value as Kind);
}

export function isBucket(kind: string): kind is BucketKind {
  return kind === "kv" || kind === "object-store";
}

export interface AddressParts {
  kind: Kind;
  name: string;
  /** Of a consumer or source. */
  stream?: string;
}

export function addressOf({ kind, name, stream }: AddressParts): string {
  return stream === undefined ? `${kind}/${name}` : `${kind}/${stream}.${name}`;
}

export function parseAddress(address: string): AddressParts | undefined {
  const [, kind, first, second] = /^([a-z-]+)\/([^./]+)(?:\.([^./]+))?$/.exec(address) ?? [];
  if (!isKind(kind) || !first || (kind === "consumer" || kind === "source") !== (second !== undefined))
    return undefined;
  return second === undefined ? { kind, name: first } : { kind, stream: first, name: second };
}

/** The address under which others refer to a stream or to a bucket's backing stream. */
export function streamAddressOf({ kind, name }: AddressParts): string {
  return `stream/${isBucket(kind) ? BUCKET_PREFIX[kind] : ""}${name}`;
}

/** Why NATS would not take `name` for a resource of that kind, or undefined if it would. */
export function nameFault(name: string, kind: Kind = "stream"): string | undefined {
  if (name === "") return "A name cannot be empty.";
  if (isBucket(kind) && !/^[-\w]+$/.test(name)) {
    return `The bucket name ${quote(name)} may hold only letters, digits, "-" and "_".`;
  }
  const forbidden = /[.*>/\\\s\p{Cc}\p{Cs}]/u.exec(name);
  if (forbidden) {
    return `The name ${quote(name)} holds ${quote(forbidden[0])}. NATS allows no dot, *, >, slash or white space in a name.`;
  }
  const most = 255 - (isBucket(kind) ? BUCKET_PREFIX[kind].length : 0);
  if (name.length > 60 && byteLength(name) > most) return `The name ${quote(name)} is longer than ${most} bytes.`;
  return undefined;
}
