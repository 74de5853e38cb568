import { BadValue, quote } from "../values/index.ts";
import { parseExpression } from "./syntax.ts";

type Part = string | { source: string };

/** Splits `ORDERS_${each.key}` into text and expressions. `$${` is a literal `${`. */
export function parseTemplate(text: string): Part[] {
  const parts: Part[] = [];
  let literal = "";
  let at = 0;
  for (let open = text.indexOf("${"); open >= 0; open = text.indexOf("${", at)) {
    if (open > at && text[open - 1] === "$") {
      literal += `${text.slice(at, open)}{`;
      at = open + 2;
      continue;
    }
    const close = closingBrace(text, open + 2);
    literal += text.slice(at, open);
    if (literal) parts.push(literal);
    parts.push({ source: text.slice(open + 2, close) });
    literal = "";
    at = close + 1;
  }
  literal += text.slice(at);
  if (literal) parts.push(literal);
  return parts;
}

function closingBrace(text: string, from: number): number {
  let depth = 0;
  let quoted = "";
  for (let i = from; i < text.length; i++) {
    const character = text[i];
    if (quoted) {
      if (character === "\\") i++;
      else if (character === quoted) quoted = "";
    } else if (character === '"' || character === "'") quoted = character;
    else if (character === "{") depth++;
    else if (character === "}" && depth-- === 0) return i;
  }
  throw new BadValue(`In ${quote(text)}, a "\${" is never closed. Add the "}", or write "$\${" for the text itself.`);
}

/** Throws `BadValue` if `text` holds an expression that can never be evaluated. */
export function checkTemplate(text: string): void {
  for (const part of parseTemplate(text)) if (typeof part !== "string") parseExpression(part.source);
}

/** Writes `text` so that a manifest reads it back as it is. */
export function escapeTemplate(text: string): string {
  return text.replaceAll("${", () => "$${");
}
