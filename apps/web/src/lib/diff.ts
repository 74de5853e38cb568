import type { FieldType } from "@headgate/shared/fields";
import { canonicalJson, equal, isObject, type Json, own } from "@headgate/shared/values";

/** One item of a list, or one key of a map, on both sides. `undefined` is the side that lacks it. */
export interface ItemDiff {
  name?: string;
  type: FieldType | undefined;
  before: Json | undefined;
  after: Json | undefined;
}

/** Lists and maps item by item; undefined for any other pair of values. */
export function diffItems(type: FieldType | undefined, before: Json, after: Json): ItemDiff[] | undefined {
  if (before === null && after === null) return undefined;
  const [oldList, newList] = [before ?? [], after ?? []];
  if (Array.isArray(oldList) && Array.isArray(newList)) {
    const list = type?.type === "list" ? type : undefined;
    return (list?.ordered ? diffByPosition : diffAsSets)(oldList, newList).map((item) => ({
      ...item,
      type: list?.item,
    }));
  }
  const [oldMap, newMap] = [before ?? {}, after ?? {}];
  if (!isObject(oldMap) || !isObject(newMap)) return undefined;
  return Object.keys({ ...oldMap, ...newMap }).map((key) => ({
    name: key,
    type: type?.type === "object" ? own(type.fields, key) : undefined,
    before: own(oldMap, key),
    after: own(newMap, key),
  }));
}

export function isUnchanged({ before, after }: ItemDiff): boolean {
  return equal(before, after);
}

type Pair = Pick<ItemDiff, "before" | "after">;

function diffByPosition(before: Json[], after: Json[]): Pair[] {
  return Array.from({ length: Math.max(before.length, after.length) }, (_, i) => ({
    before: before[i],
    after: after[i],
  }));
}

function diffAsSets(before: Json[], after: Json[]): Pair[] {
  const [had, has] = [new Set(before.map(canonicalJson)), new Set(after.map(canonicalJson))];
  return [
    ...before.map((item) => ({ before: item, after: has.has(canonicalJson(item)) ? item : undefined })),
    ...after.filter((item) => !had.has(canonicalJson(item))).map((item) => ({ before: undefined, after: item })),
  ];
}
