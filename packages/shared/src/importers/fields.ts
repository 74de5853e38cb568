import type { Config } from "../fields/index.ts";
import { isObject, type Json, type JsonObject } from "../values/index.ts";
import { isUnset, type Note } from "./found.ts";

/** One object of another tool's file. It knows which keys were read, so that none is dropped in silence. */
export class Fields {
  readonly #unread: Map<string, Json>;
  readonly #children: Fields[] = [];

  constructor(
    private readonly values: JsonObject,
    readonly notes: Note[],
    private readonly path = "",
  ) {
    this.#unread = new Map(Object.entries(values));
  }

  /** Undefined for a key that is missing, null or empty text. */
  get(key: string): Json | undefined {
    this.#unread.delete(key);
    const value = Object.hasOwn(this.values, key) ? this.values[key] : undefined;
    return value === null || value === "" ? undefined : value;
  }

  /** Reads keys that mean the same in the API. `rename` gives the API's name. */
  copy(keys: string[], rename = (key: string) => key): Config {
    return defined(Object.fromEntries(keys.map((key) => [rename(key), this.get(key)])));
  }

  /** A nested map, or each of a list of maps. */
  blocks(key: string): Fields[] {
    const items = [this.get(key) ?? []].flat();
    if (!items.every(isObject)) this.drop(key, "it should be a map");
    const blocks = items.filter(isObject).map((item) => new Fields(item, this.notes, `${this.path}${key}.`));
    for (const block of blocks) this.#children.push(block);
    return blocks;
  }

  /** Reports a setting as left out, if it was made at all. */
  drop(key: string, why: string): undefined {
    if (isUnset(this.get(key))) return;
    this.notes.push({ code: "dropped", detail: `${this.path}${key} is left out: ${why}.` });
  }

  dropUnread(why: string): void {
    for (const key of [...this.#unread.keys()]) this.drop(key, why);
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
