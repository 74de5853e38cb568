export { compile, evaluate, type Scope } from "./cel.ts";
export { isPastStepLimit, Meter, OVERHEAD, STEPS_PER_EXPRESSION, STEPS_PER_TENANT, weighWritten } from "./meter.ts";
export { renderTemplate } from "./render.ts";
export * from "./template.ts";
