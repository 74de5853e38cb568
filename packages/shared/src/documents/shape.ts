import type { z } from "zod";
import { type Issue, MAX_EXPRESSION_CHARACTERS, MAX_ISSUES, MAX_NESTING } from "../contract/index.ts";
import { describe } from "../fields/index.ts";
import { childPointer, formatCount, type Json, type JsonObject, nearest, quote } from "../values/index.ts";
import { nestingIssue } from "./yaml.ts";

export type Checked<T> = { ok: true; value: T } | { ok: false; issues: Issue[] };

export function checked<T>(value: T, issues: Issue[]): Checked<T> {
  return issues.length > 0 ? { ok: false, issues: issues.slice(0, MAX_ISSUES) } : { ok: true, value };
}

/** What no document may hold, whatever its schema. Run it first: other checks recurse freely. */
export function checkStructure(root: unknown): Issue[] {
  const issues: Issue[] = [];
  const path: string[] = [];
  const pointer = () => path.reduce<string>(childPointer, "");
  function visit(value: unknown): void {
    if (typeof value !== "object" || value === null || issues.length >= MAX_ISSUES) return;
    if (path.length >= MAX_NESTING) {
      issues.push(nestingIssue(pointer()));
      return;
    }
    for (const [key, item] of Object.entries(value)) {
      if (key === "$env") {
        const detail =
          "The server reads no environment variables. Send the value, or use the headgate command, which fills $env in.";
        issues.push({ pointer: pointer(), detail });
      }
      path.push(key);
      if (key === "__proto__")
        issues.push({ pointer: pointer(), detail: 'The key "__proto__" is reserved. Use another.' });
      visit(item);
      path.pop();
    }
  }
  visit(root);
  return issues;
}

/** Counts each expression up to the next, or as the longest that there may be. */
function expressionCharactersIn(value: unknown): number {
  if (typeof value === "string")
    return value.split("${").reduce((sum, part, at) => sum + (at && Math.min(part.length, 4000)), 0);
  return Object.values(value ?? {}).reduce<number>((sum, item) => sum + expressionCharactersIn(item), 0);
}

/** The issues of a document's parts that hold too many expressions. */
export function crowdedParts({ defaultLabels, resources, overrides }: JsonObject): Issue[] {
  const within = (pointer: string, parts: Json | undefined) =>
    Object.entries(typeof parts === "object" ? (parts ?? {}) : {}).map(
      ([key, part]) => [childPointer(pointer, key), part] as const,
    );
  const detail = `Its expressions have more than the limit of ${formatCount(MAX_EXPRESSION_CHARACTERS)} characters. Use a forEach, or split it.`;
  return [
    ["/defaultLabels", defaultLabels] as const,
    ...within("/resources", resources),
    ...within("/overrides", overrides),
  ]
    .filter(([, part]) => expressionCharactersIn(part) > MAX_EXPRESSION_CHARACTERS)
    .map(([pointer]) => ({ pointer, detail }));
}

export function unknownKey(key: string, known: readonly string[]): string {
  const similar = nearest(key, known);
  return `Unknown key ${quote(key)}.${similar ? ` Did you mean "${similar}"?` : ""}`;
}

const EXPECTED: Record<string, string> = {
  string: "text",
  object: "a map",
  record: "a map",
  array: "a list",
  boolean: "true or false",
  number: "a number",
  int: "a whole number",
};

/** Checks a value against a schema, and words the faults as the rest of Headgate does. */
export function checkWith<T>(schema: z.ZodType<T>, value: unknown): Checked<T> {
  const structural = checkStructure(value);
  if (structural.length > 0) return { ok: false, issues: structural };
  const result = schema.safeParse(value, {
    error(issue) {
      if (issue.code === "unrecognized_keys") {
        // The message carries the valid keys to where each unknown one gets its own issue.
        return Object.keys((issue.inst as z.ZodObject).shape).join(" ");
      }
      if (issue.code !== "invalid_type") return undefined;
      if (issue.input === undefined) return "This is required.";
      // Only the kind of a text is named, since it may be a secret.
      const found = typeof issue.input === "string" ? "text" : describe(issue.input);
      return `Expected ${EXPECTED[issue.expected] ?? issue.expected}, but found ${found}.`;
    },
  });
  if (result.success) return { ok: true, value: result.data };
  const issues = result.error.issues.slice(0, MAX_ISSUES).flatMap((issue): Issue[] => {
    const pointer = issue.path.reduce<string>(childPointer, "");
    if (issue.code === "invalid_key") return [{ pointer, detail: issue.issues[0]?.message ?? issue.message }];
    if (issue.code !== "unrecognized_keys") return [{ pointer, detail: issue.message }];
    return issue.keys
      .slice(0, MAX_ISSUES)
      .map((key) => ({ pointer: childPointer(pointer, key), detail: unknownKey(key, issue.message.split(" ")) }));
  });
  return { ok: false, issues: issues.slice(0, MAX_ISSUES) };
}
