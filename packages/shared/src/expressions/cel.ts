import {
  type CelInput,
  CelScalar,
  type CelValue,
  celEnv,
  celFunc,
  celList,
  celMap,
  celMethod,
  isCelError,
  isCelList,
  isCelMap,
  isCelUint,
  listType,
  plan,
  unparse,
} from "@bufbuild/cel";
import { strings } from "@bufbuild/cel/ext";
import { BadValue, isObject, type Json, type JsonObject, nearest, own, quote, toInt } from "../values/index.ts";
import { CHARACTERS_PER_STEP, Meter, OVERHEAD } from "./meter.ts";
import { keysRead } from "./paths.ts";
import { compilePattern } from "./patterns.ts";
import { DOCUMENT_NAMES, type Expr, notCel, parseExpression, partsOf, RULE_NAMES } from "./syntax.ts";

const CACHED_PROGRAMS = 5000;

/** What an expression can see. */
export interface Scope {
  vars: JsonObject;
  tenant: JsonObject;
  each?: JsonObject;
  /** Set for a policy's rule, which sees only this and the tenant. */
  resource?: JsonObject;
  meter: Meter;
}

interface Program {
  run(bindings: Record<string, CelInput>): unknown;
  /** Paths such as `vars.tier`, to say which one was missing. */
  references: string[][];
  /** Set if it is nothing but one such path. */
  path?: string[];
}

// Evaluation is synchronous, so the library's callbacks can find the caller's meter here.
let meter = new Meter();

const { DYN, STRING } = CelScalar;
const SPEND = "@spend";
const TURN = "@turn";
const TAG = "@tag";

/** `replace` and `join` can multiply the size of their input, so they pay before they work. */
const multiplying = [
  celMethod("replace", STRING, [STRING, STRING], STRING, function (from, to) {
    const parts = this.split(from);
    meter.spend((parts.length * to.length) / CHARACTERS_PER_STEP);
    return parts.join(to);
  }),
  celMethod("join", listType(DYN), [STRING], STRING, function (separator) {
    meter.spend((this.size * separator.length) / CHARACTERS_PER_STEP);
    return [...this].map((item) => asText(fromCel(item))).join(separator);
  }),
];

export const environment = celEnv({
  re2: { compile: compilePattern },
  funcs: [
    ...strings.filter((func) => !["replace", "join", "format"].includes(func.name)),
    ...multiplying,
    celFunc(SPEND, [DYN], DYN, (value) => {
      meter.spend(weigh(value));
      return value;
    }),
    celFunc(TURN, [DYN], DYN, (value) => {
      meter.spendOnTenant(OVERHEAD.turn);
      meter.spend(1);
      return value;
    }),
    celFunc(TAG, [DYN, STRING], DYN, (tags, key) => (isCelMap(tags) ? tags.get(key) : undefined) ?? ""),
  ],
});

/** These only choose among their arguments, whatever their size. */
const CHOOSERS = new Set(["_&&_", "_||_", "_?_:_", "_[_]", "@not_strictly_false", "size", TAG]);

function metered(expr: Expr, charge = SPEND): Expr {
  const value = { $typeName: "cel.expr.Expr.Call" as const, function: charge, args: [expr] };
  return { ...expr, exprKind: { case: "callExpr", value } };
}

/** Makes `tenant.tags.KEY` and `tenant.tags[KEY]` give "" for a tag that is absent. `has` and `in` still tell. */
function readTagsLeniently(expr: Expr): void {
  const kind = expr.exprKind;
  let args: Expr[] = [];
  if (kind.case === "callExpr" && kind.value.function === "_[_]") args = kind.value.args;
  else if (kind.case === "selectExpr" && !kind.value.testOnly && kind.value.operand) {
    const constantKind = { case: "stringValue" as const, value: kind.value.field };
    const key: Expr = {
      ...expr,
      exprKind: { case: "constExpr", value: { $typeName: "cel.expr.Constant", constantKind } },
    };
    args = [kind.value.operand, key];
  }
  if (args[0] && keysRead(args[0])?.join(".") === "tenant.tags")
    expr.exprKind = { case: "callExpr", value: { $typeName: "cel.expr.Expr.Call", function: TAG, args } };
}

/** Makes every loop and function pay the meter, and collects the paths that are read. */
function instrument(expr: Expr, references: string[][], accumulator?: string): void {
  readTagsLeniently(expr);
  const kind = expr.exprKind;
  if (kind.case === "selectExpr" && !kind.value.testOnly && /^[\w.]+$/.test(unparse(expr))) {
    references.push(unparse(expr).split("."));
  }
  for (const part of partsOf(expr)) instrument(part, references, accumulator);
  if (kind.case === "callExpr" && !CHOOSERS.has(kind.value.function)) {
    const call = kind.value;
    call.target &&= metered(call.target);
    call.args = call.args.map((arg) =>
      arg.exprKind.case === "identExpr" && arg.exprKind.value.name === accumulator ? arg : metered(arg),
    );
  } else if (kind.case === "comprehensionExpr") {
    const loop = kind.value;
    for (const part of [loop.accuInit, loop.loopCondition, loop.loopStep, loop.result]) {
      if (part) instrument(part, references, loop.accuVar);
    }
    loop.loopCondition &&= metered(loop.loopCondition, TURN);
  }
}

