import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments, type Scalar } from "yaml";
import { type Issue, MAX_ALIASED_VALUES, MAX_NESTING } from "../contract/index.ts";
import { childPointer, formatCount, isObject, type Json, quote, toInt } from "../values/index.ts";

export interface YamlDocument {
  value: Json;
  /** The line of the value at `pointer`, or of its nearest parent. */
  lineOf(pointer: string): number;
}

class Refused extends Error {
  constructor(readonly issue: Issue) {
    super(issue.detail);
  }
}

const HINTS: Record<string, string> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BAD_INDENT: "Check the indentation, and that each { and [ is closed.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and quote a value that holds ": ".',
  MISSING_CHAR: "Inside { } and [ ], quote a value that holds an expression or a comma.",
  UNEXPECTED_TOKEN: 'Quote a value that starts with ">" or "*", or that holds an expression inside { } or [ ].',
};

const NO_BREAK_HINT = "The line holds a no-break space, as text from a web page may. Type its spaces again.";

/** The same lines, as the parser needs them. Files that were joined each bring their byte-order mark. */
export function yamlSource(text: string): string {
  return text.replace(/\r(?!\n)/g, "\n").replace(/(?<![^\n])\uFEFF/g, "");
}

type OnRepeat = (pointer: string, key: string, line: number) => void;

/**
 * Reads every document of a YAML (or JSON) text, leaving out the empty ones.
 * A key that is given twice is a fault, unless there is an `onRepeat`: then the later one counts.
 */
export function readYaml(text: string, onRepeat?: OnRepeat): { documents: YamlDocument[]; issues: Issue[] } {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  const tooDeep = new RegExp(`(?:[[{]\\s*){${MAX_NESTING + 1}}|(?:- ){${MAX_NESTING + 1}}`).exec(text);
  if (tooDeep) return { documents: [], issues: [nestingIssue("", text.slice(0, tooDeep.index).split("\n").length)] };

  const options = { lineCounter, intAsBigInt: true, uniqueKeys: false, prettyErrors: false, schema: "core" };
  const source = yamlSource(text);
  const parsed = parseAllDocuments(source, options);
  const issues: Issue[] = [];
  const documents: YamlDocument[] = [];
  const aliased = { values: 0 };
  for (const document of parsed) {
    const faults = [...document.errors, ...document.warnings.filter(({ code }) => code === "TAG_RESOLVE_FAILED")];
    for (const { code, message, pos } of faults) {
      const line = lineAt(pos[0]);
      // One slip sets off several errors on its line, and the first names it best.
      if (issues.at(-1)?.line === line) continue;
      if (code === "RESOURCE_EXHAUSTION") issues.push(nestingIssue("", line));
      else {
        const hint = /^[^\n]*\u00a0/.test(source.slice(pos[0], pos[0] + 200)) ? NO_BREAK_HINT : (HINTS[code] ?? "");
        issues.push({
          pointer: "",
          line,
          detail: `This is not valid YAML: ${message.replace(QUOTED_SOURCE, "")}. ${hint}`.trim(),
        });
      }
    }
    if (faults.length > 0) continue;
    try {
      const read = toJson(document.contents, lineAt, issues, aliased, onRepeat);
      if (read.value !== null) documents.push(read);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return { documents: [], issues: [error.issue] };
    }
  }
  return { documents, issues };
}

/** The parser's messages may end in the text at fault, which may be a password. */
const QUOTED_SOURCE = /(?<=\w): .*|(?<=escape sequence) .*/s;

export function nestingIssue(pointer: string, line?: number): Issue {
  return { pointer, line, detail: `The document nests deeper than the limit of ${MAX_NESTING} levels.` };
}

/** A long text weighs as much as many values. */
const CHARACTERS_PER_VALUE = 10;

function textLength(node: unknown): number {
  if (isMap(node)) return node.items.reduce((sum, { key }) => sum + (isScalar(key) ? textLength(key) : 0), 0);
  return isScalar(node) ? (node.source?.length ?? 0) : 0;
}

