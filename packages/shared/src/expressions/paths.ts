import { type Expr, partsOf, RULE_NAMES } from "./syntax.ts";

/** The keys that lead to a value, as in `a.b["c"]`; undefined for any other expression. */
export function keysRead({ exprKind: kind }: Expr): string[] | undefined {
  if (kind.case === "identExpr") return [kind.value.name];
  let [operand, key]: [Expr?, string?] = [];
  if (kind.case === "selectExpr" && !kind.value.testOnly) [operand, key] = [kind.value.operand, kind.value.field];
  else if (kind.case === "callExpr" && kind.value.function === "_[_]") {
    const index = kind.value.args[1]?.exprKind;
    const constant = index?.case === "constExpr" ? index.value.constantKind : undefined;
    if (constant?.case === "stringValue") [operand, key] = [kind.value.args[0], constant.value];
  }
  const path = operand && keysRead(operand);
  return path && key !== undefined ? [...path, key] : undefined;
}

/** All that a rule's expression can read of `resource` and `tenant`. */
export function pathsIn(expr: Expr, names = RULE_NAMES.names): string[][] {
  const { exprKind: kind } = expr;
  // `has(a.b)` reads no more than `a.b` does.
  const path = keysRead(
    kind.case === "selectExpr" ? { ...expr, exprKind: { ...kind, value: { ...kind.value, testOnly: false } } } : expr,
  );
  if (path) return names.includes(path[0] ?? "") ? [path] : [];
  const paths = partsOf(expr).flatMap((part) => pathsIn(part, names));
  if (kind.case !== "comprehensionExpr") return paths;
  const { accuInit, loopCondition, loopStep, result, iterVar } = kind.value;
  const visible = names.filter((name) => name !== iterVar);
  return [
    ...paths,
    ...[accuInit, loopCondition, loopStep, result].flatMap((part) => (part ? pathsIn(part, visible) : [])),
  ];
}
