// Most rules compare a field or two, which takes a twentieth of the time without CEL's interpreter. This gives CEL's
// answer or none: whatever is unusual, large or an error is left to CEL. A test holds the two against each other.
import { compilePattern, type Expr, keysRead, RULE_NAMES } from "../expressions/index.ts";
import { isInt, isObject, type Json, type JsonObject, own } from "../values/index.ts";
import { DEEPEST_READ, readerOf, type Subject } from "./subject.ts";

export interface Frame {
  subject: Subject;
  tenant: JsonObject;
  /** The variables of loops, by depth. */
  locals: Json[];
  /** The operations done so far. */
  work: number;
}

/** Undefined leaves it to CEL. */
type Value = Json | undefined;
export type Shortcut = (frame: Frame) => Value;

const MOST_WORK = 1000;
const LONGEST_TEXT = 1000;
const LONGEST_LIST = 100;
const GIVE_UP: Shortcut = () => undefined;

const isText = (value: Json): value is string => typeof value === "string" && value.length <= LONGEST_TEXT;
const isList = (value: Value): value is Json[] => Array.isArray(value) && value.length <= LONGEST_LIST;
const isScalar = (value: Json) =>
  value === null || typeof value === "boolean" || isText(value) || Number.isSafeInteger(value);

type Binary = (a: Json, b: Json) => Value;
const ofTexts =
  (work: (a: string, b: string) => Value): Binary =>
  (a, b) =>
    isText(a) && isText(b) ? work(a, b) : undefined;
const ordering =
  (test: (a: number | bigint, b: number | bigint) => boolean): Binary =>
  (a, b) =>
    isInt(a) && isInt(b) ? test(a, b) : undefined;
const arithmetic =
  (work: (a: number, b: number) => number): Binary =>
  (a, b) => {
    const result = Number.isSafeInteger(a) && Number.isSafeInteger(b) ? work(a as number, b as number) : undefined;
    return Number.isSafeInteger(result) ? result : undefined;
  };
const same: Binary = (a, b) => (a === null || b === null || (isScalar(a) && isScalar(b)) ? a === b : undefined);
const [add, join] = [arithmetic((a, b) => a + b), ofTexts((a, b) => a + b)];

const BINARY: Record<string, Binary> = {
  "_==_": same,
  "_!=_": (a, b) => not(same(a, b)),
  "_<_": ordering((a, b) => a < b),
  "_<=_": ordering((a, b) => a <= b),
  "_>_": ordering((a, b) => a > b),
  "_>=_": ordering((a, b) => a >= b),
  "_+_": (a, b) => add(a, b) ?? join(a, b),
  "_*_": arithmetic((a, b) => a * b),
  "@in": (a, b) => (isScalar(a) && isList(b) && b.every(isScalar) ? b.includes(a) : undefined),
};

const METHODS: Record<string, Binary> = {
  startsWith: ofTexts((a, b) => a.startsWith(b)),
  endsWith: ofTexts((a, b) => a.endsWith(b)),
  contains: ofTexts((a, b) => a.includes(b)),
  matches: ofTexts((text, pattern) => {
    try {
      return compilePattern(pattern).test(text);
    } catch {
      return undefined;
    }
  }),
};

const truth = (value: Value) => (typeof value === "boolean" ? value : undefined);
const not = (value: Value) => (typeof value === "boolean" ? !value : undefined);

const UNARY: Record<string, (value: Value) => Value> = {
  "!_": not,
  "@not_strictly_false": truth,
  size: (value) => (Array.isArray(value) ? value.length : undefined),
};