function toJson(
  root: unknown,
  lineAt: (offset: number) => number,
  issues: Issue[],
  aliased: { values: number },
  onRepeat?: OnRepeat,
) {
  const lines = new Map<string, number>();
  const anchors = new Map<string, unknown>();
  const targets = new Map<unknown, unknown>();
  const lineOfNode = (node: unknown) => lineAt((isNode(node) && node.range?.[0]) || 0);

  function convert(node: unknown, pointer: string, depth: number, copied: boolean): Json {
    if (depth > MAX_NESTING) throw new Refused(nestingIssue(pointer, lineOfNode(node)));
    if (copied) aliased.values += 1 + textLength(node) / CHARACTERS_PER_VALUE;
    if (aliased.values > MAX_ALIASED_VALUES) {
      const detail = `Aliases expand to more than the limit of ${formatCount(MAX_ALIASED_VALUES)} values. Use forEach.`;
      throw new Refused({ pointer, line: lineOfNode(node), detail });
    }
    // Inside a copy, errors point at the alias, and paths are not worth building.
    const child = (key: string | number, at: unknown) => {
      if (copied) return pointer;
      const path = childPointer(pointer, key);
      lines.set(path, lineOfNode(at));
      return path;
    };
    if (isAlias(node)) {
      if (!copied) targets.set(node, anchors.get(node.source));
      if (targets.get(node)) return convert(targets.get(node), pointer, depth + 1, true);
      const detail = 'No anchor has this name. Quote a text that starts with "*".';
      issues.push({ pointer, line: lineOfNode(node), detail });
      return null;
    }
    if (isNode(node) && node.anchor && !copied) anchors.set(node.anchor, node);
    if (isScalar(node)) return asTyped(node, pointer);
    if (isSeq(node)) return node.items.map((item, index) => convert(item, child(index, item), depth + 1, copied));
    if (!isMap(node)) return null;

    const merged: [string, Json][] = [];
    const entries = new Map<string, Json>();
    for (const { key, value } of node.items) {
      const name = isScalar(key) ? (key.source ?? String(key.value)) : undefined;
      const fault = (detail: string, at = pointer) =>
        copied || issues.push({ pointer: at, line: lineOfNode(key), detail });
      if (name === undefined) fault('A key must be plain text. Quote a value that starts with "{".');
      else if (name === "<<" && (key as Scalar).type === "PLAIN") {
        const sources = [convert(value, pointer, depth + 1, copied)].flat();
        if (!sources.every(isObject)) fault("<< merges a map, or a list of maps.");
        else merged.push(...sources.reverse().flatMap((source) => Object.entries(source)));
      } else if (entries.has(name) && !onRepeat) {
        const path = childPointer(pointer, name);
        fault(`The key ${quote(name)} is given twice, first on line ${lines.get(path)}. Keep one.`, path);
      } else {
        if (entries.has(name) && !copied) onRepeat?.(pointer, name, lineOfNode(key));
        entries.set(name, convert(value, child(name, key), depth + 1, copied));
      }
    }
    return Object.fromEntries([...merged, ...entries]);
  }

  const value = convert(root, "", 0, false);
  const lineOf = (pointer: string): number =>
    lines.get(pointer) ?? (pointer ? lineOf(pointer.slice(0, pointer.lastIndexOf("/"))) : lineOfNode(root));
  return { value, lineOf };
}

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d{1,2})?$/i;

/** A number that would not be written back the same, such as `1.10` or `007`, stays the text that was typed. */
function asTyped({ value, source }: Scalar, pointer: string): Json {
  // Within an entry's map or list, 9.90 is to be a number like 9.95.
  if (typeof value === "number" && pointer.includes("/config/value/") && JSON_NUMBER.test(String(source))) return value;
  if (typeof value === "bigint") return String(value) === source ? toInt(value) : String(source);
  if (typeof value === "number") return String(value) === source ? value : String(source);
  if (value === true && /[lL]abels\/[^/]*$/.test(pointer) && source !== "true") return String(source);
  return value === null || typeof value === "boolean" ? value : String(value);
}
