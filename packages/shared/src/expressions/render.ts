import type { Json } from "../values/index.ts";
import { asText, evaluate, type Scope } from "./cel.ts";
import { parseTemplate } from "./template.ts";

/** An expression alone in the text keeps its type. */
export function renderTemplate(text: string, scope: Scope): Json {
  const values = parseTemplate(text).map((part) => (typeof part === "string" ? part : evaluate(part.source, scope)));
  return values.length === 1 ? (values[0] ?? null) : values.map(asText).join("");
}
