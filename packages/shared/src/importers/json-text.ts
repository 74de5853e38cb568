import { MAX_NESTING } from "../contract/index.ts";
import { isObject, type Json, pointerKeys, quote } from "../values/index.ts";
import type { Content } from "./content.ts";
import { unreadable } from "./found.ts";
import { wholeDecimal } from "./numbers.ts";

const TOKEN = /("[^"\\\n]*(?:\\.[^"\\\n]*)*")(\s*:)?|-?\d[\d.eE+-]*|true|false|null|,\s*[\]}]|\S/g;

interface Token {
  text: string;
  line: number;
}

/**
 * Reads one JSON value or several in a row, as a shell loop prints them, and as Go does: a later key wins.
 * `anyCase` is for what Go reads into a struct, whose keys match whatever their case.
 */
export function readJson(text: string, { anyCase = false } = {}): Content {
  const assumed: Content["assumed"] = [];
  const lines = new Map<Json, Map<string, number>>();

  function build({ text: first }: Token, next: () => Token, folds: boolean): Json {
    if (first !== "{" && first !== "[") return wholeDecimal(first) ?? JSON.parse(first);
    if (first === "[") {
      const items: Json[] = [];
      for (let token = next(); token.text !== "]"; token = next()) items.push(build(token, next, folds));
      return items;
    }
    const entries = new Map<string, Json>();
    const keyLines = new Map<string, number>();
    for (let token = next(); token.text !== "}"; token = next()) {
      const written: string = JSON.parse(token.text);
      const key = folds ? written.toLowerCase() : written;
      // Metadata keys are data.
      const value = build(next(), next, folds && key !== "metadata");
      const earlier = entries.get(key);
      if (earlier !== undefined) assumed.push({ line: token.line, detail: givenTwice(written) });
      entries.set(key, folds && earlier !== undefined ? decodedOver(earlier, value) : value);
      keyLines.set(key, token.line);
    }
    const object = Object.fromEntries(entries);
    lines.set(object, keyLines);
    return object;
  }

  const documents = checkedValues(text).map((tokens) => {
    let at = 0;
    const next = () => tokens[at++] as Token;
    const value = build(next(), next, anyCase);
    const start = tokens[0]?.line;
    function lineOf(pointer: string) {
      let [parent, line]: [Json | undefined, number | undefined] = [value, start];
      for (const key of pointerKeys(pointer)) {
        line = lines.get(parent ?? null)?.get(key) ?? line;
        parent = isObject(parent) ? parent[key] : Array.isArray(parent) ? parent[Number(key)] : undefined;
      }
      return line;
    }
    return { value, lineOf };
  });
  return { documents, assumed, unread: [] };
}

export const givenTwice = (key: string) =>
  `The key ${quote(key)} is given twice. As in its own tool, the later one counts.`;

/** Go fills one struct from both, and a null leaves a text, a number or a switch as it was. */
function decodedOver(earlier: Json, later: Json): Json {
  if (later === null) return typeof earlier === "object" ? null : earlier;
  return isObject(earlier) && isObject(later) ? { ...earlier, ...later } : later;
}

/**
 * The tokens of each value, without commas and colons. A fault names its line and, unlike the messages of
 * `JSON.parse`, never quotes a value, which may be a secret.
 */
function checkedValues(text: string): Token[][] {
  const fault = (detail: string, offset: number) => unreadable(detail, text.slice(0, offset).split("\n").length);
  const values: Token[][] = [];
  let [depth, start, line, lineEnd] = [0, 0, 1, text.indexOf("\n")];
  // A byte-order mark counts as white space.
  for (const { 0: token, 1: string, index } of text.matchAll(TOKEN)) {
    for (; lineEnd >= 0 && lineEnd < index; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    if (depth === 0) {
      start = index;
      values.push([]);
    }
    if (token !== ",") values.at(-1)?.push({ text: string ?? token, line });
    if (token === "{" || token === "[") {
      if (++depth > MAX_NESTING) throw fault(`It nests deeper than ${MAX_NESTING} levels.`, index);
    } else if (depth === 0) {
      throw fault("This is not JSON: expected a { here. Send the file as the tool wrote it.", index);
    } else if (token === "}" || token === "]") {
      if (--depth > 0) continue;
      try {
        JSON.parse(text.slice(start, index + 1));
      } catch (error) {
        // JSON.parse gives the place only in its message.
        const position = Number(/ at position (\d+)/.exec((error as Error).message)?.[1] ?? 0);
        throw fault("This is not valid JSON. Look for a missing comma, colon or bracket.", start + position);
      }
    } else if (token.length > 1 && token.startsWith(",")) {
      throw fault("JSON allows no comma before a closing bracket. Remove it.", index);
    } else if (/^[^\d,]$/.test(token)) {
      throw fault("This is not valid JSON, which has no comments and puts text in straight double quotes.", index);
    }
  }
  if (depth > 0) throw fault("The JSON ends before its last bracket. The file may be cut short.", text.length);
  return values;
}
