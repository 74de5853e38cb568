// Parsing a text that is far past a limit takes seconds and gigabytes. These look for that first, without building anything.
import {
  formatCount,
  type Issue,
  MAX_NESTING,
  MAX_RESOURCES,
  nestingIssue,
  quote,
  tooManyResources,
} from "@headgate/shared";
import { CST, Lexer } from "yaml";

/** In one body. It leaves 50 for each of a tenant's resources. */
export const MAX_VALUES = 1_000_000;
/** In one map. */
export const MAX_KEYS = 50_000;

const tooManyValues = `The document holds more than the limit of ${formatCount(MAX_VALUES)} values. Split it up.`;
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

/** Nesting by indentation is left to the parser, since it makes a text long before it makes it deep. */
export function yamlLimitIssue(text: string): Issue | undefined {
  let depth = 0;
  let values = 0;
  let line = 1;
  const resources = new FlowResources();
  for (const token of new Lexer().lex(text)) {
    const type = CST.tokenType(token);
    if (type === "newline") line++;
    else if (type === "flow-map-start" || type === "flow-seq-start") depth++;
    else if (type === "flow-map-end" || type === "flow-seq-end") depth--;
    else if (type === "seq-item-ind" || type === "comma" || (type === "map-value-ind" && depth === 0)) values++;
    if (depth > MAX_NESTING) return nestingIssue("", line);
    if (resources.count(token, depth, values) > MAX_RESOURCES)
      return { pointer: "/resources", line, detail: tooManyResources(MAX_RESOURCES + 1) };
    if (values > MAX_VALUES) return { pointer: "", line, detail: tooManyValues };
  }
  return undefined;
}

/** Counts the maps in a top-level `resources: [...]`, as in JSON that is sent as YAML. */
class FlowResources {
  #topDepth = 0;
  #indented = false;
  #previous = "\n";
  #inside = false;
  #count = 0;

  /** `depth` and `values` include the token. */
  count(token: string, depth: number, values: number): number {
    if (this.#previous.endsWith("\n")) this.#indented = token.startsWith(" ");
    this.#previous = token;
    if (token === "{" && depth === 1 && values === 0) this.#topDepth = 1;
    else if (token === "{" && this.#inside && depth === this.#topDepth + 2) this.#count++;
    else if (depth === this.#topDepth && /^["']?\w/.test(token))
      this.#inside = /^["']?resources["']?$/.test(token) && (depth === 1 || !this.#indented);
    return this.#count;
  }
}

/** Counts the lines that start an item of a top-level `resources`. Whatever an item holds is indented further. */
export function yamlResourcesIssue(text: string): Issue | undefined {
  let inResources = false;
  let indent: number | undefined;
  let count = 0;
  for (const match of text.matchAll(/^\uFEFF?(?:( *)-\s|(resources:)|[^\s#])/gm)) {
    const [, spaces, key] = match;
    if (spaces === undefined) [inResources, indent] = [key !== undefined, undefined];
    else if (inResources) {
      indent ??= spaces.length;
      if (spaces.length === indent && ++count > MAX_RESOURCES) {
        return { pointer: "/resources", line: lineAt(text, match.index), detail: tooManyResources(count) };
      }
    }
  }
  return undefined;
}

function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
