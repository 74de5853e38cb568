export { compile, evaluate, type Scope } from "./cel.ts";
export { isPastStepLimit, Meter, OVERHEAD, STEPS_PER_TENANT, weighWritten } from "./meter.ts";
export * from "./paths.ts";
export * from "./patterns.ts";
export { renderTemplate } from "./render.ts";
export { type Expr, parseExpression, RULE_NAMES } from "./syntax.ts";
export * from "./template.ts";
export * from "./tenant.ts";
