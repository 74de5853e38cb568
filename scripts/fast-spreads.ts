import { type Token, tokenizer, tokTypes } from "acorn";

/**
 * V8 makes `{ ...a, b }` by cloning `a`, and in Node 20 it then gives each such object a hidden class of its own. That is
 * ten times slower than any other literal, and slows whatever reads the object. An empty first spread avoids the clone.
 */
export function withFastSpreads(code: string): string {
  const starts: number[] = [];
  let [brace, dots, operand]: (Token | undefined)[] = [];
  for (const token of tokenizer(code, { ecmaVersion: "latest", sourceType: "module" })) {
    // `{ ...a }` is a plain copy, or a pattern.
    if (brace?.type === tokTypes.braceL && dots?.type === tokTypes.ellipsis && token.type !== tokTypes.braceR)
      starts.push(dots.start);
    [brace, dots, operand] = [dots, operand, token];
  }
  return [0, ...starts].map((from, at) => code.slice(from, starts[at])).join("...null, ");
}
