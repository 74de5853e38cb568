// Checking an expression needs only CEL's parser, which loads in a fraction of the time that its evaluator does.
import { parse } from "@bufbuild/cel";
import { BadValue, quote } from "../values/index.ts";

const LONGEST_EXPRESSION = 4000;
const DEEPEST_BRACKETS = 32;

/** What a sort of expression may read, and what to say of any other name. */
export interface Names {
  names: string[];
  unknown(name: string): string;
}

export const DOCUMENT_NAMES: Names = {
  names: ["vars", "tenant", "each"],
  unknown: (name) =>
    `An expression knows vars, tenant and each, but not ${quote(name)}. Under a forEach, the item is each.value. If ${name} is a variable, write vars.${name}.`,
};

export const RULE_NAMES: Names = {
  names: ["resource", "tenant"],
  unknown: (name) =>
    name === "vars"
      ? "A rule does not see vars, which a tenant's own operators can change. Use tenant.tags."
      : `A rule knows resource and tenant, but not ${quote(name)}. A field is resource.config.NAME, and a text needs quotes.`,
};

const TYPE_NAMES = ["bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint"];

/** Those that the evaluator has, operators aside. A test keeps the two equal. */
export const FUNCTIONS = new Set(
  `bool bytes charAt contains double duration dyn endsWith getDate getDayOfMonth getDayOfWeek getDayOfYear getFullYear
  getHours getMilliseconds getMinutes getMonth getSeconds indexOf int join lastIndexOf lowerAscii matches replace size
  split startsWith string substring timestamp trim type uint upperAscii`.split(/\s+/),
);

export type Parsed = ReturnType<typeof parse>;
export type Expr = Parsed["expr"];

/** Throws `BadValue` if `source` can never be evaluated. */
export function parseExpression(source: string, known = DOCUMENT_NAMES): Parsed {
  if (source.length > LONGEST_EXPRESSION) {
    throw new BadValue(`The expression is longer than the limit of ${LONGEST_EXPRESSION} characters.`);
  }
  let depth = 0;
  for (const [bracket] of source.matchAll(/[()[\]{}]/g)) {
    depth = Math.max(0, depth + ("([{".includes(bracket) ? 1 : -1));
    if (depth > DEEPEST_BRACKETS) throw new BadValue(`The expression nests deeper than ${DEEPEST_BRACKETS} brackets.`);
  }
  try {
    const parsed = parse(source);
    checkNames(parsed.expr, known, []);
    return parsed;
  } catch (error) {
    throw notCel(source, error);
  }
}

export function notCel(source: string, error: unknown): BadValue {
  if (error instanceof BadValue) return error;
  const cause = (error as Error).message.split("\n")[0]?.replace(/^<input>:\d+:(\d+): /, "at character $1, ");
  const hint = /\bvar\./.test(source) ? " Variables are read as vars.NAME." : "";
  return new BadValue(`The expression ${quote(source.trim())} is not valid CEL: ${cause}.${hint}`);
}

/** The parts that see the same names as `expr` does: of a loop, only its range. */
export function partsOf({ exprKind: kind }: Expr): Expr[] {
  let parts: (Expr | undefined)[] = [];
  if (kind.case === "selectExpr") parts = [kind.value.operand];
  else if (kind.case === "listExpr") parts = kind.value.elements;
  else if (kind.case === "callExpr") parts = [kind.value.target, ...kind.value.args];
  else if (kind.case === "comprehensionExpr") parts = [kind.value.iterRange];
  else if (kind.case === "structExpr") {
    parts = kind.value.entries.flatMap(({ keyKind, value }) =>
      keyKind.case === "mapKey" ? [keyKind.value, value] : [value],
    );
  }
  return parts.filter((part) => part !== undefined);
}

function checkNames(expr: Expr, known: Names, locals: string[]): void {
  for (const part of partsOf(expr)) checkNames(part, known, locals);
  const kind = expr.exprKind;
  if (kind.case === "identExpr" && ![...known.names, ...TYPE_NAMES, ...locals].includes(kind.value.name)) {
    throw new BadValue(known.unknown(kind.value.name));
  }
  if (kind.case === "callExpr" && /^\w+$/.test(kind.value.function) && !FUNCTIONS.has(kind.value.function)) {
    throw new BadValue(`There is no function ${quote(kind.value.function)}.`);
  }
  if (kind.case === "comprehensionExpr") {
    const loop = kind.value;
    for (const part of [loop.accuInit, loop.loopCondition, loop.loopStep, loop.result]) {
      if (part) checkNames(part, known, [...locals, loop.iterVar, loop.accuVar]);
    }
  }
}
