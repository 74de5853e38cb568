// Parsing a text that is far past a limit takes seconds and gigabytes. A scan looks for that first, without building anything.
import { formatCount, type Issue, MAX_NESTING, nestingIssue, quote } from "@headgate/shared";

/** In one body. It leaves 50 for each of a tenant's resources. */
export const MAX_VALUES = 1_000_000;
/** In one map. */
const MAX_KEYS = 50_000;

export const tooManyValues = `The document holds more than the limit of ${formatCount(MAX_VALUES)} values. Split it up.`;
const tooManyKeys = `A map holds more than the limit of ${formatCount(MAX_KEYS)} keys. Split it up.`;

export function jsonLimitIssue(text: string): Issue | undefined {
  const excess = scanJson(text);
  return excess && { pointer: "", line: lineAt(text, excess.at), detail: excess.detail };
}

/** Keep `lineAt` out of this loop: V8 inlines its search, and then runs that on every turn. */
function scanJson(text: string): { at: number; detail: string } | undefined {
  const open: (Set<string> | undefined)[] = [];
  let values = 0;
  let [start, end] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      start = at;
      while (++at < text.length && text[at] !== '"') if (text[at] === "\\") at++;
      end = at;
    } else if (character === "[" || character === "{") {
      if (open.push(undefined) > MAX_NESTING) return { at, detail: nestingIssue("").detail };
      values++;
    } else if (character === "]" || character === "}") open.pop();
    else if (character === ",") values++;
    else if (character === ":" && end > start) {
      const key = text.slice(start + 1, end);
      const keys = open.pop() ?? new Set<string>();
      // `JSON.parse` would drop the first without a word, and with it perhaps a list of resources.
      if (keys.has(key)) return { at, detail: `The key ${quote(key)} is given twice. Keep one.` };
      if (keys.add(key).size > MAX_KEYS) return { at, detail: tooManyKeys };
      open.push(keys);
      start = end;
    }
    if (values > MAX_VALUES) return { at, detail: tooManyValues };
  }
  return undefined;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