/** `locals` are the names of the loops' variables around it. */
export function shortcutOf(expr: Expr | undefined, locals: string[] = []): Shortcut {
  const kind = expr?.exprKind;
  if (!expr || !kind) return GIVE_UP;
  if (kind.case === "selectExpr" && kind.value.testOnly) {
    const [map, { field }] = [shortcutOf(kind.value.operand, locals), kind.value];
    // The whole config would have to be filled in first.
    const path = kind.value.operand && keysRead(kind.value.operand)?.join(".");
    const read = path === "resource.config" && !locals.includes("resource") && readerOf(["resource", "config", field]);
    if (read) return ({ subject, tenant }) => (read(subject, tenant) ?? null) !== null;
    return (frame) => {
      const value = map(frame);
      return isObject(value) ? (own(value, field) ?? null) !== null : undefined;
    };
  }
  const path = keysRead(expr);
  if (path) return reading(path, locals);
  if (kind.case === "constExpr") {
    const { case: type, value } = kind.value.constantKind;
    if (type === "nullValue") return () => null;
    const constant =
      type === "int64Value" ? Number(value) : type === "stringValue" || type === "boolValue" ? value : undefined;
    return constant !== undefined && isScalar(constant) ? () => constant : GIVE_UP;
  }
  if (kind.case === "listExpr") {
    const items = kind.value.elements.map((item) => shortcutOf(item, locals));
    return (frame) => {
      frame.work += items.length;
      const values = items.map((item) => item(frame));
      return values.includes(undefined) ? undefined : (values as Json[]);
    };
  }
  if (kind.case === "callExpr") {
    const { function: name, target, args } = kind.value;
    const parts = [...(target ? [target] : []), ...args].map((part) => shortcutOf(part, locals));
    return calling(name, parts, target ? METHODS : BINARY);
  }
  return kind.case === "comprehensionExpr" ? looping(kind.value, locals) : GIVE_UP;
}

function reading(path: string[], locals: string[]): Shortcut {
  const [root = "", part] = path;
  const depth = locals.lastIndexOf(root);
  if (depth < 0 && !RULE_NAMES.names.includes(root)) return GIVE_UP;
  const isTag = root === "tenant" && part === "tags" && path.length > 2;
  if (isTag && (depth >= 0 || path.length > 3)) return GIVE_UP;
  const read = depth < 0 ? readerOf(path.slice(0, DEEPEST_READ)) : undefined;
  const rest = path.slice(read ? DEEPEST_READ : 1);
  return (frame) => {
    let value = read ? read(frame.subject, frame.tenant) : frame.locals[depth];
    for (const key of rest) value = isObject(value) ? own(value, key) : undefined;
    return isTag ? (value ?? "") : value;
  };
}

function calling(name: string, parts: Shortcut[], binaries: Record<string, Binary>): Shortcut {
  const [first = GIVE_UP, second = GIVE_UP] = parts;
  if (name === "_&&_" || name === "_||_") {
    const decisive = name === "_||_";
    return (frame) => {
      for (const part of parts) {
        frame.work++;
        const value = truth(part(frame));
        if (value !== !decisive) return value;
      }
      return !decisive;
    };
  }
  const unary = parts.length === 1 && own(UNARY, name);
  if (unary) return (frame) => unary(first(frame));
  const binary = parts.length === 2 && own(binaries, name);
  if (!binary) return GIVE_UP;
  return (frame) => {
    frame.work++;
    const [a, b] = [first(frame), second(frame)];
    return a === undefined || b === undefined ? undefined : binary(a, b);
  };
}

type Loop = Extract<Expr["exprKind"], { case: "comprehensionExpr" }>["value"];

/** What `all` and `exists` are made of. */
function looping(loop: Loop, outer: string[]): Shortcut {
  const [range, start] = [shortcutOf(loop.iterRange, outer), shortcutOf(loop.accuInit, outer)];
  const inner = [...outer, loop.accuVar, loop.iterVar];
  const [goesOn, step] = [shortcutOf(loop.loopCondition, inner), shortcutOf(loop.loopStep, inner)];
  const result = shortcutOf(loop.result, inner.slice(0, -1));
  return (frame) => {
    const [items, initial] = [range(frame), truth(start(frame))];
    if (!isList(items) || initial === undefined) return undefined;
    frame.locals[outer.length] = initial;
    for (const item of items) {
      frame.locals[outer.length + 1] = item;
      const more = goesOn(frame);
      if (more === false) break;
      const next = more === true && ++frame.work <= MOST_WORK ? step(frame) : undefined;
      if (next === undefined) return undefined;
      frame.locals[outer.length] = next;
    }
    return result(frame);
  };
}
