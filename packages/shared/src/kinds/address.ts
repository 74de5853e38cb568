import type { Field } from "../fields/index.ts";
import { own } from "../values/index.ts";
import { isKind, KINDS, type Kind, nameFault, SCHEMAS, SPREAD_TABLES } from "./registry.ts";
import type { ParentKey } from "./schema.ts";

/** Under the keys that a definition has for them. */
export type AddressParts = { kind: Kind; name: string } & Partial<Record<ParentKey, string>>;

/** The resource that it belongs to, if its kind has one. */
export function parentOf(parts: Omit<AddressParts, "name">): AddressParts | undefined {
  const { parent } = SCHEMAS[parts.kind];
  const name = parent && parts[parent.key];
  return parent && name !== undefined ? { kind: parent.kind, name } : undefined;
}

export function addressOf(parts: AddressParts): string {
  const parent = parentOf(parts);
  return parent ? `${parts.kind}/${parent.name}.${parts.name}` : `${parts.kind}/${parts.name}`;
}

export function parseAddress(address: string): AddressParts | undefined {
  const [, kind, first, second] = /^([a-z-]+)\/([^./]+)(?:\.(.+))?$/.exec(address) ?? [];
  if (!isKind(kind) || !first) return undefined;
  const { parent } = SCHEMAS[kind];
  if (!parent) return second === undefined ? { kind, name: first } : undefined;
  // Few kinds have names with dots or slashes.
  const isName = second !== undefined && (!/[./]/.test(second) || !nameFault(second, kind));
  return isName ? { kind, [parent.key]: first, name: second } : undefined;
}

/** The name on the server of the stream that a resource of this kind and name is. */
export const streamNameOf = (kind: Kind, name: string) => (SCHEMAS[kind].prefix ?? "") + name;

/** The name of what is kept in an account's JWT. No stream's name has a dot, so none is taken for it. */
export const claimsNameOf = (kind: Kind, name: string) => ({ stream: `.${kind}`, member: name });

/** The kind and name behind the `localKey` of such a name. */
export function parseLocalName(key: string): { kind: string; name: string } {
  const [stream = "", , name = ""] = key.split(" ");
  return { kind: stream.slice(1), name };
}

/** Whether deleting `name` deletes the stream, by itself or with its account. */
export const takesStream = (name: { stream: string; consumer?: string }, stream: string) =>
  name.consumer === undefined && (name.stream === stream || name.stream === claimsNameOf("account", "").stream);

/** The address under which others refer to a stream or to a bucket's backing stream. */
export const streamAddressOf = ({ kind, name }: AddressParts) => `stream/${streamNameOf(kind, name)}`;

export function backingAddressOf(address: string): string | undefined {
  const parts = address.startsWith("stream/") ? undefined : parseAddress(address);
  return parts && SCHEMAS[parts.kind].prefix ? streamAddressOf(parts) : undefined;
}

/** The addresses that a resource's parent may have: that of its stream first, then that of the bucket which this backs. */
export function parentAddressesOf(address: string): string[] {
  const parts = parseAddress(address);
  const parent = parts && parentOf(parts);
  if (!parent) return [];
  const stream = streamNameOf(parent.kind, parent.name);
  const buckets = KINDS.flatMap((kind) => {
    const { prefix } = SCHEMAS[kind];
    return prefix && stream.startsWith(prefix) ? `${kind}/${stream.slice(prefix.length)}` : [];
  });
  return [`stream/${stream}`, ...buckets];
}

/** The field behind a path in a plan's change; undefined for labels and record-only paths. */
export function fieldAt(address: string, path: string): Field | undefined {
  const kind = parseAddress(address)?.kind;
  return kind && own(SPREAD_TABLES[kind], path);
}
