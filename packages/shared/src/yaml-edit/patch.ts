// Edits YAML where it stands: only the characters of what changes are replaced.

import {
  type CST,
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  type Pair,
  type ParsedNode,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { canonicalJson, equal, isObject, type Json, type JsonObject, own } from "../values/index.ts";
import { keyOf, renameIn, sharedEnds, toInlineYaml } from "./reconcile.ts";
import type { Source } from "./source.ts";

type Entry = Pair<ParsedNode, ParsedNode | null>;
/** What introduces a value in a block: its key and colon, or its dash. A value in brackets has none. */
type Lead = { kind: "key" | "dash"; start: number; end: number };

/**
 * Changes the text of `root`, which means `before`, to mean `after`. It does not follow anchors, tags or merges, so
 * the caller reads the result back. `print` writes a new block in the text's style.
 */
export function patch(
  source: Source,
  root: ParsedNode,
  before: Json,
  after: Json,
  print: (value: Json) => string,
): void {
  const lines = (value: Json, indent: string) =>
    print(value)
      .replace(/\n$/, "")
      .replace(/\n(?=.)/g, `\n${indent}`);
  const startOf = (item: ParsedNode | Entry) => (isPair(item) ? item.key : item).range[0];

  function endOf(item: ParsedNode | Entry): number {
    if (isPair(item)) return endOf(item.value ?? item.key);
    const last = isCollection(item) && !item.flow && item.items.at(-1);
    return last ? endOf(last as ParsedNode | Entry) : source.inkBefore(item.range[1]);
  }

  function update(node: ParsedNode, from: Json | undefined, to: Json, lead?: Lead): void {
    if (equal(from, to)) return;
    if (isMap(node) && isObject(from) && isObject(to) && updateMap(node, from, to)) return;
    if (isSeq(node) && Array.isArray(from) && Array.isArray(to) && from.length > 0 && to.length > 0)
      updateList(node, from, to);
    else if (lead) rewrite(node, to, lead);
    else
      cutInline(
        startOf(node),
        endOf(node),
        `${startOf(node) === node.range[1] ? " " : ""}${quotedLike(node, to) ?? inline(to)}`,
      );
  }

  function rewrite(node: ParsedNode, to: Json, lead: Lead): void {
    const indent = source.indentAt(lead.start);
    const text =
      lead.kind === "key" ? lines({ k: to }, indent).slice("k:".length) : lines([to], indent).slice("-".length);
    const [start, end] = [startOf(node), endOf(node)];
    const word = quotedLike(node, to) ?? text.slice(1);
    if (isScalar(node) && start < end && end <= source.lineEnd(start) && !text.includes("\n")) {
      source.replace(start, end, word);
      return;
    }
    const comments = source.commentsIn(lead.end, source.lineEnd(end));
    const beside = comments[0] && comments[0].at < source.lineEnd(lead.end) ? comments.shift() : undefined;
    const [head, ...body] = text.split("\n");
    const remark = beside ? source.text.slice(source.inkBefore(beside.at), source.lineEnd(beside.at)) : "";
    const kept = comments.map((comment) => indent + comment.text);
    source.replace(lead.end, source.lineEnd(end), [head + remark, ...body, ...kept].join("\n"));
  }

  /** Within brackets, where a comment that stays needs the end of a line. */
  function cutInline(start: number, end: number, text = ""): void {
    const comments = source.commentsIn(start, end).map((comment) => ` ${comment.text}\n${source.indentAt(start)}`);
    source.replace(start, end, text + comments.join(""));
  }

  function removeInline(items: (ParsedNode | Entry)[], stays: (index: number) => boolean): void {
    const last = items.findLastIndex((_item, index) => stays(index));
    for (const [index, item] of items.entries()) {
      const [previous, next] = [items[index - 1], items[index + 1]];
      if (stays(index)) continue;
      if (next && index < last) cutInline(startOf(item), startOf(next));
      else if (previous) cutInline(endOf(previous), endOf(item));
    }
  }

  /** False if no key stays to hold the map's place. */
  function updateMap(map: YAMLMap.Parsed, from: JsonObject, to: JsonObject): boolean {
    const pairs = map.items as Entry[];
    const [oldKey, newKey] = renameIn(from, to) ?? [];
    const nameOf = (pair: Entry) => (keyOf(pair) === oldKey ? (newKey ?? "") : keyOf(pair));
    const stays = (pair: Entry) => own(to, nameOf(pair)) !== undefined || keyOf(pair) === "<<";
    const staying = pairs.filter(stays);
    const [first] = staying;
    if (!first) return false;

    for (const pair of staying) {
      const value = own(to, keyOf(pair));
      const colon = pair.srcToken?.sep?.find(({ type }) => type === "map-value-ind");
      const lead =
        map.flow || !colon ? undefined : ({ kind: "key", start: startOf(pair), end: colon.offset + 1 } as const);
      if (keyOf(pair) === oldKey) source.replace(startOf(pair), endOf(pair.key), inline(nameOf(pair)));
      else if (pair.value && value !== undefined) update(pair.value, own(from, keyOf(pair)), value, lead);
    }
    const keys = Object.keys(to);
    for (const [index, [key, value]] of Object.entries(to).entries()) {
      if (key === newKey || equal(own(from, key), value) || pairs.some((pair) => keyOf(pair) === key)) continue;
      const next = staying.findIndex((pair) => keys.indexOf(nameOf(pair)) > index);
      // A key that shares its line with a dash stays there.
      const pinned = map.flow || source.opensLine(startOf(first)) ? undefined : first;
      const previous = staying[(next < 0 ? staying.length : next) - 1] ?? pinned;
      const indent = source.indentAt(startOf(first));
      const text = map.flow ? `${inline(key)}: ${inline(value)}` : lines({ [key]: value }, indent);
      const gap = map.flow ? ", " : `\n${indent}`;
      const at = !previous ? startOf(first) : map.flow ? endOf(previous) : source.lineEnd(endOf(previous));
      source.replace(at, at, previous ? gap + text : text + gap);
    }
    if (map.flow) removeInline(pairs, (index) => stays(pairs[index] as Entry));
    else for (const pair of pairs) if (!stays(pair)) removePair(pair);
    return true;
  }

  /** Its comments stay, since clearing a field is also how a new value is typed. */
  function removePair(pair: Entry): void {
    const [start, end] = [startOf(pair), source.lineEnd(endOf(pair))];
    const kept = source.commentsIn(start, end).map(({ text }) => text);
    if (kept.length > 0) source.replace(start, end, kept.join(`\n${source.indentAt(start)}`));
    else if (source.opensLine(start)) source.replace(source.lineStart(start), end + 1, "");
    else source.replace(source.inkBefore(start), end, "");
  }

  function updateList(list: YAMLSeq.Parsed, from: Json[], to: Json[]): void {
    const items = list.items as ParsedNode[];
    const tokens = list.flow ? [] : (list.srcToken as CST.BlockSequence).items.flatMap(({ start }) => start);
    const dashes = tokens.filter(({ type }) => type === "seq-item-ind").map(({ offset }) => offset);
    const { head, tail } = sharedEnds(from, to, equal);
    const updateItem = (index: number, value: Json = null) => {
      const start = dashes[index];
      const lead = start === undefined ? undefined : ({ kind: "dash", start, end: start + 1 } as const);
      update(items[index] as ParsedNode, from[index], value, lead);
    };
    const linesOf = (index: number) => itemLines(dashes[index] ?? 0, items[index] as ParsedNode);

    const middle = to.slice(head, to.length - tail);
    const origins = originsIn(from.slice(head, from.length - tail), middle);
    if (!list.flow && origins.some((origin, index) => (origin ?? index) !== index)) {
      // Items that change places take their comments along.
      const indent = source.indentAt(dashes[0] ?? 0);
      const texts = origins.map((origin, index) =>
        origin === undefined
          ? `${indent}${lines(middle.slice(index, index + 1), indent)}\n`
          : source.copy(...linesOf(head + origin), () => updateItem(head + origin, middle[index])),
      );
      for (let index = head, last = from.length - tail - 1; index <= last; index++)
        source.replace(...linesOf(index), texts.splice(0, index < last ? 1 : texts.length).join(""));
      return;
    }

    const paired = Math.min(from.length, to.length) - tail;
    for (let index = head; index < paired; index++) updateItem(index, to[index]);
    const added = to.slice(paired, to.length - tail);
    if (added.length > 0) {
      const [previous, first] = [items[paired - 1], dashes[0] ?? startOf(items[0] as ParsedNode)];
      const gap = list.flow ? ", " : `\n${source.indentAt(first)}`;
      const text = list.flow ? added.map(inline).join(gap) : lines(added, source.indentAt(first));
      const at = !previous ? first : list.flow ? endOf(previous) : source.lineEnd(endOf(previous));
      source.replace(at, at, previous ? gap + text : text + gap);
    }
    const stays = (index: number) => index < paired || index >= from.length - tail;
    if (list.flow) removeInline(items, stays);
    for (const index of dashes.keys()) if (!stays(index)) source.replace(...linesOf(index), "");
  }

  /** An item's lines, with the comments just above it that start where it does. */
  function itemLines(dash: number, item: ParsedNode): [number, number] {
    let start = source.lineStart(dash);
    while (start > 0 && source.text.startsWith(`${source.indentAt(dash)}#`, source.lineStart(start - 1)))
      start = source.lineStart(start - 1);
    return [start, source.lineEnd(endOf(item)) + 1];
  }

  update(root, before, after);
}

/** Where each of `to` stood in `from`, if it did. A resource is known by its name, whatever else changes. */
function originsIn(from: Json[], to: Json[]): (number | undefined)[] {
  const identity = (item: Json) =>
    canonicalJson(isObject(item) && item.name ? { kind: item.kind, stream: item.stream, name: item.name } : item);
  const places = new Map(from.map((item, index) => [identity(item), index]));
  return to.map(identity).map((key) => {
    const index = places.get(key);
    places.delete(key);
    return index;
  });
}

/** As it is written within brackets, on one line. */
function inline(value: Json): string {
  if (typeof value === "string" && (value.includes("\n") || value === "<<")) return JSON.stringify(value);
  return toInlineYaml([value]).slice(1, -1);
}

/** Text that takes the place of quoted text gets the same quotes. */
function quotedLike(node: ParsedNode, value: Json): string | undefined {
  if (!isScalar(node) || typeof value !== "string") return undefined;
  if (node.type === "QUOTE_DOUBLE") return JSON.stringify(value);
  return node.type === "QUOTE_SINGLE" && !value.includes("\n") ? `'${value.replaceAll("'", "''")}'` : undefined;
}
