import { type Config, describe } from "../fields/index.ts";
import { isObject, type Json, type JsonObject, own } from "../values/index.ts";
import { type Fault, isUnset, type Note } from "./found.ts";

/** How a tool reads the keys of one type. `read` gives undefined for a value that the tool would refuse. */
export interface KeyType {
  keys: string[];
  expected: string;
  read(value: Json): Json | undefined;
}

/** One object of another tool's file. It knows which keys were read, so that none is dropped in silence. */
export class Fields {
  readonly #unread: Set<string>;
  readonly #children: Fields[] = [];

  constructor(
    private readonly values: JsonObject,
    private readonly types: KeyType[] = [],
    readonly notes: Note[] = [],
    readonly faults: Fault[] = [],
    private readonly path = "",
  ) {
    this.#unread = new Set(Object.keys(values));
  }

  /** Undefined for a key that is missing, null or empty text, and for a value that is refused. */
  get(key: string): Json | undefined {
    this.#unread.delete(key);
    const value = own(this.values, key);
    if (value === undefined || value === null || value === "") return undefined;
    const type = this.types.find(({ keys }) => keys.includes(key));
    return type ? (type.read(value) ?? this.refuse(key, type.expected)) : value;
  }

  /** Reads keys that mean the same in the API. `rename` gives the API's name. */
  copy(keys: string[], rename = (key: string) => key): Config {
    return defined(Object.fromEntries(keys.map((key) => [rename(key), this.get(key)])));
  }

  /** Each of a list of maps. */
  blocks(key: string): Fields[] {
    const items = [this.get(key) ?? []].flat();
    if (!items.every(isObject)) this.refuse(key, "a map of fields, or a list of those");
    const blocks = items
      .filter(isObject)
      .map((item) => new Fields(item, this.types, this.notes, this.faults, `${this.path}${key}.`));
    for (const block of blocks) this.#children.push(block);
    return blocks;
  }

  /** A nested map, which Terraform keeps in a list of one. */
  block(key: string): Fields | undefined {
    const [first, second] = this.blocks(key);
    return second ? this.refuse(key, "one map") : first;
  }

  /** Reports a value that cannot be read. */
  refuse(key: string, expected: string): undefined {
    if (this.faults.some((fault) => fault.source === this.values && fault.key === key)) return;
    const detail = `${this.path}${key} cannot be read. Expected ${expected}, but found ${describe(this.values[key])}.`;
    this.faults.push({ source: this.values, key, detail });
  }

  /** Reports a setting as left out, if it was made at all. */
  drop(key: string, why: string): undefined {
    if (isUnset(this.get(key))) return;
    this.notes.push({ code: "dropped", detail: `${this.path}${key} is left out: ${why}.` });
  }

  dropUnread(why: string): void {
    for (const key of [...this.#unread]) this.drop(key, why);
    for (const child of this.#children) child.dropUnread(why);
  }
}

export function defined(config: Record<string, Json | undefined>): Config {
  return Object.fromEntries(Object.entries(config).filter(([, value]) => value !== undefined)) as Config;
}

/** Both tools send a list of one filter as `filter_subject`. */
export function filters(one: Json | undefined, many: Json | undefined): Config {
  const single = one === undefined && Array.isArray(many) && many.length === 1;
  return defined(single ? { filter_subject: many[0] } : { filter_subject: one, filter_subjects: many });
}

/** The tools' names for the API's fields, where they differ by more than their spelling. */
const OTHER_NAMES: Record<string, string[]> = {
  num_replicas: ["replicas"],
  max_age: ["ttl"],
  max_bytes: ["maxbucketsize", "maxrequestmaxbytes"],
  max_msgs_per_subject: ["history"],
  max_msg_size: ["maxvaluesize"],
  subject_delete_marker_ttl: ["limitmarkerttl"],
  discard_new_per_subject: ["discardpersubject"],
  allow_rollup_hdrs: ["allowrollup"],
  first_seq: ["firstsequence"],
  sources: ["source"],
  filter_subject: ["filtersubjects"],
  max_deliver: ["maxdelivery"],
  deliver_subject: ["deliverysubject"],
  idle_heartbeat: ["heartbeat", "heartbeatinterval"],
  max_batch: ["maxrequestbatch"],
  max_expires: ["maxrequestexpires"],
};

/** The key of a tool's object that an API field came from, to point a fault at its line. */
export function keyBehind(field: string, source: JsonObject): string {
  const bare = (key: string) => key.toLowerCase().replaceAll("_", "");
  const names = [bare(field), ...(OTHER_NAMES[field] ?? [])];
  return Object.keys(source).find((key) => names.includes(bare(key)) && !isUnset(source[key])) ?? field;
}
