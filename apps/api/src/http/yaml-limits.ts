import { type Issue, MAX_NESTING, MAX_RESOURCES, nestingIssue, tooManyResources } from "@headgate/shared";
import { lineAt, MAX_VALUES, tooManyValues } from "./limits.ts";

const REST_OF_LINE = /[^\r\n]*/y;
const PROPERTY = /[^\s,[\]{}]*/y;
// Each finds where a text ends. They repeat nothing, so a long text cannot exhaust the stack.
const PLAIN_END = /[\r\n]|:(?!\S)|[ \t]#/g;
const PLAIN_END_IN_FLOW = /[,[\]{}]|:(?![^\s,[\]{}])|\s#/g;
const NEXT_CONTENT = /[\r\n] *[^ \r\n]/g;
const RESOURCES = /^["']?resources["']?\s*$/;

/** Finds the first limit that a YAML text is past. The library's lexer would take seconds to get that far. */
export function yamlLimitIssue(text: string): Issue | undefined {
  const scan = new YamlScan(text);
  while (scan.next()) {
    if (scan.depth > MAX_NESTING) return nestingIssue("", scan.line);
    if (scan.values > MAX_VALUES) return { pointer: "", line: scan.line, detail: tooManyValues };
    if (scan.resources > MAX_RESOURCES)
      return { pointer: "/resources", line: scan.line, detail: tooManyResources(scan.resources) };
  }
  return undefined;
}

/** Tells structure from text, and counts. Where the two are hard to tell apart it counts less, and the parser decides. */
export class YamlScan {
  /** Items and keys; inside brackets, all but the first. */
  values = 0;
  /** Items of a top-level `resources`. */
  resources = 0;
  #at: number;
  #lineStart: number;
  /** Open brackets. */
  #flow = 0;
  /** The column of each open block. */
  readonly #blocks: number[] = [];
  /** The column at which the next key would have begun. */
  #keyColumn: number | undefined;
  #scalarStart = 0;
  #scalarEnd = 0;
  /** The first character of the last token. */
  #previous = "";
  #inResources = false;
  #resourceColumn: number | undefined;

  constructor(private readonly text: string) {
    this.#at = text.startsWith("\uFEFF") ? 1 : 0;
    this.#lineStart = this.#at;
  }

  get depth(): number {
    return this.#blocks.length + this.#flow;
  }

  get line(): number {
    return lineAt(this.text, this.#at);
  }

  /** Reads one token. False at the end. */
  next(): boolean {
    const { text } = this;
    const start = this.#at++;
    const character = text[start];
    if (character === undefined) return false;
    if (character === " " || character === "\t") return true;
    if (character === "\n" || character === "\r") {
      this.#lineStart = this.#at;
      this.#keyColumn = undefined;
    } else if (character === "#") this.#skip(REST_OF_LINE);
    else if (character === "[" || character === "{") {
      if (++this.#flow + this.#blocks.length === 3 && this.#inResources && this.#resourceColumn === undefined)
        this.resources++;
    } else if (character === "]" || character === "}") this.#flow = Math.max(0, this.#flow - 1);
    else if (character === ",") this.values++;
    else if (character === ":" && (this.#endsToken() || this.#isTightKey())) this.#key(start);
    else if (this.#flow === 0 && (character === "-" || character === "?") && this.#endsToken()) this.#item(start);
    else if (start === this.#lineStart && /^---(?!\S)/.test(text.slice(start, start + 4))) {
      this.#at += 2;
      this.#blocks.length = 0;
    } else this.#scalar(character, start);
    if (character > " ") this.#previous = character;
    return true;
  }

  #endsToken(): boolean {
    return !/\S/.test(this.text[this.#at] ?? "");
  }

  /** Inside brackets a colon needs no space beside a quote or a bracket, as in JSON. */
  #isTightKey(): boolean {
    return this.#flow > 0 && (/["'\]}]/.test(this.#previous) || /[,[\]{}]/.test(this.text[this.#at] ?? ""));
  }

  #key(start: number): void {
    if (this.#flow === 0) this.#openBlock(this.#keyColumn ?? start - this.#lineStart);
    if (this.depth > 1) return;
    this.#inResources = RESOURCES.test(this.text.slice(this.#scalarStart, this.#scalarEnd));
    this.#scalarStart = this.#scalarEnd;
    this.#resourceColumn = undefined;
    this.resources = 0;
  }

  #item(start: number): void {
    const column = start - this.#lineStart;
    this.#openBlock(column);
    this.#resourceColumn ??= column;
    if (this.#inResources && column === this.#resourceColumn) this.resources++;
  }

  #openBlock(column: number): void {
    while ((this.#blocks.at(-1) ?? -1) >= column) this.#blocks.pop();
    this.#blocks.push(column);
    this.#keyColumn = undefined;
    this.values++;
  }

  #scalar(first: string, start: number): void {
    const { text } = this;
    this.#keyColumn ??= start - this.#lineStart;
    if (first === '"' || first === "'") {
      // Two single quotes stand for one, and here read as one text that ends and another that begins.
      for (; this.#at < text.length && text[this.#at] !== first; this.#at++)
        if (first === '"' && text[this.#at] === "\\") this.#at++;
      this.#at++;
    } else if (first === "&" || first === "!" || first === "*") this.#skip(PROPERTY);
    else if (this.#flow > 0) this.#at = this.#find(PLAIN_END_IN_FLOW);
    else if (first === "|" || first === ">") this.#skipIndented();
    else {
      this.#at = this.#find(PLAIN_END);
      if (text[this.#at] !== ":" && this.#blocks.length > 0) this.#skipIndented();
    }
    this.#scalarStart = start;
    this.#scalarEnd = this.#at;
  }

  /** A text goes on for as long as its lines are indented further than its key or dash. */
  #skipIndented(): void {
    for (;;) {
      this.#at = this.#find(NEXT_CONTENT);
      const indent = NEXT_CONTENT.lastIndex - this.#at - 2;
      if (indent <= (this.#blocks.at(-1) ?? 0)) return;
      this.#at++;
    }
  }

  #skip(pattern: RegExp): void {
    pattern.lastIndex = this.#at;
    pattern.test(this.text);
    this.#at = pattern.lastIndex;
  }

  #find(pattern: RegExp): number {
    pattern.lastIndex = this.#at;
    return pattern.exec(this.text)?.index ?? this.text.length;
  }
}
