export { compile, evaluate, type Scope } from "./cel.ts";
export { isPastStepLimit, Meter, OVERHEAD, weighWritten } from "./meter.ts";
export { renderTemplate } from "./render.ts";
export * from "./template.ts";
