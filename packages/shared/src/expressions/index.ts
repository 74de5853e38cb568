export { compile, evaluate, type Scope } from "./cel.ts";
export { Meter, STEPS_PER_EXPRESSION, STEPS_PER_TENANT } from "./meter.ts";
export * from "./template.ts";