/** Cache. Key: the list or map. Without it, a value that holds itself twice at each level takes for ever to weigh. */
const weights = new WeakMap<object, number>();

/** The steps that it takes to look at all of a value. */
function weigh(value: CelValue): number {
  if (typeof value === "string" || value instanceof Uint8Array) return 1 + value.length / CHARACTERS_PER_STEP;
  if (!isCelList(value) && !isCelMap(value)) return 1;
  let weight = weights.get(value);
  if (weight === undefined) {
    weight = 1;
    for (const item of value.values()) weight += weigh(item);
    weights.set(value, weight);
  }
  return weight;
}

/** Cache. Key: the expression's text, which all tenants of a blueprint and all items of a `forEach` share. */
const caches = new Map([DOCUMENT_NAMES, RULE_NAMES].map((names) => [names, new Map<string, Program>()]));

/** Throws `BadValue` if `source` can never be evaluated. */
export function compile(source: string, names = DOCUMENT_NAMES): Program {
  const programs = caches.get(names) ?? new Map<string, Program>();
  let program = programs.get(source);
  if (program) return program;
  try {
    const parsed = parseExpression(source, names);
    const references: string[][] = [];
    instrument(parsed.expr, references);
    const path = references.find((each) => each.join(".") === source.trim());
    program = { run: plan(environment, parsed), references, path };
  } catch (error) {
    throw notCel(source, error);
  }
  if (programs.size >= CACHED_PROGRAMS) programs.clear();
  programs.set(source, program);
  return program;
}

/** Throws `BadValue`, which names a missing variable. */
export function evaluate(source: string, scope: Scope): Json {
  const program = compile(source, scope.resource ? RULE_NAMES : DOCUMENT_NAMES);
  meter = scope.meter;
  meter.startExpression();
  const { vars, tenant, each, resource } = scope;
  // Most expressions only name a text, which takes a tenth of the time without CEL.
  const named = program.path?.reduce<Json | undefined>(
    (value, key) => (isObject(value) ? own(value, key) : undefined),
    { vars, tenant, each: each ?? null },
  );
  if (typeof named === "string") {
    meter.spend(weigh(named));
    return named;
  }
  meter.spendOnTenant(OVERHEAD.evaluation);
  const result = program.run(
    resource
      ? { resource: toCel(resource), tenant: toCel(tenant) }
      : { vars: toCel(vars), tenant: toCel(tenant), ...(each && { each: toCel(each) }) },
  );
  // CEL's || and && can swallow an error, but not this one.
  meter.spend(0);
  if (isCelError(result)) {
    // CEL's errors have no codes. Their words only choose the better of two messages.
    const missing = /not found|unresolved|no such/i.test(result.message) && missingReference(program, scope);
    throw new BadValue(missing || `The expression ${quote(source.trim())} failed: ${result.message}.`);
  }
  meter.spend(weigh(result as CelValue));
  return fromCel(result as CelValue);
}

function missingReference({ references }: Program, { vars, tenant, each, resource }: Scope): string | undefined {
  for (const path of references) {
    if (path[0] === "each" && !each) return "each is only set under a forEach.";
    let value: Json | undefined = own({ vars, tenant, each, resource }, path[0] ?? "");
    for (let i = 1; i < path.length && isObject(value); i++) {
      const key = path[i] ?? "";
      if (!Object.hasOwn(value, key)) {
        const parent = path.slice(0, i).join(".");
        const similar = !resource && nearest(key, Object.keys(value));
        const fix = parent === "vars" ? " Set it in the variables of the document, the tenant or the settings." : "";
        return `${parent}.${key} is not set.${fix}${similar ? ` The nearest is ${parent}.${similar}.` : ""}`;
      }
      value = value[key];
    }
  }
  return undefined;
}

/** Cache. Key: the list or map, such as the `vars` that all of a document's expressions read. */
const converted = new WeakMap<object, CelInput>();

/** Whole numbers become CEL integers, or `vars.n + 1` would add a double to an int. */
function toCel(value: Json): CelInput {
  if (typeof value === "number" && Number.isSafeInteger(value)) return BigInt(value);
  if (typeof value !== "object" || value === null) return value;
  let result = converted.get(value);
  if (!result) {
    result = Array.isArray(value)
      ? celList(value.map(toCel))
      : celMap(new Map(Object.entries(value).map(([key, item]) => [key, toCel(item)])));
    converted.set(value, result);
  }
  return result;
}

function fromCel(value: CelValue): Json {
  if (typeof value === "bigint") return toInt(value);
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number" && Number.isFinite(value)) return value;
  if (isCelUint(value)) return toInt(value.value);
  if (isCelList(value)) return [...value].map(fromCel);
  if (isCelMap(value))
    return Object.fromEntries([...value].map(([key, item]) => [asText(fromCel(key)), fromCel(item)]));
  throw new BadValue("An expression must give text, a number, true or false, a list or a map. Wrap it in string().");
}

export function asText(value: Json): string {
  if (typeof value !== "object") return String(value);
  const found = value === null ? "null" : Array.isArray(value) ? "a list" : "a map";
  throw new BadValue(`The expression gives ${found}, which cannot be part of a text.`);
}
