import {
  Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  Pair,
  parseDocument,
  type Scalar,
  type ToStringOptions,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { equal, isObject, type Json, type JsonObject, own } from "../values/index.ts";

/** Under this schema every scalar is the text that was typed, so `007` or a 64-bit number is written back as it was. */
export const AS_TYPED = { schema: "failsafe", uniqueKeys: false } as const;

/** Changes a document that means `before` so that it means `after`, and leaves alone every node that need not change. */
export function reconcile(document: Document, before: Json, after: Json): void {
  const targets = new Map<unknown, Node | undefined>();
  visit(document, { Alias: (_key, alias) => void targets.set(alias, alias.resolve(document)) });

  function update(node: unknown, from: Json | undefined, to: Json): unknown {
    if (equal(from, to)) return node;
    // A change made through an alias belongs to this place only, so it becomes a fresh copy.
    if (isMap(node) && isObject(from) && isObject(to)) return updateMap(node, from, to);
    if (isSeq(node) && Array.isArray(from) && Array.isArray(to)) return updateList(node, from, to);
    return Object.assign(nodeOf(to), commentsOf(node));
  }

  function updateMap(map: YAMLMap, from: JsonObject, to: JsonObject): YAMLMap {
    if (map.items.length === 0) map.flow = false;
    const gone = Object.keys(from).filter((key) => own(to, key) === undefined);
    const pairOf = (key: string) => map.items.find((pair) => keyOf(pair) === key);

    const [oldKey, newKey = ""] = renameIn(from, to) ?? [];
    const renamed = oldKey !== undefined && pairOf(oldKey);
    if (renamed) renamed.key = Object.assign(nodeOf(newKey), commentsOf(renamed.key));

    // A merged key cannot be taken out again, so the merge gives way to the keys that stay.
    const merged = gone.length === 0 && pairOf("<<");
    map.items = map.items.filter((pair) => pair === merged || own(to, keyOf(pair)) !== undefined);
    const keys = Object.keys(to);
    for (const [index, key] of keys.entries()) {
      const value = to[key] ?? null;
      const pair = pairOf(key);
      if (pair) pair.value = pair === renamed ? pair.value : update(pair.value, own(from, key), value);
      else if (!merged || !equal(own(from, key), value)) {
        const next = map.items.findIndex((other) => !merged && keys.indexOf(keyOf(other)) > index);
        map.items.splice(next < 0 ? map.items.length : next, 0, new Pair(nodeOf(key), nodeOf(value)));
      }
    }
    return map;
  }

  function updateList(list: YAMLSeq, from: Json[], to: Json[]): YAMLSeq {
    if (list.items.length === 0) list.flow = false;
    const { head, tail } = sharedEnds(from, to, equal);
    const old = list.items.slice(head, from.length - tail);
    const middle = to
      .slice(head, to.length - tail)
      .map((value, index) => (index < old.length ? update(old[index], from[head + index], value) : nodeOf(value)));
    list.items.splice(head, old.length, ...middle);
    // The comment above a list's first item is held by the list.
    if (head === 0 && middle.length === 0) list.commentBefore = undefined;
    if (isNode(list.items[0])) list.items[0].spaceBefore = false;
    return list;
  }

  document.contents = update(document.contents, before, after) as Node;

  // An anchor that went with its node moves to its first alias.
  visit(document, {
    Alias: (_key, alias) => (alias.resolve(document) ? undefined : (targets.get(alias)?.clone() as Node | undefined)),
  });
}

/** The old and the new key, if one key has gone and another has come with its value. */
export function renameIn(from: JsonObject, to: JsonObject): [string, string] | undefined {
  const [gone, ...alsoGone] = Object.keys(from).filter((key) => own(to, key) === undefined);
  const [added, ...alsoAdded] = Object.keys(to).filter((key) => own(from, key) === undefined);
  if (gone === undefined || added === undefined || alsoGone.length + alsoAdded.length > 0) return undefined;
  return equal(from[gone], to[added]) ? [gone, added] : undefined;
}

/** How many items two lists share at their start, and then at their end. */
export function sharedEnds<T>(a: readonly T[], b: readonly T[], same: (x?: T, y?: T) => boolean) {
  const most = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < most && same(a[head], b[head])) head++;
  while (head + tail < most && same(a.at(-1 - tail), b.at(-1 - tail))) tail++;
  return { head, tail };
}

/** A value as YAML text, quoted wherever a reader would take it for something else. */
export function toYaml(value: Json, style?: ToStringOptions): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(place, scalar) {
      // Unquoted, this key would merge its map into the one around it.
      if (place === "key" && scalar.value === "<<") scalar.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, ...style });
}

function nodeOf(value: Json): Node {
  return parseDocument(value === "<<" ? '"<<"' : toYaml(value), AS_TYPED).contents as Node;
}

export function keyOf(pair: Pair): string {
  return String((pair.key as Scalar).value);
}

function commentsOf(node: unknown) {
  if (!isScalar(node) && !isCollection(node) && !isAlias(node)) return {};
  const { comment, commentBefore, spaceBefore } = node;
  return { comment, commentBefore, spaceBefore, ...(!isAlias(node) && { anchor: node.anchor }) };
}

export function toInlineYaml(value: Json): string {
  return toYaml(value, { collectionStyle: "flow", flowCollectionPadding: false }).trim();
}
