import { isMap, type ParsedNode, parseAllDocuments, type ToStringOptions } from "yaml";
import { readManifestYaml, readYaml } from "../documents/index.ts";
import { equal, isObject, type Json, type JsonObject, own } from "../values/index.ts";
import { patch } from "./patch.ts";
import { AS_TYPED, reconcile, sharedEnds, toYaml } from "./reconcile.ts";
import { Source } from "./source.ts";

/** Cache. Key: the text. One key press in the console's form reads the same one several times. */
let last: { text: string; read: ReturnType<typeof readManifestYaml> } | undefined;

/** What a manifest's text means, or undefined while it is not YAML that a form could edit. */
export function readManifestText(text: string): JsonObject | undefined {
  if (last?.text !== text) last = { text, read: readManifestYaml(text) };
  const { document, issues } = last.read;
  if (issues.length > 0) return undefined;
  if (!document) return {};
  return isObject(document.value) ? structuredClone(document.value) : undefined;
}

/** The text changed to mean `value`. Comments, anchors, numbers and the lines that the change does not reach stay. */
export function writeManifestText(text: string, value: JsonObject): string {
  const source = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const documents = parseAllDocuments(source, { ...AS_TYPED, keepSourceTokens: true });
  const maps = documents.filter(({ contents }) => isMap(contents));
  if (maps.length === 0) return `${source.trim() && `${source.trimEnd()}\n`}${toYaml(value)}`;

  const before =
    maps.length === 1
      ? [readManifestText(text) ?? {}]
      : readYaml(source).documents.map((part) => part.value as JsonObject);
  const style = styleOf(source);
  const after = before.length === 1 ? [value] : shareOut(before, value);
  const withLineEnds = (result: string) => (text.includes("\r\n") ? result.replaceAll("\n", "\r\n") : result);

  const inPlace = new Source(source);
  const block = (part: Json) => toYaml(part, style);
  for (const [index, { contents }] of maps.entries())
    patch(inPlace, contents as ParsedNode, before[index] ?? {}, after[index] ?? {}, block);
  const patched = inPlace.edited();
  const patchedMeans = readManifestText(patched);
  if (equal(patchedMeans, value)) return withLineEnds(patched);

  // An anchor's edit also reaches its aliases, and a removed anchor or merge has to be written out where it was used.
  const print = () => documents.map((document) => document.toString(style)).join("");
  const unchanged = print();
  for (const [index, document] of maps.entries()) {
    reconcile(document, before[index] ?? {}, after[index] ?? {});
  }
  const changed = print();
  const meant = readManifestText(changed);
  if (equal(patchedMeans, meant)) return withLineEnds(patched);
  // Lines that were indented in another style would not fit together.
  const spliced = spliceLines(source, unchanged, changed);
  return withLineEnds(equal(readManifestText(spliced), meant) ? spliced : changed);
}

/** The same, but sure to mean `value`: where an anchor changes and its aliases must not, it is written anew. */
export function writeExactly(text: string, value: JsonObject): string {
  const edited = writeManifestText(text, value);
  return equal(readManifestText(edited), value) ? edited : toYaml(value);
}

function styleOf(source: string): ToStringOptions {
  return {
    lineWidth: 0,
    flowCollectionPadding: /\[ \S/.test(source),
    indentSeq: !/^- /m.test(source),
    indent: /^\w+:.*\n( +)\S/m.exec(source)?.[1]?.length ?? 2,
  };
}

/**
 * Printing a document tidies all of its spacing. So only the lines in which the two prints differ are taken
 * over; their place in the source is found by counting what is not white space.
 */
function spliceLines(source: string, unchanged: string, changed: string): string {
  const ink = (lines: string[]) => lines.join("").replace(/\s/g, "");
  const [typed = [], before = [], after = []] = [source, unchanged, changed].map((text) => text.split("\n"));
  const { head, tail } = sharedEnds(before, after, Object.is);

  /** The first of `lines` that hold just what `printed` holds, with as many blank lines after them. */
  function covering(lines: string[], printed: string[]): string[] {
    let count = 0;
    for (let left = ink(printed).length; left > 0 && count < lines.length; count++) {
      left -= ink([lines[count] ?? ""]).length;
    }
    const blanks = printed.length - 1 - printed.findLastIndex((line) => line.trim());
    if (blanks > 0) while (lines[count]?.trim() === "") count++;
    return lines.slice(0, count);
  }
  const start = covering(typed, before.slice(0, head));
  const end = covering(typed.slice(start.length).reverse(), before.slice(before.length - tail).reverse()).reverse();
  const spliced = [...start, ...after.slice(head, after.length - tail), ...end];
  return ink(spliced) === ink(after) ? spliced.join("\n") : changed;
}

/** Gives each of several YAML documents its part of `value`; what is new goes beside its neighbours. */
function shareOut(parts: JsonObject[], value: JsonObject): JsonObject[] {
  const listOf = (part: JsonObject) => (Array.isArray(part.resources) ? part.resources : []);
  const owners = parts.flatMap((part, index) => listOf(part).map(() => index));
  const resources = listOf(value);
  const { head, tail } = sharedEnds(parts.flatMap(listOf), resources, equal);
  const ownerOf = (at: number) =>
    at >= resources.length - tail
      ? owners.at(at - resources.length)
      : (owners[Math.min(at, Math.max(head, owners.length - tail) - 1)] ?? 0);

  /** A key stays in the parts that have it, and a new one goes to the first part that can hold it. */
  function pick(maps: (Json | undefined)[], whole: JsonObject, index: number): [string, Json][] {
    const has = (map: Json | undefined, key: string) => isObject(map) && own(map, key) !== undefined;
    const first = Math.max(0, maps.findIndex(isObject));
    return Object.entries(whole).filter(
      ([key]) => has(maps[index], key) || (index === first && !maps.some((map) => has(map, key))),
    );
  }
  return parts.map((part, index) => {
    const share: JsonObject = {};
    for (const [key, item] of pick(parts, value, index)) {
      const maps = parts.map((other) => own(other, key));
      if (key !== "resources") share[key] = isObject(item) ? Object.fromEntries(pick(maps, item, index)) : item;
    }
    const mine = resources.filter((_resource, at) => ownerOf(at) === index);
    return mine.length > 0 || "resources" in part ? { ...share, resources: mine } : share;
  });
}
