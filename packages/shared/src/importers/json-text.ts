import { MAX_NESTING } from "../contract/index.ts";
import { type Json, parseJson, quote } from "../values/index.ts";
import { unreadable } from "./found.ts";

const TOKEN = /("[^"\\\n]*(?:\\.[^"\\\n]*)*")(\s*:)?|-?\d[\d.eE+-]*|true|false|null|,\s*[\]}]|\S/g;

/**
 * Reads one JSON value or several in a row, as a shell loop prints them. A fault names its line and,
 * unlike the messages of `JSON.parse`, never quotes a value, which may be a secret.
 */
export function readJsonValues(text: string): Json[] {
  const fault = (detail: string, offset: number) => unreadable(detail, text.slice(0, offset).split("\n").length);
  const values: Json[] = [];
  const open: Set<string>[] = [];
  let start = 0;
  // A byte-order mark counts as white space.
  for (const { 0: token, 1: string, 2: colon, index } of text.matchAll(TOKEN)) {
    if (open.length === 0) start = index;
    if (token === "{" || token === "[") {
      if (open.push(new Set()) > MAX_NESTING) throw fault(`It nests deeper than ${MAX_NESTING} levels.`, index);
    } else if (open.length === 0) {
      throw fault("This is not JSON: expected a { here. Send the file as the tool wrote it.", index);
    } else if (token === "}" || token === "]") {
      open.pop();
      if (open.length > 0) continue;
      try {
        values.push(parseJson(text.slice(start, index + 1)));
      } catch (error) {
        const position = Number(/ at position (\d+)/.exec((error as Error).message)?.[1] ?? 0);
        throw fault("This is not valid JSON. Look for a missing comma, colon or bracket.", start + position);
      }
    } else if (string && colon) {
      const keys = open.at(-1);
      if (keys?.has(string)) throw fault(`The key ${quote(string.slice(1, -1))} is given twice. Keep one.`, index);
      keys?.add(string);
    } else if (token.length > 1 && token.startsWith(",")) {
      throw fault("JSON allows no comma before a closing bracket. Remove it.", index);
    } else if (/^[^\d,]$/.test(token)) {
      throw fault("This is not valid JSON, which has no comments and puts text in straight double quotes.", index);
    }
  }
  if (open.length > 0) throw fault("The JSON ends before its last bracket. The file may be cut short.", text.length);
  return values;
}
