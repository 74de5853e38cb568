import { CST, Lexer } from "yaml";

/** YAML text, and replacements of parts of it. Offsets are always those of the original. */
export class Source {
  readonly #edits: { start: number; end: number; text: string }[] = [];
  #comments: number[] | undefined;

  constructor(readonly text: string) {}

  replace(start: number, end: number, text: string): void {
    this.#edits.push({ start, end, text });
  }

  edited(from = 0, to = this.text.length, edits = this.#edits): string {
    let [result, at] = ["", from];
    for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
      result += this.text.slice(at, Math.max(at, start)) + text;
      at = Math.max(at, end);
    }
    return result + this.text.slice(at, to);
  }

  /** A copy of some lines, with the replacements that `edit` makes. Those apply to nothing else. */
  copy(start: number, end: number, edit: () => void): string {
    const earlier = this.#edits.length;
    edit();
    return this.edited(start, end, this.#edits.splice(earlier)).replace(/\n?$/, "\n");
  }

  lineStart(at: number): number {
    return at === 0 ? 0 : this.text.lastIndexOf("\n", at - 1) + 1;
  }

  lineEnd(at: number): number {
    const end = this.text.indexOf("\n", at);
    return end < 0 ? this.text.length : end;
  }

  /** As many spaces as there are characters before it on its line. */
  indentAt(at: number): string {
    return " ".repeat(at - this.lineStart(at));
  }

  opensLine(at: number): boolean {
    return this.text.slice(this.lineStart(at), at).trim() === "";
  }

  /** Where the white space before `at` begins. */
  inkBefore(at: number): number {
    return this.text.slice(0, at).trimEnd().length;
  }

  commentsIn(start: number, end: number): { at: number; text: string }[] {
    this.#comments ??= commentOffsets(this.text);
    return this.#comments
      .filter((at) => at >= start && at < end)
      .map((at) => ({ at, text: this.text.slice(at, this.lineEnd(at)) }));
  }
}

function commentOffsets(text: string): number[] {
  const offsets: number[] = [];
  let [at, inScalar] = [0, false];
  for (const token of new Lexer().lex(text)) {
    if (!inScalar && token.startsWith("#")) offsets.push(at);
    inScalar = token === CST.SCALAR;
    // These three mark a place, and are no part of the text.
    if (!inScalar && token !== CST.DOCUMENT && token !== CST.FLOW_END) at += token.length;
  }
  return offsets;
}
